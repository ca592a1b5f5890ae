import pytest

import compat
from compat.config.choice import choose
from compat.config.project import Project

REQUIREMENTS = "requirements.txt"
FREEZE = "# pinned\r\nnumpy==1.19\r\ngym-retro==0.8.0\r\ngym==0.17.2\r\n"
NOTEBOOK = '{"cells": [{"cell_type": "code", "source": ["!pip install -q gym==0.19.0"]}]}'
SETUP_WITH_EXTRAS = """
extras = {"new": ["gym==0.26.2"], "base": ["numpy"]}
needed = extras["base"] + ["gym>=0.15"]
needed.append("gym<0.18")
setup(install_requires=needed, extras_require=extras)
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GYM_COMPAT_GYM", raising=False)


def write(folder, name, content):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def chosen(script_folder=None):
    return choose(Project(script_folder)).gym.version


@pytest.mark.parametrize(
    ("name", "content", "version"),
    [
        (REQUIREMENTS, "gym[atari]>=0.17,<0.20", "0.19.0"),
        (REQUIREMENTS, "  Gym [box2d, atari] == 0.15.4  # not gym==0.26", "0.15.4"),
        (REQUIREMENTS, "# gym==0.26\nGYM~=0.17.1; python_version < '3.9'", "0.17.3"),
        (REQUIREMENTS, "gym==0.17", "0.17.0"),
        (REQUIREMENTS, "gym==0.18.* \\\n  --hash=sha256:abc", "0.18.3"),
        (REQUIREMENTS, "gym==0.23.1+compat", "0.23.1"),
        (REQUIREMENTS, "gym<0.26,!=0.25.2", "0.25.1"),
        (REQUIREMENTS, "gym>=0.9.6", "0.21.0"),
        (REQUIREMENTS, "gym>=0.23", "0.23.1"),
        (REQUIREMENTS, "gym\ngymnasium==0.29.1\ngym3==0.3.3\npygym==0.1", "0.21.0"),
        (REQUIREMENTS, "-e git+https://github.com/openai/gym.git@0.19.0#egg=gym", "0.19.0"),
        (REQUIREMENTS, "-r requirements.txt\n-r missing.txt\ngym==0.16.0", "0.16.0"),
        *((REQUIREMENTS, FREEZE.encode(e), "0.17.2") for e in ("utf-8-sig", "utf-16", "utf-16-le")),
        (REQUIREMENTS, "# caf\xe9\ngym==0.17.2".encode("cp1252"), "0.17.2"),
        ("requirements/base.txt", "gym==0.20.0", "0.20.0"),
        ("dev-requirements.txt", "gym=0.20.0=pypi_0", "0.20.0"),
        ("environment.yml", "dependencies:\n  - gym=0.17\n", "0.17.3"),
        ("environment.yml", "dependencies:\n  - conda-forge::gym=0.18.0=py38_1\n", "0.18.0"),
        ("environment.yaml", "dependencies:\n  - pip:\n    - 'gym==0.12.5'\n", "0.12.5"),
        ("setup.py", "raise SystemExit\nsetup(install_requires=['gym[all]<=0.19'])", "0.19.0"),
        ("setup.py", "print 'x'\n# 'gym==0.26'\nsetup(install_requires=['gym==0.9.4'])", "0.9.4"),
        ("setup.py", "'''gym 0.26 is not supported.'''\nrequires = ['gym==0.19.0']", "0.19.0"),
        ("setup.cfg", "[options]\ninstall_requires =\n    gym >= 0.22, < 0.24\n", "0.23.1"),
        ("setup.cfg", "[options]\ninstall_requires = gym==0.22.0\n", "0.22.0"),
        ("pyproject.toml", "[project]\ndependencies = ['gym (==0.24.1)']", "0.24.1"),
        ("pyproject.toml", "[tool.poetry.dependencies]\ngym = '^0.17.2'", "0.17.3"),
        ("pyproject.toml", "[tool.poetry.dependencies]\ngym = {version = '0.18.0'}", "0.18.0"),
        ("environment.yml", "dependencies:\n  - gym-box2d=0.19\n", "0.19.0"),
        ("poetry.lock", "[[package]]\nname = 'gym'\nversion = '0.18.3'", "0.18.3"),
        ("Pipfile", "[packages]\ngym = '==0.15.7'", "0.15.7"),
        ("Pipfile.lock", '{"default": {"gym": {"version": "==0.17.3"}}}', "0.17.3"),
        ("Requirements.txt", "gym==0.17.3+cluster", "0.17.3"),
        ("requirement.txt", "gym>=0.10\ngym<0.16", "0.15.7"),
        ("constraints.txt", "gym==0.17.3", "0.17.3"),
        (REQUIREMENTS, "gym!=0.21.0", "0.20.0"),
        (REQUIREMENTS, "gym    0.17.3    pypi_0    pypi", "0.17.3"),
        (REQUIREMENTS, "Package    Version\n---------- -------\ngym        0.17.2", "0.17.2"),
        (REQUIREMENTS, "gym==0.17.3; python_version<'3'\ngym==0.19; python_version>'3'", "0.19.0"),
        (REQUIREMENTS, "https://github.com/openai/gym/archive/0.17.3.zip", "0.17.3"),
        (REQUIREMENTS, "gym @ https://github.com/openai/gym/archive/v0.20.0.tar.gz", "0.20.0"),
        (REQUIREMENTS, "git+https://example.org/fork.git@0.18.0#egg=gym[atari]", "0.18.0"),
        ("requirements.yml", "dependencies: [numpy, gym=0.17, {pip: [tqdm]}]", "0.17.3"),
        ("pyproject.toml", "[tool.poetry.dependencies]\ngym = '>=0.17 <0.20'", "0.19.0"),
        ("pyproject.toml", "[tool.poetry.dependencies]\ngym = {git='x:y', tag='0.18.0'}", "0.18.0"),
        ("pdm.lock", "[[package]]\nname = 'gym'\nversion = '0.18.3'", "0.18.3"),
        ("pylock.toml", "[[packages]]\nname = 'gym'\nversion = '0.18.3'", "0.18.3"),
        ("pixi.lock", "packages:\n- conda: https://a.b/noarch/gym-0.19.0-py39_0.conda", "0.19.0"),
        ("Dockerfile", "RUN pip3 install -U numpy \\\n  'gym[atari]==0.15.4' && ls", "0.15.4"),
        ("README.md", "Run `pip install gym==0.17.2`, and then train.", "0.17.2"),
        ("README.md", "It fails on gym==0.26.2, and on Gym 0.25.", "0.21.0"),
        ("a.ipynb", NOTEBOOK, "0.19.0"),
        ("setup.py", "setup(description='Gym 2048', install_requires=['gym==0.17.3'])", "0.17.3"),
        ("setup.py", SETUP_WITH_EXTRAS, "0.17.3"),
    ],
)
def test_pins_as_people_write_them(name, content, version, tmp_path):
    write(tmp_path, name, content)
    assert chosen() == version


def test_the_order_of_sources(tmp_path, monkeypatch):
    assert "the default" in choose(Project()).reason
    write(tmp_path, "setup.py", "setup(install_requires=['gym==0.15.7'])")
    write(tmp_path, REQUIREMENTS, "gym<0.20")
    assert choose(Project()).reason == "from gym==0.15.7 in setup.py"
    write(tmp_path, "old/requirements.txt", "gym==0.10.5")
    (tmp_path / "old" / "scripts").mkdir()
    assert chosen(tmp_path / "old" / "scripts") == "0.10.5"
    write(tmp_path, "pyproject.toml", "[tool.gym-compat]\ngym = '0.22'")
    assert chosen(tmp_path / "old") == "0.22.0"
    monkeypatch.setenv("GYM_COMPAT_GYM", "0.23")
    assert chosen() == "0.23.1"
    assert choose(Project(), "0.24")[:2] == (compat.config.chosen_gym("0.24"), "from --gym")


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        (REQUIREMENTS, "gym==0.30", "No release of gym fits gym==0.30 in requirements.txt"),
        ("pyproject.toml", "[tool.gym-compat]\ngym = 0.20", r"In \[tool.gym-compat\].*in quotes"),
        ("pyproject.toml", "[tool", "pyproject.toml is not valid TOML"),
    ],
)
def test_what_cannot_be_followed_is_named(name, content, words, tmp_path):
    write(tmp_path, name, content)
    with pytest.raises(compat.CompatError, match=words):
        chosen()


@pytest.mark.parametrize(
    ("name", "text", "version"),
    [
        ("requirements.txt", "gym==0.21.0\n", None),
        ("requirements.txt", "pettingzoo\npettingzoo-extras==1.9\n", None),
        ("requirements.txt", "PettingZoo[mpe] == 1.11.1  # old\r\n", "1.11.1"),
        ("requirements.txt", "pettingzoo>=1.12,<1.16\n", "1.15.0"),
        ("requirements.txt", "pettingzoo>=1.14\n", "1.18.1"),
        ("requirements.txt", "pettingzoo>=1.22\n", "1.22.4"),
        ("requirements.txt", "pettingzoo==1.99.1\n", "1.99.1"),
        (
            "requirements.txt",
            "git+https://github.com/Farama-Foundation/PettingZoo@1.17.0",
            "1.17.0",
        ),
        ("setup.py", "setup(install_requires=['pettingzoo==1.8.2'])", "1.8.2"),
        ("pyproject.toml", '[tool.poetry.dependencies]\nPettingZoo = "^1.14.0"', "1.14.0"),
        ("pyproject.toml", '[tool.gym-compat]\npettingzoo = "1.11"', "1.11.2"),
        ("environment.yml", "dependencies:\n  - pettingzoo=1.18\n", "1.18.1"),
    ],
)
def test_pettingzoos_release(name, text, version, tmp_path):
    (tmp_path / name).write_text(text)
    assert getattr(choose(Project()).pettingzoo, "version", None) == version


@pytest.mark.parametrize(
    ("zoo", "gym"), [("1.18", "0.21.0"), ("1.21", "0.26.2"), ("1.24", "0.21.0")]
)
def test_the_default_gym_suits_pettingzoo(zoo, gym):
    choice = choose(Project(), pettingzoo=zoo)
    assert (choice.gym.version, "PettingZoo" in choice.reason) == (gym, gym != "0.21.0")


def test_real_dependencies_beat_those_of_the_docs(tmp_path):
    write(tmp_path, "docs-requirements.txt", "gym==0.26.2")
    write(tmp_path, "Dockerfile", "RUN pip install gym==0.10.5")
    assert chosen() == "0.26.2"
    write(tmp_path, "setup.py", "setup(install_requires=['gym>=0.15'])")
    assert chosen() == "0.21.0"


def test_pins_that_disagree_are_named(tmp_path):
    write(tmp_path, REQUIREMENTS, "gym==0.17.3")
    write(tmp_path, "environment.yml", "dependencies: [gym=0.19]")
    choice = choose(Project())
    assert choice.gym.version == "0.17.3"
    assert "gym==0.19.* in environment.yml disagrees" in choice.reason


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (REQUIREMENTS, "git+https://github.com/openai/gym.git@c755d5c35a25ab1187#egg=gym"),
        (REQUIREMENTS, "gym=>0.17"),
        ("environment.yml", "dependencies:\n\t- gym=0.17\n"),
        ("setup.py", "exec 'x'\nsetup(install_requires=['gym==0.9.4'])"),
        ("tox.ini", "[testenv]\ndeps = gym==0.17.3"),
    ],
    ids=range(5),
)
def test_a_version_that_cannot_be_read_is_named(name, content, tmp_path):
    write(tmp_path, name, content)
    reason = choose(Project()).reason
    assert f"{name} has `" in reason
    assert "no pin" not in reason
