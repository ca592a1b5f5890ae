"""Replay a package's trace through compat.make and Gymnasium's API, then draw a frame if asked."""

import json
import sys
from pathlib import Path

import numpy as np
import replay

import compat

HERE = Path(__file__).parent
name, draws = sys.argv[1], "--draw" in sys.argv
entry = json.loads((HERE / "corpus.json").read_text())["packages"][name]
trace = json.loads((HERE / "traces" / f"{name}.json").read_text())
seed = trace["seed"]

replay.seed_globals(seed)
compat.install(entry["native_gym"])
__import__(entry["module"])
replay.seed_globals(seed)
env = compat.make(
    f"{entry['module']}:{entry['env_id']}",
    render_mode="rgb_array" if draws else None,
    seed_globals=True,
    **entry["kwargs"],
)


def event(kind, observation, *rest):
    return replay.Event(kind, replay.digest(observation), replay.summarize(observation), *rest)


events = [event("reset", env.reset(seed=seed)[0])]
for action in trace["actions"]:
    observation, reward, terminated, truncated, info = env.step(replay.decode_action(action))
    done = np.asarray(info.get("done_per_agent", terminated or truncated), bool).tolist()
    events.append(event("step", observation, replay.digest(reward), replay.summarize(reward), done))
    if terminated or truncated:
        events.append(event("reset", env.reset()[0]))
print(*replay.compare([replay.Event(*row) for row in trace["events"]], events))
if draws:
    frame = env.render()
    print(f"{frame.dtype}{list(frame.shape)}", "drawn" if frame.std() else "blank")
