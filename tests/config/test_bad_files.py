"""Whatever a project's files hold, the choice gives a release or a clear error."""

import json
import os
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from packaging.requirements import InvalidRequirement, Requirement

import compat
from compat.config.choice import choose
from compat.config.project import Project
from compat.config.requirement import Role, canonical, from_pip
from compat.config.simulators import simulator_variables

CELLS = '"cells": [{"cell_type": "code", "source": "!pip install gym==0.17.3"}]'
# Each pins gym 0.17.3, and has as many levels as the number says.
NESTED = {
    "pyproject.toml": lambda n: f"a = {lists(n - 1)}\nproject.dependencies = ['gym==0.17.3']",
    "Pipfile": lambda n: f"packages.gym = '==0.17.3'\n{'a.' * (n - 1)}a = 1",
    "Pipfile.lock": lambda n: f'{{"default": {{"gym": "==0.17.3"}}, "a": {lists(n - 1)}}}',
    "environment.yml": lambda n: f"dependencies: [gym=0.17.3]\na: {lists(n - 1)}",
    "lesson.ipynb": lambda n: f'{{{CELLS}, "a": {lists(n - 1)}}}',
}
SETUP = "setup(install_requires=['gym==0.17.3'])\n"


def lists(depth):
    return "[" * depth + "]" * depth


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GYM_COMPAT_GYM", raising=False)


def chosen(name, text, **arguments):
    Path(name).write_bytes(text.encode())
    return choose(Project(), **arguments).gym.version


@pytest.mark.parametrize("name", NESTED)
def test_the_limit_of_nesting(name):
    assert chosen(name, NESTED[name](100)) == "0.17.3"
    for depth in (101, 50_000):
        with pytest.raises(compat.CompatError, match=f"{name} is nested .* 100 levels.*--gym"):
            chosen(name, NESTED[name](depth))


@pytest.mark.parametrize("deep", [lists(5000), "-" * 50_000 + "1", "a" + " + a" * 200_000], ids=len)
def test_a_setup_script_that_python_cannot_parse_for_its_depth(deep):
    with pytest.raises(compat.CompatError, match=r"setup\.py is nested more deeply"):
        chosen("setup.py", SETUP + deep)


@pytest.mark.parametrize(
    ("name", "limit"),
    [("requirements.txt", 20_000_000), ("uv.lock", 20_000_000), ("setup.py", 1_000_000)],
)
def test_the_limit_of_size(name, limit):
    Path(name).touch()
    os.truncate(name, limit + 1)
    with pytest.raises(compat.CompatError, match=f"{name} is larger than the limit of {limit:,}"):
        choose(Project())


@pytest.mark.parametrize("text", ["[tool", NESTED["pyproject.toml"](101)], ids=len)
def test_naming_the_releases_that_the_code_uses_gets_past_a_file(text):
    assert chosen("pyproject.toml", text, gym="0.19") == "0.19.0"
    Path("game.py").write_text("import pettingzoo")
    with pytest.raises(compat.CompatError, match="--pettingzoo"):
        choose(Project(scripts=[Path("game.py")]), gym="0.19")
    assert choose(Project(scripts=[Path("game.py")]), "0.19", "1.18").gym.version == "0.19.0"


def test_a_script_past_the_limits_is_no_evidence():
    cell = {"cell_type": "code", "source": "import gym\ngym.make('Taxi-v2')"}
    for depth, version in [(9, "0.14.0"), (5000, "0.21.0")]:
        Path("a.ipynb").write_text(f'{{"cells": [{json.dumps(cell)}], "a": {lists(depth)}}}')
        assert choose(Project(scripts=[Path("a.ipynb")])).gym.version == version


# A pattern that backtracks would not come to the end of these.
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("requirements.txt", "gym" + " " * 300_000 + "is needed\ngym==0.17.3"),
        ("requirements.txt", "gym>=" + "a," * 500 + " b c\ngym==0.17.3"),
        ("requirements.txt", "gym" + " " * 300_000 + "0.17.3"),
        ("environment.yml", "dependencies: ['gym" + " " * 100_000 + "=0.17.3']"),
        ("pyproject.toml", "tool.poetry.dependencies.gym = '0.17.3" + " " * 300_000 + "'"),
        ("setup.py", "\n" * 300_000 + SETUP),
        ("README.md", "install " * 100_000 + "\npip install gym==0.17.3"),
    ],
    ids=range(7),
)
def test_long_runs_of_one_thing(name, text):
    assert chosen(name, text) == "0.17.3"


def test_the_limit_of_one_requirement():
    with pytest.raises(compat.CompatError, match="longer than the limit of 2,000 characters"):
        chosen("requirements.txt", "gym==0." + "1" * 5000)


def texts(words):
    pieces = st.sampled_from([*words.split(), " ", "\n", "\0", "\x1b"]) | st.text(max_size=2)
    return st.lists(pieces, max_size=8).map("".join)


LINES = st.builds(
    str.__add__,
    st.sampled_from(["gym", "pettingzoo", "numpy", "ale-py", "-r ", "-e git+https://a/b", ""]),
    texts("== >= ~= === < ^ ~ = ! 0.17 1.30 .3 .* 1 rc1 + , ; [ ] ( @ # 'x' python_version é ²"),
)
KEYS = "gym pettingzoo name version dependencies packages package pip project tool poetry group "
KEYS += "default git extras markers cells source cell_type gym-compat roms"
VALUES = st.recursive(
    LINES | st.sampled_from(["gym", "code", 1, 0.2, True]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=3)
    ),
    max_leaves=5,
)
# In each, a value takes the place of VALUE.
TEMPLATES = [
    ("requirements.txt", "gym\nVALUE"),
    ("Dockerfile", "RUN pip install gym VALUE"),
    ("setup.cfg", "[options]\ninstall_requires = gym\n  VALUE"),
    ("setup.py", "setup(install_requires=['gym', VALUE])"),
    ("pyproject.toml", "project.dependencies = ['gym', VALUE]"),
    ("pyproject.toml", "tool.poetry.dependencies = {gym = VALUE, pettingzoo = VALUE}"),
    ("pyproject.toml", "tool.gym-compat = {gym = VALUE, roms = VALUE}"),
    ("pyproject.toml", "tool = VALUE  # gym"),
    ("uv.lock", "package = [{name = 'gym', version = VALUE}]"),
    ("Pipfile.lock", '{"default": {"gym": VALUE}}'),
    ("environment.yml", "dependencies: [gym, VALUE]"),
    ("a.ipynb", '{"pip install gym": 1, "cells": [{"cell_type": "code", "source": VALUE}]}'),
]


@given(VALUES)
@example("gym===x")
@example("gym====")
def test_any_content_gives_a_release_or_a_clear_error(value):
    for name, template in TEMPLATES:
        spelt = json.dumps(value)
        if name in ("requirements.txt", "Dockerfile", "setup.cfg"):
            spelt = str(value)
        elif name in ("pyproject.toml", "uv.lock"):
            spelt = spelt.replace('": ', '" = ')
        Path(name).write_bytes(template.replace("VALUE", spelt).encode())
        try:
            said = choose(Project()).reason
            simulator_variables(Project())
        except compat.CompatError as error:
            said = str(error)
            assert name in said
        finally:
            Path(name).unlink()
        assert said.isprintable()


@given(st.from_regex(r"[a-cA2_.-]{1,4} ?([<>=]=? ?[01]{1,2}(\.[01]){0,2})?", fullmatch=True))
def test_a_plain_requirement_is_read_as_pip_reads_it(text):
    ours = from_pip(text, Path(), Role.NEEDED)
    try:
        pips = Requirement(text)
    except InvalidRequirement:
        assert ours.is_from_conda or ours.specifier is None
    else:
        assert (ours.name, ours.specifier) == (canonical(pips.name), str(pips.specifier))
