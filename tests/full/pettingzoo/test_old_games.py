"""Old PettingZoo, as ``deps`` installs it, beside the same release on real gym and NumPy 1."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT, HERE = Path(__file__).parents[3], Path(__file__).parent
# Each release, with its gym, its SuperSuit and how it is seeded.
RELEASES = {
    "1.12.0": ("0.21.0", "3.3.0", "seed"),
    "1.15.0": ("0.21.0", "3.3.3", "seed"),
    "1.18.1": ("0.23.1", "3.4.0", "reset"),
    "1.22.3": ("0.26.2", "3.7.1", "reset"),
}
ENGINES = "numpy==1.23.5 scipy==1.8.1 pygame==2.1.0 pymunk==6.2.0 box2d==2.3.10 pyglet==1.5.27"
TOOLS = "pip==23.0.1 setuptools==65.5.0 wheel==0.38.4 importlib-metadata<5 cloudpickle pillow"
HEAVY = ("hanabi", "dou_dizhu", "go_", "prospector")


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def real_python(version, folder):
    gym = RELEASES[version][0]
    call("uv", "venv", "--python", "3.9", folder)
    python = folder / "bin" / "python"
    chess = "python-chess==0.31.4" if version == "1.12.0" else "chess==1.7.0"
    more = ["gymnasium==0.27.1", "rlcard==1.0.5"] if version == "1.22.3" else ["rlcard==1.0.4"]
    needed = [*ENGINES.split(), *TOOLS.split(), chess, *more, "gym-notices"]
    call("uv", "pip", "install", "--python", python, *needed)
    old = f"gym=={gym}", f"pettingzoo=={version}"
    call(python, "-m", "pip", "install", "--no-deps", "--no-build-isolation", *old)
    return python


@pytest.fixture(scope="module", params=RELEASES)
def project(request, tmp_path_factory):
    """A folder with the release's requirements, and an environment that ``deps`` has filled."""
    version, folder = request.param, tmp_path_factory.mktemp("project")
    gym, supersuit, _ = RELEASES[version]
    (folder / ".git").mkdir()
    (folder / "requirements.txt").write_text(
        f"gym=={gym}\npettingzoo[butterfly,classic,mpe,sisl]=={version}\nsupersuit=={supersuit}\n"
    )
    shutil.copy(HERE / "play.py", folder)
    call("uv", "venv", "--python", sys.executable, folder / ".venv")
    call("uv", "pip", "install", "--python", folder / ".venv", f"{ROOT}[deps,video]")
    call(
        folder / ".venv/bin/gym-compat", "deps", "--skip", "hanabi-learning-environment", cwd=folder
    )
    return version, folder


def run(folder, *words):
    environment = {**os.environ, "DISPLAY": "", "PYTHONPATH": ""}
    return call(folder / ".venv/bin/gym-compat", "run", *words, cwd=folder, env=environment)


def test_every_light_game_is_identical(project):
    version, folder = project
    python = real_python(version, folder / ".real")
    (package,) = (folder / ".real").glob("lib/*/site-packages/pettingzoo")
    families = ("butterfly", "classic", "mpe", "sisl")
    files = (path for family in families for path in sorted(package.glob(f"{family}/*_v[0-9]*.py")))
    games = [f"{path.parent.name}.{path.stem}" for path in files if not path.stem.startswith(HEAVY)]
    call(python, "play.py", "real.json", RELEASES[version][2], *games, cwd=folder)
    run(folder, "play.py", "ours.json", RELEASES[version][2], *games)
    real, ours = (json.loads((folder / f"{side}.json").read_text()) for side in ("real", "ours"))
    assert (real["numpy"][0], ours["numpy"][0], ours["release"]) == ("1", "2", version)

    playable = [game for game in games if not real[game].startswith("error")]
    different = {game: (real[game], ours[game]) for game in playable if real[game] != ours[game]}
    print(f"PettingZoo {version}: {len(playable) - len(different)} of {len(playable)} identical")
    print({game: real[game] for game in games if game not in playable})
    assert len(playable) >= 20
    assert different == {}


RECORD = """
import compat, supersuit
from pettingzoo.mpe import simple_speaker_listener_v3 as game
env = compat.record(supersuit.pad_observations_v0(game.parallel_env(max_cycles=3)), "videos")
env.reset()
for _ in range(3):
    env.step(dict.fromkeys(env.agents, 0))
env.close()
env = game.env()
env.reset()
env.last()
print(len(compat.load_results("videos")["videos"]))
"""


def test_mpe_is_recorded_with_no_display_and_legacy_calls_warn(project):
    version, folder = project
    (folder / "record.py").write_text(RECORD)
    done = run(folder, "record.py")
    assert done.stdout.splitlines()[-1] == "1"
    assert ("record.py:11: GymDeprecationWarning" in done.stderr) == (version != "1.22.3")


def test_the_cases_pass(project):
    version, folder = project
    for case in sorted((ROOT / "tests/multiagent/cases").glob("*.py")):
        if f"\n# pettingzoo: {version}" in case.read_text():
            run(folder, shutil.copy(case, folder))
