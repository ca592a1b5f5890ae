"""The real old simulators: how to install them, and how to run jobs on them and on the stand-in."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

RUNS = Path(__file__).with_name("simulator_runs.py")
TOOLS = ["pip==23.0.1", "setuptools==65.5.0", "wheel==0.38.4"]
COMMON = "cloudpickle==1.6.0 importlib_metadata==4.13.0 requests scipy six"
# Each simulator's Python, and its packages.
SIMULATORS = {
    "atari-py": ("3.7", "atari-py==0.2.6 box2d-py==2.3.8 pyglet==1.5.0"),
    "ale-py": ("3.9", "numpy==1.23.5 gym-notices importlib_resources typing_extensions"),
    "box2d": ("3.9", "numpy==1.23.5 gym-notices box2d==2.3.10 pygame==2.1.0 pyglet==1.5.27"),
    # This is a third party's build of mujoco_py, with MuJoCo 2.1.0. Its first import compiles it.
    "mujoco": (
        "3.9",
        "numpy==1.23.5 gym-notices free-mujoco-py==2.1.6 cython<3 patchelf mujoco==2.3.3",
    ),
}


class Stack(NamedTuple):
    simulator: str
    gym: str
    ale_py: str = ""

    def __str__(self):
        return "-".join(filter(None, [self.simulator, self.ale_py, "gym", self.gym]))


def _python(version):
    pyenv = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser()
    found = [*pyenv.glob(f"versions/{version}.*/bin/python"), shutil.which(f"python{version}")]
    assert found[0], f"The old stacks need Python {version}, on the PATH or under pyenv."
    return found[0]


def _pip(python, *arguments):
    subprocess.run([python, "-m", "pip", "install", "-q", *map(str, arguments)], check=True)


def installed(stack, folder):
    """Give the stack's Python, and a folder with its gym. Both are kept in ``folder``."""
    version, packages = SIMULATORS[stack.simulator]
    venv, target = Path(folder, stack.simulator), Path(folder, str(stack))
    python = venv / "bin" / "python"
    if not (venv / "complete").exists():
        subprocess.run([_python(version), "-m", "venv", venv], check=True)
        _pip(python, *TOOLS)
        _pip(python, *packages.split(), *COMMON.split())
        (venv / "complete").touch()
    if not target.exists():
        # ale-py 0.7 has files within gym's package, so the two are installed together.
        wanted = [f"gym=={stack.gym}", *([f"ale-py=={stack.ale_py}"] if stack.ale_py else [])]
        _pip(python, "--no-deps", "--no-build-isolation", "--target", target, *wanted)
    if stack.ale_py:
        import ale_py

        for rom in Path(ale_py.__file__).with_name("roms").glob("*.bin"):
            shutil.copy(rom, target / "ale_py" / "roms")
    return python, target


def old_roms(stack, folder):
    """Give the folder of the ROMs that came with atari-py."""
    (found,) = installed(stack, folder)[0].parents[1].glob("lib/*/*/atari_py/atari_roms")
    return found


def real_command(stack, folder):
    """Give the start of a command that runs a script on the real stack, and its environment."""
    python, target = installed(stack, folder)
    libraries = python.parents[1].glob("lib/*/*/mujoco_py/binaries/linux/mujoco210/bin")
    return [python], {
        **os.environ,
        "PYTHONPATH": str(target),
        "LD_LIBRARY_PATH": os.pathsep.join(map(str, libraries)),
        "PATH": f"{python.parent}{os.pathsep}{os.environ['PATH']}",
        "MUJOCO_GL": "disable",
    }


def our_command(stack):
    """Give the same for the stand-in, with no display."""
    command = [Path(sys.executable).with_name("gym-compat"), "run", "--quiet", "--gym", stack.gym]
    return command, {**os.environ, "GYM_COMPAT_ALE_PY": stack.ale_py, "DISPLAY": ""}


def run_real(stack, jobs, folder):
    return _run(*real_command(stack, folder), jobs)[0]


def run_ours(stack, jobs, **variables):
    """Give the results, and what the run printed."""
    command, environment = our_command(stack)
    return _run(command, {**environment, **variables}, jobs)


def _run(command, environment, jobs):
    with tempfile.TemporaryDirectory() as folder:
        for script in (RUNS, RUNS.with_name("simulator_calls.py")):
            shutil.copy(script, folder)  # Away from this project's pins.
        Path(folder, "jobs.json").write_text(json.dumps(jobs))
        done = subprocess.run(
            [*command, RUNS.name, "jobs.json", "results.json"],
            cwd=folder,
            env={**environment, "SDL_VIDEODRIVER": "dummy"},
            capture_output=True,
            text=True,
            timeout=3600,
        )
        assert done.returncode == 0, done.stderr[-3000:]
        return json.loads(Path(folder, "results.json").read_text()), done.stderr
