"""Run pytest on Windows Python under wine: ``under_wine.py FOLDER [pytest's arguments]``.

It needs wine, micromamba and uv. The Python and wine's drive are made in the folder, once.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[3]
VERSION = "3.11"
# Later builds call C functions that wine 8 lacks.
PINS = ["numpy==2.0.2", "rpds-py==0.18.0"]
TOOLS = {
    "wine": "apt-get install wine wine64",
    "micromamba": "see https://mamba.readthedocs.io",
    "uv": "pip install uv",
}


def run(*words, **settings):
    subprocess.run(list(map(str, words)), check=True, cwd=ROOT, **settings)


def on_drive_z(path):
    return "Z:" + str(path).replace("/", "\\")


def variables_for(folder):
    home = folder / "python"
    return {
        **os.environ,
        "WINEPREFIX": str(folder / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree=;mshtml=",  # Or wine offers to download these.
        "WINEPATH": ";".join(map(on_drive_z, (home, home / "Library/bin", home / "Scripts"))),
    }


def install(home, variables):
    if not (home / "python.exe").exists():
        conda = ["micromamba", "create", "-qy", "--platform", "win-64", "-c", "conda-forge"]
        run(*conda, "-p", home, f"python={VERSION}")
    target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION]
    target += ["--python", sys.executable, "--target", home / "Lib" / "site-packages"]
    packages = ["-r", "pyproject.toml", "--extra", "test", "pip", *PINS]
    run("uv", "pip", "install", "-q", *target, *packages)
    with tempfile.TemporaryDirectory() as wheels:
        run("uv", "build", "-q", "--wheel", "--python", sys.executable, "-o", wheels)
        (wheel,) = Path(wheels).glob("*.whl")
        # Only a pip that runs on Windows writes gym-compat.exe.
        pip = ["-m", "pip", "install", "-q", "--no-index", "--no-deps", "--force-reinstall"]
        python(home, [*pip, on_drive_z(wheel)], variables).check_returncode()


def python(home, arguments, variables):
    """Run Windows Python, with pipes: under wine it cannot start with a file as its output."""
    words = ["wine", str(home / "python.exe"), *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(words, cwd=ROOT, env=variables, **pipes) as process:
        process.stdin.close()
        while text := process.stdout.read1():
            sys.stdout.buffer.write(text)
            sys.stdout.flush()
    return subprocess.CompletedProcess(words, process.returncode)


def main(folder, *arguments):
    for tool, remedy in TOOLS.items():
        if shutil.which(tool) is None:
            sys.exit(f"This check needs {tool}: {remedy}")
    folder = Path(folder).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    home, variables = folder / "python", variables_for(folder)
    install(home, variables)
    # As pytest.exe would, -P keeps the source tree off the path.
    return python(home, ["-P", "-m", "pytest", *arguments], variables).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
