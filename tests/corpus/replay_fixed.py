"""Check a package that ``fix`` has moved to Gymnasium.

replay_fixed.py NAME FOLDER replay    replay real gym's trace on the copy in FOLDER
replay_fixed.py NAME FOLDER compare   compare the copy, with no stand-in, with the original
"""

import importlib
import importlib.metadata
import json
import sys
from functools import partial
from pathlib import Path

import gymnasium
import replay

HERE = Path(__file__).parent
# crafter's map of its whole world follows the order of a set, so it differs from its own reruns.
UNSTEADY = ["info.semantic"]


def make_fixed(entry, trace, may_have_gym):
    sys.path.insert(0, sys.argv[2])
    assert importlib.import_module(entry["module"]).__file__.startswith(sys.path.pop(0))
    # Gymnasium 1.0 stopped loading the entry points that some packages register through.
    for plugin in importlib.metadata.entry_points(group="gym.envs"):
        if plugin.module.partition(".")[0] == entry["module"]:
            with gymnasium.envs.registration.namespace(plugin.name):
                plugin.load()()
    assert may_have_gym or importlib.util.find_spec("gym") is None
    replay.seed_globals(trace["seed"])
    return gymnasium.make(entry["env_id"], **entry["kwargs"])


def compare_with_original(entry, trace):
    from compat.testing import assert_same_episodes

    actions = map(replay.decode_action, trace["actions"])  # Chess allows no random move.
    assert_same_episodes(
        partial(replay.make_env, entry, trace["seed"]),
        make_fixed(entry, trace, may_have_gym=False),
        seeds=[trace["seed"]],
        steps=100,
        policy=lambda env, observation: next(actions),
        ignore=UNSTEADY,
        gym=(entry["native_gym"], None),
    )


def replay_trace(entry, trace):
    env = make_fixed(entry, trace, may_have_gym=True)
    actions = trace["actions"]
    events = replay.rollout(env, "five_tuple", trace["seed"], len(actions), actions.__getitem__)
    verdict, detail = replay.compare([replay.Event(*row) for row in trace["events"]], list(events))
    print(verdict, detail)


if __name__ == "__main__":
    name, _, way = sys.argv[1:]
    entry = json.loads((HERE / "corpus.json").read_text())["packages"][name]
    trace = json.loads((HERE / "traces" / f"{name}.json").read_text())
    {"replay": replay_trace, "compare": compare_with_original}[way](entry, trace)
