"""RecordVideo beside Gymnasium's, and Monitor's cost as episodes and runs pile up.

Run it with `tox -e bench -- recorders`. Each recording has a process of its own, whose CPU time
includes any ffmpeg that it starts. Frames are drawn beforehand, so that only recording is timed.
"""

import json
import os
import resource
import signal
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import gymnasium
import numpy as np
from report import heading, table

import compat

# Name: the env whose frames are used, how many clips, and frames in each.
FOOTAGE = {
    "CartPole, 1,000 frames": ("CartPole-v1", 1, 1000),
    "Breakout, 1,000 frames": ("ALE/Breakout-v5", 1, 1000),
    "SpaceInvaders, 1,000 frames": ("ALE/SpaceInvaders-v5", 1, 1000),
    "LunarLander, 1,000 frames": ("LunarLander-v3", 1, 1000),
}
CASES = {
    **FOOTAGE,
    "CartPole, 5,000 frames": ("CartPole-v1", 1, 5000),
    "Breakout, 200 clips of 20": ("ALE/Breakout-v5", 200, 20),
}
DISTINCT_FRAMES = 500
KILLED_AFTER = 19  # Frames. The encoder is then as far behind as it can be.


def footage(env_id):
    import ale_py

    gymnasium.register_envs(ale_py)
    env, frames = gymnasium.make(env_id, render_mode="rgb_array"), []
    env.reset(seed=0), env.action_space.seed(0)
    for _ in range(DISTINCT_FRAMES):
        frames.append(env.render())
        if env.step(env.action_space.sample())[2]:
            env.reset()
    return np.array(frames)


class Replay(gymnasium.Env):
    # At 50 fps Gymnasium's recorder keeps its frames, so the two videos can be compared.
    metadata = {"render_modes": ["rgb_array"], "render_fps": 50}
    render_mode = "rgb_array"
    observation_space = action_space = gymnasium.spaces.Discrete(1)

    def __init__(self, frames, length):
        self.frames, self.length, self.at = frames, length, 0

    def reset(self, *, seed=None, options=None):
        self.at = 0
        return 0, {}

    def step(self, action):
        self.at += 1
        return 0, 1.0, self.at >= self.length - 1, False, {}

    def render(self):
        return self.frames[self.at % len(self.frames)].copy()


def cpu_seconds():
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def peak_megabytes():
    status = Path("/proc/self/status").read_text()  # Unlike ru_maxrss, not inherited over exec.
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def record_once(recorder, case, folder):
    _, clips, length = CASES[case]
    env, start = Replay(np.load(Path(folder).parent / "frames.npy"), length), cpu_seconds()
    if recorder != "none":
        wrapper = gymnasium.wrappers.RecordVideo if recorder == "theirs" else compat.RecordVideo
        env = wrapper(env, folder, episode_trigger=lambda episode: True)
    for _ in range(clips):
        env.reset()
        while not env.step(0)[2]:
            env.unwrapped.render() if recorder == "none" else None
            if recorder == "killed" and env.unwrapped.at + 1 == KILLED_AFTER:
                os.kill(os.getpid(), signal.SIGKILL)
    env.close()
    print(json.dumps([cpu_seconds() - start, peak_megabytes()]))


def psnr(path, frames):
    """Match each decoded frame with the nearest original, so that a lost frame costs nothing."""
    import av

    errors, at = [], 0
    with av.open(str(path)) as container:
        for _, frame in zip(range(DISTINCT_FRAMES), container.decode(video=0)):
            pixels = frame.to_ndarray(format="rgb24").astype(np.float32)
            near = {
                n: np.mean((pixels - frames[n % len(frames)]) ** 2) for n in range(at - 1, at + 3)
            }
            at = min(near, key=lambda n: (near[n], abs(n - at)))
            errors.append(near[at])
            at += 1
    return 10 * np.log10(255**2 / np.mean(errors))


def lost_to_a_kill(case, folder):
    import av

    subprocess.run([sys.executable, __file__, "killed", case, folder], check=False)
    with av.open(str(folder / "rl-video-episode-0.mp4")) as container:
        return KILLED_AFTER - sum(1 for _ in container.decode(video=0))


def compare(case, size_ratios):
    with tempfile.TemporaryDirectory() as scratch:
        np.save(Path(scratch, "frames.npy"), frames := footage(CASES[case][0]))
        cpu, peak, quality, size = {}, {}, {}, {}
        for recorder in ("none", "ours", "theirs"):
            folder = Path(scratch, recorder)
            output = subprocess.check_output([sys.executable, __file__, recorder, case, folder])
            cpu[recorder], peak[recorder] = json.loads(output.splitlines()[-1])
            if recorder != "none":
                quality[recorder] = psnr(folder / "rl-video-episode-0.mp4", frames)
                size[recorder] = sum(path.stat().st_size for path in folder.glob("*.mp4"))
        lost = lost_to_a_kill(case, Path(scratch, "killed"))
    size_ratios[case] = size["ours"] / size["theirs"]
    return (
        case,
        f"{cpu['ours']:.1f} / {cpu['theirs']:.1f}",
        f"{cpu['ours'] / cpu['theirs']:.2f}",
        f"{quality['ours']:.1f} / {quality['theirs']:.1f}",
        f"{peak['ours'] - peak['none']:.0f} / {peak['theirs'] - peak['none']:.0f}",
        f"{size_ratios[case]:.2f}",
        lost,
    )


def monitor_cost(episodes):
    """Time the episodes from half this count to one and a half times it, rewrites included."""
    with (
        tempfile.TemporaryDirectory() as folder,
        compat.Monitor(Replay(None, 2), folder, False, write_upon_reset=True) as env,
    ):
        for episode in range(episodes * 3 // 2):
            if episode == episodes // 2:
                start = time.process_time()
            env.reset(), env.step(0)
        return (time.process_time() - start) / episodes * 1e6


def cost_of_monitors(count):
    """Time a new Monitor for each episode, all in one folder."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        for _ in range(count):
            with compat.Monitor(Replay(None, 2), folder, False, resume=True) as env:
                env.reset(), env.step(0)
        return time.process_time() - start


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    if sys.argv[1:]:
        record_once(*sys.argv[1:])
        sys.exit()
    heading("gymnasium", "numpy", "av", "moviepy")
    columns = ["Ours / Gymnasium's", "CPU, s", "Ratio", "PSNR, dB", "MB above none", "File size"]
    ratios = {}
    table([*columns, "Frames lost to a kill"], (compare(case, ratios) for case in CASES))
    mean = statistics.geometric_mean(ratios[case] for case in FOOTAGE)
    print(f"File size on the four kinds of footage, geometric mean: {mean:.2f}\n")
    costs = {count: min(monitor_cost(count) for _ in range(3)) for count in (1000, 100_000)}
    table(
        ["Monitor with `write_upon_reset`", "CPU an episode, µs"],
        ((f"at {count:,} episodes", f"{cost:.0f}") for count, cost in costs.items()),
    )
    few, many = (min(cost_of_monitors(count) for _ in range(3)) for count in (300, 3000))
    table(
        ["Work", "Small: CPU, s", "Ten times as much: CPU, s", "Ratio"],
        [("300 Monitors in one folder", f"{few:.2f}", f"{many:.2f}", f"{many / few:.1f}")],
    )
