"""gym's Fetch and Hand envs: their ids. The envs are gymnasium-robotics', on our mujoco_py."""

from __future__ import annotations

from collections.abc import Iterator

from ...releases import Release
from ..ids import Id

_FETCH = ("Slide", "PickAndPlace", "Reach", "Push")
_HELD = """
    BlockRotateZ BlockRotateParallel BlockRotateXYZ BlockFull Block
    EggRotate EggFull Egg PenRotate PenFull Pen
"""
PATHS = {"gym.envs.robotics": ("envs.robotics.robot_env:RobotEnv",)}
_NO_CLASSES = (
    "is not provided, though gym.make has the Fetch and Hand ids. For an env of your own, subclass "
    "one of the MujocoPy classes in gymnasium-robotics, and give it to compat.downgrade."
)
REFUSED = {
    f"gym.envs.robotics.{name}": _NO_CLASSES
    for name in ["fetch", "fetch_env", "hand", "hand_env", "robot_env", "rotations", "utils"]
} | {
    f"gym.envs.robotics.{name}Env": _NO_CLASSES
    for name in (
        *(f"Fetch{task}" for task in _FETCH),
        "HandReach",
        "HandBlock",
        "HandEgg",
        "HandPen",
    )
}


def ids(release: Release) -> Iterator[Id]:
    """Give each task, with sparse rewards and with dense ones."""
    tasks = [(f"Fetch{name}", 1, f"Fetch{name}", 1, 50) for name in _FETCH]
    tasks.append(("HandReach", 0, "HandReach", 0, 50))
    for name in (f"HandManipulate{held}" for held in _HELD.split()):
        tasks.append((name, 0, name, 0, 100))
        for version, kind in enumerate(() if name.endswith("Full") else ("Boolean", "Continuous")):
            tasks.append((f"{name}TouchSensors", version, f"{name}_{kind}TouchSensors", 0, 100))
    for name, version, successor, its_version, limit in tasks:
        for suffix in ("", "Dense"):
            kwargs = {"successor": f"{successor}{suffix}-v{its_version}"}
            yield Id(
                f"{name}{suffix}-v{version}", "gym.envs.robotics:RobotEnv", limit, None, kwargs
            )
