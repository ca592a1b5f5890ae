"""What has become of the packages that old projects require."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..config.code import Code
from ..releases import Release


class Simulator(NamedTuple):
    """An old simulator that a wheel of ours replaces."""

    last_version: str
    extra: str  # Ours, which installs today's engine.
    module: str  # Ours serves it, unless the engine has that name itself.


SIMULATORS = {
    "atari-py": Simulator("0.2.9", "atari", "atari_py"),
    "mujoco-py": Simulator("2.1.2.14", "mujoco", "mujoco_py"),
    "box2d-py": Simulator("2.3.8", "box2d", ""),
}
# Each of gym's extras, with ours.
GYM_EXTRAS = {
    "accept-rom-license": "",
    "all": "atari box2d mujoco render",
    "atari": "atari",
    "box2d": "box2d",
    "classic-control": "render",
    "mujoco": "mujoco",
    "mujoco-py": "mujoco",
    "nomujoco": "box2d render",
    "other": "",
    "robotics": "robotics",
    "toy-text": "render",
}
# Packages that one of our extras replaces, whichever version was asked for.
OUR_EXTRAS = {
    **dict.fromkeys(["box2d", "box2d-kengz", "pybox2d"], "box2d"),
    **dict.fromkeys(["pygame", "pygame-ce"], "render"),
    "ale-py": "atari",
    "mujoco": "mujoco",
}
SUCCESSORS = {
    "free-mujoco-py": "mujoco-py",
    "pil": "pillow",
    "sklearn": "scikit-learn",
    "tensorflow-gpu": "tensorflow",
    **dict.fromkeys(["pytorch", "pytorch-cpu", "pytorch-gpu"], "torch"),
}
# conda's names for packages that PyPI has under another.
FROM_CONDA = {
    **dict.fromkeys(["opencv", "py-opencv"], "opencv-python"),
    "matplotlib-base": "matplotlib",
    "msgpack-python": "msgpack",
    "pytables": "tables",
    "torchvision-cpu": "torchvision",
}
# Older releases of these install, but fail to import beside today's Python and libraries.
OLDEST_THAT_WORK = {
    "protobuf": "3.20",
    "seaborn": "0.13",
    "six": "1.16",
    "tensorboard": "2.18",
    "tensorboardx": "2.6",
    "wandb": "0.18",
}
# Their numbers depend on the release, so they keep their pins even where they do not require gym.
COMPANIONS = frozenset({"pettingzoo", "supersuit"})
# Games get their numbers from these, and they compile in a minute.
WORTH_BUILDING = frozenset({"pymunk"})
OPENCV = ("opencv-python", "opencv-python-headless", "opencv-contrib-python")

_UNNEEDED = {
    "it is part of Python now": "argparse asyncio configparser dataclasses enum34 functools32 "
    "futures importlib pathlib typing",
    "it is a tool for installing": "distribute pip pkg-resources wheel",
    "today's ale-py comes with the ROMs": "autorom autorom-accept-rom-license",
    "only real gym used it": "gym-notices",
    "it came with conda's own build of NumPy": "mkl-fft mkl-random mkl-service numpy-base",
}
_NOT_PYTHON = re.compile(
    r"_.*|lib.*|cuda.*|cudnn|mkl.*|intel-.*|python(-abi)?|blas|bzip2|ca-certificates|cpuonly|ffmpeg"
    r"|freetype|glew|glfw|hdf5|jpeg|ld-impl.*|mesalib|mpi(ch)?|ncurses|nccl|openmpi|openssl|patchelf"
    r"|qt|readline|sqlite|tk|x264|xz|yaml|zeromq|zlib|zstd|anaconda|conda.*"
)


def why_unneeded(name: str) -> str:
    """Give the reason to leave a package out, or ""."""
    return next((why for why, names in _UNNEEDED.items() if name in names.split()), "")


def is_conda_only(name: str, entry: str) -> bool:
    """Say whether a conda entry is no Python package. If it has a build string, that tells."""
    build = re.fullmatch(r"\S+?[=\s]+[\w.]+[=\s]+(\S+).*", entry)
    return bool(_NOT_PYTHON.fullmatch(name) or (build and "py" not in build[1]))


def pulled_in_by(release: Release, extras: frozenset[str], imported: set[str]) -> list[str]:
    """List what came with real gym, and so may be imported by code that never asked for it.

    What the code does import counts if any release brought it, since its author may have had that.
    """
    has_all = bool(extras & {"all", "nomujoco"})
    conditions = {
        "setuptools<82": True,  # Every environment had it, and with it pkg_resources.
        "six": release.requires_six,
        "requests": release.requires_requests,
        "scipy": release.requires_scipy_and_pyglet or has_all,
        "pyglet<2": release.requires_scipy_and_pyglet,
        "pillow": release.requires_pillow or (release.atari_is_built_in and "atari" in extras),
        "opencv-python-headless": has_all
        or "other" in extras
        or (release.atari_is_built_in and "atari" in extras),
        "imageio": bool(extras & {"mujoco", "robotics", "all"}),
        "lz4": has_all or "other" in extras,
    }
    modules = {"pillow": "PIL", "opencv-python-headless": "cv2", "pyglet<2": "pyglet"}
    return [
        name for name, came in conditions.items() if came or modules.get(name, name) in imported
    ]


def extras_for(code: Code) -> list[str]:
    """Name the extras of ours that the code's ids and calls need. gym's were often not declared."""
    signs = {
        "atari": r"NoFrameskip-v|Deterministic-v|ALE/|(Pong|Breakout|SpaceInvaders)-(ram-)?v",
        "box2d": r"(LunarLander|BipedalWalker|CarRacing)\w*-v\d",
        "mujoco": r"(HalfCheetah|Hopper|Walker2d|Ant|Humanoid|Swimmer|Reacher|dPendulum)-v\d",
        "render": r"\.render\(",
        "video": r"wrappers\.Monitor|import Monitor|RecordVideo|VideoRecorder",
    }
    return [extra for extra, sign in signs.items() if code.has(sign)]
