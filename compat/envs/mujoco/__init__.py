"""gym's MuJoCo envs: their ids and import paths. No module here imports mujoco until it is used."""

from __future__ import annotations

from collections.abc import Iterator

from ...releases import Release
from ..ids import Id

# Name: module, versions, step limit, reward threshold. The first version ran on MuJoCo 1.31.
_ROBOTS = {
    "Reacher": ("reacher", (1, 2, 4), 50, -3.75),
    "Pusher": ("pusher", (0, 2, 4), 100, 0.0),
    "InvertedPendulum": ("inverted_pendulum", (1, 2, 4), 1000, 950.0),
    "InvertedDoublePendulum": ("inverted_double_pendulum", (1, 2, 4), 1000, 9100.0),
    "HalfCheetah": ("half_cheetah", (1, 2, 3, 4), 1000, 4800.0),
    "Hopper": ("hopper", (1, 2, 3, 4), 1000, 3800.0),
    "Swimmer": ("swimmer", (1, 2, 3, 4), 1000, 360.0),
    "Walker2d": ("walker2d", (1, 2, 3, 4), 1000, None),
    "Ant": ("ant", (1, 2, 3, 4), 1000, 6000.0),
    "Humanoid": ("humanoid", (1, 2, 3, 4), 1000, None),
    "HumanoidStandup": ("humanoidstandup", (1, 2, 4), 1000, None),
}
_BASES = "envs.mujoco.mujoco_env:MujocoEnv MuJocoPyEnv"


def _paths() -> Iterator[tuple[str, tuple[str, ...]]]:
    every_robot = " ".join(f"{name}Env" for name in _ROBOTS)
    yield "gym.envs.mujoco", (_BASES, f"envs.mujoco.v2:{every_robot}")
    others = "BaseMujocoEnv=MujocoEnv DEFAULT_SIZE convert_observation_to_space"
    yield "gym.envs.mujoco.mujoco_env", (f"{_BASES} {others}",)
    for name, (module, versions, *_) in _ROBOTS.items():
        names = f"{name}Env" + (" mass_center" if name == "Humanoid" else "")
        yield f"gym.envs.mujoco.{module}", (f"envs.mujoco.v2:{names}",)
        if 3 in versions:
            names += f" DEFAULT_CAMERA_CONFIG={name}Env._camera_settings"
        yield f"gym.envs.mujoco.{module}_v3", (f"envs.mujoco.v{3 if 3 in versions else 2}:{names}",)
        yield f"gym.envs.mujoco.{module}_v4", (f"envs.mujoco.v4:{names}",)


PATHS = dict(_paths())
_NO_MODEL = (
    "needs a robot model that Gymnasium does not have. Copy the module and its XML from gym."
)
REFUSED = {
    "gym.envs.mujoco.striker": _NO_MODEL,
    "gym.envs.mujoco.thrower": _NO_MODEL,
    "gym.envs.mujoco.mujoco_rendering": "is not provided. Use the viewers in mujoco_py, or those "
    "in gymnasium.envs.mujoco.mujoco_rendering.",
}


def ids(release: Release) -> Iterator[Id]:
    """Give each version of each robot."""
    for name, (module, versions, limit, threshold) in _ROBOTS.items():
        for version in versions:
            id, path = f"{name}-v{version}", f".{module}_v{version}" if version > 2 else ""
            note = f"{id} ran on MuJoCo 1.31, which is not provided, so this env is {name}-v2."
            entry_point = f"gym.envs.mujoco{path}:{name}Env"
            yield Id(id, entry_point, limit, threshold, difference=note if version < 2 else "")
