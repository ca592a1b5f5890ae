"""``deps`` in a new environment, on a small index of packages that are written here."""

import io
import os
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from pathlib import Path

import pytest
from systems import needs_uv

HERE = sysconfig.get_platform().replace("-", "_").replace(".", "_")
THIS_PYTHON = f"py3-none-{HERE}"
# Name, version, tag and requirements.
RELEASES = [
    ("maze", "1.0", "py3-none-any", ["gym>=0.15,<0.20", "engine==1.0"]),
    ("maze", "1.5", "py3-none-any", ["gym>=0.22"]),
    ("maze", "2.0", "py3-none-any", ["gymnasium"]),
    ("engine", "1.0", f"cp36-cp36m-{HERE}", []),
    ("engine", "1.1", THIS_PYTHON, []),
    ("engine", "2.0", THIS_PYTHON, []),
    ("addon", "1.0", "py3-none-any", ["engine==1.1"]),
    ("addon", "2.0", "py3-none-any", ["engine==2.0"]),
    ("plain", "1.0", "py3-none-any", []),
    ("plain", "2.0", "py3-none-any", []),
    ("scikit_learn", "1.9", "py3-none-any", []),
    ("imageio", "2.9", "py3-none-any", []),
]
# A source release whose build imports gym, as many an env package's does.
BACKEND = """
import gym, shutil
def build_wheel(folder, *arguments, **keywords):
    return shutil.copy("cave-1.0-py3-none-any.whl", folder).rpartition(__import__("os").sep)[2]
"""
BUILD = "[build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']\n"


def wheel(name, version, tag, requirements):
    fields = "".join(f"Requires-Dist: {text}\n" for text in requirements)
    info, data = f"{name}-{version}.dist-info", io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(f"{name}.py", f"VERSION = '{version}'")
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{fields}"
        archive.writestr(f"{info}/METADATA", metadata)
        archive.writestr(
            f"{info}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n"
        )
        archive.writestr(f"{info}/RECORD", f"{name}.py,,\n{info}/METADATA,,\n{info}/WHEEL,,\n")
    return f"{name}-{version}-{tag}.whl", data.getvalue()


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("index")
    for name, data in (wheel(*release) for release in RELEASES):
        (folder / name).write_bytes(data)
    files = [wheel("cave", "1.0", "py3-none-any", ["gym"])]
    files += [("backend.py", BACKEND.encode()), ("pyproject.toml", BUILD.encode())]
    with tarfile.open(folder / "cave-1.0.tar.gz", "w:gz") as archive:
        for name, data in files:
            member = tarfile.TarInfo(f"cave-1.0/{name}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    (folder / "uv.toml").write_text(f"no-index = true\nfind-links = ['{folder}']\n")
    return folder


@pytest.fixture
def new_python(process, index, tmp_path, tmp_path_factory):
    """Run Python in a new environment, which also sees this one's packages."""
    folder = tmp_path_factory.mktemp("environment")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    site = next(folder.rglob("site-packages"))
    (site / "ours.pth").write_text(
        f"import site; site.addsitedir({sysconfig.get_path('purelib')!a})"
    )
    python = folder / Path(sysconfig.get_path("scripts")).name / Path(sys.executable).name

    def run(*words, **settings):
        variables = {name: None for name in os.environ if name.startswith(("PIP_", "UV_"))}
        variables |= {"UV_CONFIG_FILE": str(index / "uv.toml"), "UV_CACHE_DIR": str(folder / "uv")}
        return process(python, *words, **{**variables, "PIP_CONFIG_FILE": os.devnull, **settings})

    run.installed = lambda: sorted(path.stem for path in site.glob("*.dist-info"))
    return run


@needs_uv
def test_an_old_project_is_installed_once_and_left_as_it_was(new_python, tmp_path):
    lines = "gym==0.19.0", "maze", "cave==1.0", "plain==1.0", "numpy==1.18.5", "sklearn", "enum34"
    (tmp_path / "requirements.txt").write_text("\r\n".join(lines))
    (tmp_path / "setup.py").write_text("raise SystemExit('never run')")
    (tmp_path / "own_module.py").touch()
    before = sorted(tmp_path.rglob("*"))

    plan = new_python("-m", "gymcompat", "deps", "--dry-run").stdout
    assert new_python.installed() == []
    assert "maze in requirements.txt: the last release that fits gym 0.19.0 (1.0)" in plan
    assert "engine==1.0 in maze 1.0: moved to a later release, since it has no wheel" in plan
    assert "is installed already, and is kept" in plan

    assert new_python("-m", "gymcompat", "deps").stdout.startswith(plan)
    wanted = ["cave-1.0", "engine-1.1", "gym-0.19.0+compat", "maze-1.0", "plain-1.0"]
    assert [name for name in new_python.installed() if "_" not in name] == wanted
    assert "nothing to do" in new_python("-m", "gymcompat", "deps").stdout
    assert sorted(tmp_path.rglob("*")) == before
    code = "import gym, own_module, scikit_learn; print(gym.make('Pendulum-v0').seed(1))"
    assert new_python("-I", "-c", code).stdout == "[1]\n"


@needs_uv
def test_a_pinned_package_chooses_gym_where_the_project_does_not(new_python, tmp_path):
    (tmp_path / "environment.yml").write_text(
        "dependencies: [python=3.6, libgcc=7.2=h69d50b8_2, only-in-conda, {pip: [maze==1.5]}]"
    )
    plan = new_python("-m", "gymcompat", "deps", "--dry-run", "environment.yml").stdout
    assert "gym 0.22.0, which the other packages ask for" in plan
    assert "only-in-conda in environment.yml: left out" in plan


@needs_uv
def test_a_conda_file_adds_what_the_code_imports_and_pips_file_lacks(new_python, tmp_path):
    (tmp_path / "requirements.txt").write_text("gym\nplain==1.0\n")
    (tmp_path / "environment.yml").write_text("dependencies: [engine, plain=2.0, scikit-learn]")
    (tmp_path / "train.py").write_text("import gym, engine, plain")
    new_python("-m", "gymcompat", "deps")
    wanted = ["engine-2.0", "gym-0.21.0+compat", "plain-1.0"]
    assert [name for name in new_python.installed() if "setuptools" not in name] == wanted


@needs_uv
def test_a_package_matches_a_special_build_that_is_installed(new_python, tmp_path):
    site = new_python("-c", "import sysconfig; print(sysconfig.get_path('purelib'))").stdout
    zipfile.ZipFile(io.BytesIO(wheel("engine", "1.1+cpu", THIS_PYTHON, [])[1])).extractall(
        site.strip()
    )
    (tmp_path / "requirements.txt").write_text("gym\naddon\n")
    new_python("-m", "gymcompat", "deps")
    assert new_python.installed()[:2] == ["addon-1.0", "engine-1.1+cpu"]


@needs_uv
def test_an_unlisted_import_is_installed_only_if_gym_once_brought_it(new_python, tmp_path):
    (tmp_path / "train.py").write_text("import gym, imageio, plain")
    plan = new_python("-m", "gymcompat", "deps", "--dry-run").stdout
    assert ("  imageio 2.9\n" in plan, "plain" in plan) == (True, False)


@needs_uv
def test_packages_come_from_the_index_that_pip_would_use(new_python, tmp_path):
    page = tmp_path / "mirror" / "plain"
    page.mkdir(parents=True)
    name, data = wheel("plain", "3.0", "py3-none-any", [])
    (page / name).write_bytes(data)
    (page / "index.html").write_text(f'<a href="{name}">{name}</a>')
    mirror, missing = page.parent.as_uri(), (tmp_path / "missing").as_uri()
    (tmp_path / "pip.conf").write_text(
        f"[global]\nindex-url = {tmp_path.as_uri()}\nfind-links = {missing}\n"
        f"[install]\nindex-url = {mirror}\n"
    )
    (tmp_path / "requirements.txt").write_text("gym\nplain\n")
    (tmp_path / "empty.toml").touch()
    (tmp_path / "pip.py").write_text("raise SystemExit('never run')")
    settings = {"PIP_CONFIG_FILE": str(tmp_path / "pip.conf"), "UV_OFFLINE": "1"}
    settings |= {"UV_CONFIG_FILE": str(tmp_path / "empty.toml")}
    command = "-m", "gymcompat", "deps", "--dry-run"
    assert "  plain 3.0\n" in new_python(*command, **settings, PIP_INDEX_URL=mirror).stdout
    new_python("-I", "-m", "ensurepip")
    assert "  plain 3.0\n" in new_python(*command, **settings).stdout


@needs_uv
def test_nothing_is_installed_if_a_requirement_cannot_be_met(new_python, tmp_path):
    (tmp_path / "requirements.txt").write_text("gym\nplain\nmissing==1.0\nabsent\n")
    done = new_python("-m", "gymcompat", "deps", check=False)
    assert (done.returncode, new_python.installed()) == (2, [])
    assert "missing==1.0, which requirements.txt requires" in done.stderr
    assert done.stderr.endswith("--skip missing --skip absent\n")

    said = new_python("-m", "gymcompat", "run", "-c", "import plain", check=False).stderr
    assert said.endswith("Install what it lists with: gym-compat deps\n")


def test_it_refuses_outside_an_environment(process, tmp_path):
    code = (
        "import sys, compat.cli; sys.prefix = sys.base_prefix = '.'; "
        + "exit(compat.cli.main(['deps']))"
    )
    done = process(sys.executable, "-c", code, check=False)
    assert (done.returncode, "not in a virtual or conda environment" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("text", "name"),
    [("atari-py", "atari_py-0.2.9+compat"), ("mujoco_py==2.0.2.13", "mujoco_py-2.0.2.13+compat")],
)
def test_wheel_writes_the_simulators_stand_ins(text, name, command):
    assert command("wheel", text).stdout == f"{name}-py3-none-any.whl\n"


def test_a_supersuit_of_another_era_is_refused(command, tmp_path):
    (tmp_path / "supersuit.py").touch()
    (tmp_path / "supersuit-3.3.3.dist-info").mkdir()
    (tmp_path / "supersuit-3.3.3.dist-info/METADATA").write_text("Name: supersuit\nVersion: 3.3.3")
    said = command("run", "-c", "import pettingzoo, supersuit", check=False).stderr
    assert "SuperSuit 3.3.3 was not written for PettingZoo 1.2" in said
