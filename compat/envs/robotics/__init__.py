"""gym's Fetch and Hand envs: their ids and import paths."""

from __future__ import annotations

from collections.abc import Iterator

from ...releases import Release
from ..ids import Id

_FETCH = {"Slide": "slide", "PickAndPlace": "pick_and_place", "Reach": "reach", "Push": "push"}
_HELD = """
    BlockRotateZ BlockRotateParallel BlockRotateXYZ BlockFull Block
    EggRotate EggFull Egg PenRotate PenFull Pen
"""
_FUNCTIONS = {
    "rotations": """
        euler2mat euler2point_euler euler2quat get_parallel_rotations mat2euler mat2quat
        normalize_angles point_euler2euler point_quat2quat quat2axisangle quat2euler quat2mat
        quat2point_quat quat_conjugate quat_identity quat_mul quat_rot_vec round_to_straight_angles
        subtract_euler
    """,
    "utils": """
        ctrl_set_action mocap_set_action reset_mocap2body_xpos reset_mocap_welds robot_get_obs
    """,
}


def _paths() -> Iterator[tuple[str, tuple[str, ...]]]:
    fetch = "envs.robotics.fetch:"
    every_task = " ".join(f"Fetch{task}Env" for task in _FETCH)
    yield "", (f"{fetch}FetchEnv {every_task}", "envs.robotics.hand:HandEnv")
    yield ".robot_env", ("envs.robotics.robot_env:RobotEnv DEFAULT_SIZE",)
    yield ".fetch_env", (f"{fetch}FetchEnv goal_distance",)
    yield ".fetch", ()
    for task, module in _FETCH.items():
        yield f".fetch.{module}", (f"{fetch}Fetch{task}Env",)
    for module, names in _FUNCTIONS.items():
        renamed = " ".join(f"{name}={module}.{name}" for name in names.split())
        yield f".{module}", (f"envs.robotics.successor:{renamed}",)


PATHS = {f"gym.envs.robotics{path}": sources for path, sources in _paths()}
_NO_HAND = (
    "is not provided, though gym.make has the Hand ids. For a hand of your own, subclass one of "
    "the MujocoPy classes in gymnasium-robotics, and give it to compat.downgrade."
)
REFUSED = {
    f"gym.envs.robotics.{name}": _NO_HAND
    for name in ("hand", "hand_env", "HandReachEnv", "HandBlockEnv", "HandEggEnv", "HandPenEnv")
}


def ids(release: Release) -> Iterator[Id]:
    """Give each task, with sparse rewards and with dense ones."""
    for name in _FETCH:
        for suffix, kind in (("", "sparse"), ("Dense", "dense")):
            entry_point = f"gym.envs.robotics:Fetch{name}Env"
            yield Id(f"Fetch{name}{suffix}-v1", entry_point, 50, None, {"reward_type": kind})
    tasks = [("HandReach", 0, "HandReach", 0, 50)]
    for name in (f"HandManipulate{held}" for held in _HELD.split()):
        tasks.append((name, 0, name, 0, 100))
        for version, kind in enumerate(() if name.endswith("Full") else ("Boolean", "Continuous")):
            tasks.append((f"{name}TouchSensors", version, f"{name}_{kind}TouchSensors", 0, 100))
    for name, version, successor, its_version, limit in tasks:
        for suffix in ("", "Dense"):
            kwargs = {"successor": f"{successor}{suffix}-v{its_version}"}
            yield Id(f"{name}{suffix}-v{version}", "gym.envs.robotics:HandEnv", limit, None, kwargs)
