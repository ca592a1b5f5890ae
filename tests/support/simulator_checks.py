"""What is compared with the real old stacks, and how closely."""

import importlib.metadata

import numpy as np
from old_stacks import Stack

ROBOTS = {
    "Reacher": (2, 4),
    "Pusher": (2, 4),
    "InvertedPendulum": (2, 4),
    "InvertedDoublePendulum": (2, 4),
    "HalfCheetah": (2, 3, 4),
    "Hopper": (2, 3, 4),
    "Swimmer": (2, 3, 4),
    "Walker2d": (2, 3, 4),
    "Ant": (2, 3, 4),
    "Humanoid": (2, 3, 4),
    "HumanoidStandup": (2, 4),
}
LANDERS_AND_WALKERS = """
    LunarLander-v2 LunarLanderContinuous-v2 BipedalWalker-v3 BipedalWalkerHardcore-v3
"""
RACING = {"0.17.3": "CarRacing-v0", "0.21.0": "CarRacing-v0", "0.26.2": "CarRacing-v2"}


def robot_jobs(versions, count):
    ids = [f"{name}-v{v}" for name, known in ROBOTS.items() for v in known if v in versions]
    return {id: ["mujoco", {"id": id, "count": count}] for id in ids}


def atari_jobs(ids, seeds, steps):
    return {
        f"{id} {seed}": ["atari", {"id": id, "seed": seed, "steps": steps}]
        for id in ids
        for seed in seeds
    }


def box2d_jobs(ids, seeds, steps):
    return {
        f"{id} {seed} {dtype}": ["box2d", {"id": id, "seed": seed, "steps": steps, "dtype": dtype}]
        for id in ids
        for seed in seeds
        for dtype in (["int"] if id == "LunarLander-v2" else ["float32", "float64"])
    }


def _calls(*names):
    return {name: [name, {}] for name in names}


def _box2d_sample(gym):
    return box2d_jobs(LANDERS_AND_WALKERS.split(), [0], 400) | box2d_jobs([RACING[gym]], [0], 100)


# The jobs whose results on the real stacks are kept in tests/simulators/recorded.
_GAMES = ["Pong-v0", "BreakoutNoFrameskip-v4", "SeaquestDeterministic-v0", "Qbert-ram-v0"]
RECORDED = {
    Stack("mujoco", "0.21.0"): robot_jobs((2, 3), 4)
    | _calls("mujoco_py_calls", "mujoco_py_pictures", "own_robots")
    | _calls("grazing_robot", "lenient_xml")
    | {"FetchPush-v1": ["robotics", {"id": "FetchPush-v1", "seed": 0, "steps": 3}]}
    | {
        id: ["robotics", {"id": id, "seed": 0, "steps": steps}]
        for id, steps in (("HandReach-v0", 3), ("HandManipulateEggTouchSensors-v1", 0))
    },
    Stack("mujoco", "0.26.2"): robot_jobs((4,), 4),
    Stack("atari-py", "0.17.3"): atari_jobs(_GAMES, [1], 300) | _calls("atari_py_calls"),
    Stack("ale-py", "0.21.0", "0.7.4"): atari_jobs([*_GAMES[:2], "ALE/Pong-v5"], [1], 300),
    Stack("ale-py", "0.26.2", "0.8.1"): atari_jobs([*_GAMES[:2], "ALE/Pong-v5"], [1], 300),
    **{Stack("box2d", gym): _box2d_sample(gym) for gym in RACING},
}


def from_the_same_states(jobs, real):
    """Give the jobs, with each robot's starting from the states that the real one found."""
    return {
        name: [
            kind,
            {**arguments, "states": real[name]["states"]} if kind == "mujoco" else arguments,
        ]
        for name, (kind, arguments) in jobs.items()
    }


def distance(found, expected, where=""):
    """Give the largest difference in numbers. Keys, types, shapes and text must be equal."""
    if isinstance(expected, dict):
        assert list(found) == list(expected), where
        return max((distance(found[k], expected[k], f"{where} {k}") for k in expected), default=0)
    if isinstance(expected, list):
        assert len(found) == len(expected), where
        return max((distance(*pair, where) for pair in zip(found, expected)), default=0)
    if isinstance(expected, float):
        assert np.isfinite([found, expected]).all(), where
        return abs(found - expected)
    assert found == expected, where
    return 0


def assert_same_robot(id, found, expected):
    from compat.simulators.mujoco_py.engine_changes import engine_changes

    assert found["outline"] == expected["outline"]
    assert distance(found["resets"], expected["resets"]) <= 1e-12
    distances = np.array([distance(*pair) for pair in zip(found["steps"], expected["steps"])])
    print(f"{id}: at most {distances.max():.0e}, and {(distances > 1e-3).sum()} over 1e-3")
    if not (id.startswith("Humanoid") and engine_changes().gauss_seidel_is_accelerated):
        assert distances.max() <= (1e-7 if id.startswith("Humanoid") and "v4" in id else 1e-9)
    elif id.endswith("v4"):  # These observe contact forces, of up to thousands of newtons.
        largest = np.array([np.abs(step[0][1]).max() for step in expected["steps"]])
        print(f"{id}: at most {(distances / largest).max():.0e} of the largest entry")
        assert (distances <= 0.05 * largest).all()
    else:  # The old solver had not converged in a few states with many contacts.
        share = 0.04 if "Standup" in id else 0.005
        assert distances.max() <= 5e-2
        assert (distances > 1e-3).sum() <= round(share * len(distances))


def assert_same_pictures(found, expected):
    """Two OpenGL libraries shade edges otherwise, so a few pixels may differ."""
    for name, (dtype, values) in expected.items():
        assert (found[name][0], np.shape(found[name][1])) == (dtype, np.shape(values)), name
        allowed = {"depth": 1e-3, "objects": 0}.get(name, 24)
        assert np.mean(np.abs(np.subtract(found[name][1], values)) > allowed) < 0.05, name


def tolerance_with_welds():
    """The Fetch arm hangs on a weld, which pulls otherwise in later releases."""
    return 1e-5 if importlib.metadata.version("mujoco").startswith("3.3.") else 5e-2


def assert_same(name, job, found, expected):
    kind = job[0]
    if kind == "mujoco":
        assert_same_robot(name, found, expected)
    elif kind == "mujoco_py_pictures":
        assert_same_pictures(found, expected)
    elif kind in ("mujoco_py_calls", "grazing_robot", "lenient_xml"):
        assert list(found) == list(expected)
        assert not [key for key in expected if distance(found[key], expected[key], key) > 1e-8]
    elif kind == "own_robots":
        assert list(found) == list(expected)
        for key in expected:
            allowed = tolerance_with_welds() if "reach" in key else 1e-8
            assert distance(found[key], expected[key], key) <= allowed, key
    elif kind == "robotics":
        if name.startswith("Fetch"):
            facts, allowed = None, tolerance_with_welds()
        else:  # The Hand ids share one class here.
            facts, allowed = -1, 1e-9 if "Reach" in name else 5e-2
        assert found["outline"][:facts] == expected["outline"][:facts]
        assert distance(found["steps"], expected["steps"]) <= allowed
    else:
        assert found == expected
