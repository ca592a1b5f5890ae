"""The CPU of a step of each simulator's envs, beside Gymnasium's and the real old stack's.

Run it with `tox -e bench-simulators`. Each side is a process of its own, and they take turns.
"""

import subprocess
import sys
import time

# Each of gym's ids, with Gymnasium's for the same env, its old simulator, and a round's steps.
ENVS = {
    "PongNoFrameskip-v4": ("PongNoFrameskip-v4", "atari-py", 500),
    "Breakout-v0": ("Breakout-v0", "atari-py", 200),
    "SpaceInvaders-v4": ("SpaceInvaders-v4", "atari-py", 200),
    "LunarLander-v2": ("LunarLander-v3", "box2d", 1000),
    "LunarLanderContinuous-v2": ("LunarLanderContinuous-v3", "box2d", 1000),
    "BipedalWalker-v3": ("BipedalWalker-v3", "box2d", 500),
    "CarRacing-v0": ("CarRacing-v3", "box2d", 60),
    **{
        f"{name}-v{version}": (f"{name}-v5", "mujoco", steps)
        for name, versions, steps in (
            ("Reacher", "2", 1000),
            ("Pusher", "2", 1000),
            ("InvertedPendulum", "2", 1000),
            ("InvertedDoublePendulum", "2", 1000),
            ("HalfCheetah", "23", 1000),
            ("Hopper", "23", 500),
            ("Swimmer", "2", 500),
            ("Walker2d", "2", 500),
            ("Ant", "23", 200),
            ("Humanoid", "23", 200),
            ("HumanoidStandup", "2", 100),
        )
        for version in versions
    },
}
GYMS = {"atari-py": "0.17.3", "box2d": "0.21.0", "mujoco": "0.21.0"}
ROUNDS = 12


def serve(library, id, steps):
    """For each line of input, print the seconds of a step. Python 3.7 runs this too."""
    import numpy as np

    if library == "gymnasium":
        __import__("ale_py")
    env, random = __import__(library).make(id), np.random.RandomState(0)
    space, flags = env.action_space, slice(2, -1)
    if hasattr(space, "n"):
        actions = random.randint(space.n, size=steps).tolist()
    else:
        actions = list(random.uniform(space.low, space.high, (steps, *space.shape)).astype("f4"))
    for _ in sys.stdin:
        env.reset(seed=0) if library == "gymnasium" else (env.seed(0), env.reset())
        start = time.process_time()
        for action in actions:
            if any(env.step(action)[flags]):
                env.reset()
        print("seconds", (time.process_time() - start) / steps, flush=True)


def one_round(process):
    print(file=process.stdin, flush=True)
    for line in process.stdout:
        if line.startswith("seconds"):
            return float(line.split()[1])
    raise SystemExit(f"This command failed. Run it to see why: {process.args}")


def step_costs(folder, chosen):
    from old_stacks import Stack, our_command, real_command

    for id, (successor, simulator, steps) in ENVS.items():
        if chosen and not id.startswith(tuple(chosen)):
            continue
        stack = Stack(simulator, GYMS[simulator])
        sides = [
            (*our_command(stack), "gym", id),
            ([sys.executable], None, "gymnasium", successor),
            (*real_command(stack, folder), "gym", id),
        ]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        processes = [
            subprocess.Popen(
                [*command, __file__, "--serve", *names, str(steps)], env=env, text=True, **pipes
            )
            for command, env, *names in sides
        ]
        ours, new, old = map(min, zip(*([*map(one_round, processes)] for _ in range(ROUNDS))))
        for process in processes:
            process.communicate()
        yield id, f"{ours * 1e6:.0f}", f"{ours / new:.2f}", f"{ours / old:.2f}"


if __name__ == "__main__":
    if sys.argv[1] == "--serve":
        serve(sys.argv[2], sys.argv[3], int(sys.argv[4]))
    else:
        from report import heading, table

        heading("gymnasium", "numpy", "ale-py", "mujoco")
        columns = ["A step, resets included", "Ours, µs", "Ours / Gymnasium", "Ours / old stack"]
        table(columns, step_costs(sys.argv[1], sys.argv[2:]))
