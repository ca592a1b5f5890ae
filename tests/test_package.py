"""The package as a whole: what importing it does, its two names, and its rooms."""

import ast
import importlib
import pickle
import pickletools
import re
from pathlib import Path

import pytest

import compat
from compat import pickling, seeding, spaces

PACKAGE = Path(compat.__file__).parent
# Imports point down this list, or stay within a line.
ROOMS = [
    "__init__",
    "__main__",
    "cli pytest_plugin",
    "migrate testing",
    "deps",
    "standin",
    "envs wrappers registry",
    "simulators",
    "restored",
    "recording",
    "vector",
    "adapters",
    "conventions",
    "core display",
    "spaces seeding",
    "deprecations",
    "config",
    "releases errors files gym_errors pickling aliasing lazy protocols",
]
LEVEL = {room: level for level, line in enumerate(ROOMS) for room in line.split()}


def imports_of(path):
    package = path.relative_to(PACKAGE).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from ((None, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield None, node.module
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1]
            for name in [node.module] if node.module else [alias.name for alias in node.names]:
                yield (*base, *name.split("."))[0], None


def test_imports_point_down_and_are_relative():
    for path in PACKAGE.rglob("*.py"):
        room = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for target, absolute in imports_of(path):
            if absolute:
                assert absolute.partition(".")[0] not in ("compat", "gymcompat", "gym"), path
                assert absolute != "packaging.version" or room in ("releases", "deps"), path
            elif target != "__version__":
                assert LEVEL[target] >= LEVEL[room], f"{path} imports {target}"


def test_other_rooms_import_no_module_within_the_adapters():
    packages = ("adapters", "adapters.multiagent", "adapters.single", "adapters.vector")
    for path in PACKAGE.rglob("*.py"):
        if path.relative_to(PACKAGE).parts[0] == "adapters":
            continue
        for node in ast.walk(ast.parse(path.read_text())):
            module = getattr(node, "module", None) or ""
            if (
                isinstance(node, ast.ImportFrom)
                and module.startswith("adapters")
                and node.level > 0
            ):
                exported = (
                    importlib.import_module(f"compat.{module}").__all__
                    if module in packages
                    else []
                )
                is_own = (path.parent / "adapters.py").exists() and node.level == 1
                assert is_own or {alias.name for alias in node.names} <= {*exported}, path


def test_no_module_reads_bytecode_to_learn_about_an_env():
    for path in PACKAGE.rglob("*.py"):
        if "restored" not in path.parts:
            assert not re.search(r"import dis\b|co_names", path.read_text()), path


def test_the_examples_in_docstrings_run(python):
    done = python("""
        import doctest, gymnasium, compat
        names = [name for name in compat.__all__ if name not in ("seeding", "testing", "vector")]
        things = [getattr(compat, name) for name in names]
        things += [compat.seeding.np_random, compat.testing.assert_same_episodes]
        runner = doctest.DocTestRunner()
        for thing in things:
            namespace = {"compat": compat, "gymnasium": gymnasium}
            runner.run(doctest.DocTestParser().get_doctest(thing.__doc__, namespace, "", "", 0))
        print(runner.failures, runner.tries)
    """)
    failures, tries = map(int, done.stdout.split()[-2:])
    assert (failures, tries > 25) == (0, True), done.stdout


def test_import_changes_nothing_and_loads_nothing(python):
    python("""
        import importlib, sys, warnings, __future__
        before = set(sys.modules), list(sys.meta_path), list(sys.path), list(warnings.filters)
        import compat
        assert (set(sys.modules) - {"compat"}, sys.meta_path, sys.path, warnings.filters) == before
    """)


def test_adapters_patch_nothing_and_need_no_gym(python):
    python("""
        import sys
        sys.modules["gym"] = None
        import gymnasium
        watched = gymnasium, gymnasium.Env, gymnasium.Wrapper, gymnasium.spaces.Box
        before = [dict(vars(thing)) for thing in watched]
        import compat, legacy
        legacy.play_old(compat.downgrade(compat.upgrade(legacy.OldEnv())), 1, [0] * 9)
        after = [dict(vars(thing)) for thing in watched]
        assert all(new[name] is old[name] for old, new in zip(before, after) for name in old)
    """)


def test_public_names():
    assert all(getattr(compat, name).__doc__ for name in compat.__all__)
    assert (PACKAGE / "py.typed").exists()
    with pytest.raises(AttributeError, match="no attribute 'upgarde'"):
        _ = compat.upgarde


@pytest.mark.parametrize(("first", "second"), [("compat", "gymcompat"), ("gymcompat", "compat")])
def test_the_two_names_are_the_same_modules(first, second, python):
    python(f"""
        import importlib.util
        import {first}.seeding
        import {second}.spaces.box
        from {second}.seeding import hash_seed
        from {first}.spaces.box import Box
        assert {first} is {second}
        assert hash_seed is {first}.seeding.hash_seed and Box is {second}.spaces.Box
        assert {second}.seeding.__spec__.name == "gymcompat.seeding"
        assert importlib.util.find_spec("{second}.missing") is None
    """)


@pytest.mark.parametrize("imports", ["compat, gymcompat", "gymcompat, compat"])
def test_beside_a_users_own_compat(imports, python, tmp_path):
    (tmp_path / "compat.py").write_text("def roll(rng):\n    return rng.randint(6)\n")
    generator, space = seeding.np_random(1, gym="0.23")[0], spaces.Discrete(99, seed=1)
    (tmp_path / "agent.pkl").write_bytes(pickle.dumps([generator, space]))
    done = python(f"""
        import pickle, {imports}
        generator, space = pickle.load(open("agent.pkl", "rb"))
        assert type(generator) is gymcompat.seeding.RandomNumberGenerator
        print(compat.roll(generator), space.sample())
    """)
    assert done.stdout.split() == [str(generator.randint(6)), str(space.sample())]
    assert "compat.py:2: GymDeprecationWarning: GYM201" in done.stderr


def test_pickles_name_one_function_of_ours():
    with compat.config.using_gym("0.23"):
        space = spaces.Dict(a=spaces.Tuple([spaces.Box(0, 1, (1,))]), b=spaces.Text(2), seed=1)
    things = [space, spaces.to_gymnasium(spaces.MultiDiscrete([2], seed=1))]
    names = {
        arg for op, arg, _ in pickletools.genops(pickle.dumps(things, 2)) if op.name == "GLOBAL"
    }
    assert {name for name in names if "compat" in name} == {"gymcompat _restore_v1"}


def test_a_pickle_from_a_later_release():
    with pytest.raises(compat.CompatError, match="Upgrade gym-compat"):
        pickling._restore_v1("Teleporter")
