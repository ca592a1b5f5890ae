import re
import textwrap

import pytest

from compat.envs import families
from compat.standin import paths

MODERN_LIBRARY = """
import gymnasium.utils.env_checker
gymnasium.utils.env_checker.check_env(gym.make("Taxi-v3"))
"""


def test_every_path_and_name_in_the_map_resolves(python):
    python(f"""
        import importlib, importlib.metadata, importlib.util, compat, numpy
        compat.install("0.10")
        for path in {sorted({*paths.ASSEMBLED, *paths.SAME_MODULE} - {*families.PATHS})}:
            module = importlib.import_module(path)
            assert all(hasattr(module, name) for name in dir(module)), path
        import gym
        from gym.spaces.box import Box
        from gym.wrappers import *
        assert Box is gym.spaces.Box and TimeLimit is gym.wrappers.time_limit.TimeLimit
        assert gym.utils.colorize("a", "red") != "a"
        assert (gym.__version__, importlib.metadata.version("gym")) == ("0.10.11", "0.10.11+compat")
        assert importlib.util.find_spec("gym.spaces") and not importlib.util.find_spec("gym.no")
        gym.spaces.prng.seed(3)
        assert gym.spaces.Discrete(99).sample() == numpy.random.RandomState(3).randint(99)
    """)


def test_install_can_be_repeated_but_not_for_a_second_release(python):
    done = python("""
        import sys, compat
        compat.install("0.17")
        import gym
        before = list(sys.path), list(sys.meta_path), sys.excepthook
        compat.install("0.17.3"), compat.install()
        assert (sys.path, sys.meta_path, sys.excepthook) == before
        assert type(compat.seeding.np_random(0)[0]).__name__ == "RandomState"
        assert gym.make("CartPole-v0").reset().dtype == "float64"
        assert isinstance(compat.downgrade(compat.make("CartPole-v0")), gym.Env)
        for call in (lambda: compat.install("0.21"), lambda: __import__("gym.spaces.prng")):
            try:
                call()
            except compat.CompatError as error:
                print(error)
    """)
    assert "stands in for gym 0.17.3, so it cannot also be gym 0.21.0" in done.stdout
    assert "--gym 0.10" in done.stdout


@pytest.fixture
def real_gym(tmp_path):
    package = tmp_path / "site" / "gym"
    package.mkdir(parents=True)
    (package / "__init__.py").write_text("__version__ = '0.26.2'\n")
    return f"import sys; sys.path.append({str(package.parent)!r})\n"


def test_a_real_gym_is_hidden_unless_it_is_imported_already(python, real_gym):
    python(real_gym + "import compat; compat.install(); import gym; gym.make('Taxi-v3')")
    done = python(real_gym + "import compat, gym; compat.install()", check=False)
    assert "Real gym has been imported already" in done.stderr
    assert "restart the kernel" in done.stderr


def test_a_home_that_cannot_be_written_to(python, tmp_path):
    (tmp_path / "file").touch()
    script = "import compat; compat.install(); import gym; print(gym.__file__)"
    done = python(script, XDG_CACHE_HOME=str(tmp_path / "file"), TMPDIR=str(tmp_path))
    assert done.stdout.startswith(str(tmp_path / "gym-compat-"))


def test_each_legacy_use_warns_once_at_its_line(python):
    done = python("""\
        import compat; compat.install()
        import gym
        from gym.wrappers import Monitor
        env = gym.make("FrozenLake-v1")
        env.seed(0)
        for episode in range(3):
            env.reset()
            env.step(0)
            env.render(mode="ansi")
    """)
    found = re.findall(r"(\w+.py):(\d+): GymDeprecationWarning: (GYM\d+)", done.stderr)
    lines = {2: "GYM401", 3: "GYM302", 5: "GYM103", 7: "GYM102", 8: "GYM101", 9: "GYM104"}
    assert found == [("script.py", str(line), code) for line, code in lines.items()]


def test_entry_points_register_envs_and_a_broken_one_is_passed_over(python, tmp_path):
    info = tmp_path / "plugin-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: plugin\nVersion: 1\n")
    entries = "[gym.envs]\nBad = nowhere:add\nMine = plugin:add\n__root__ = plugin:add\n"
    (info / "entry_points.txt").write_text(entries)
    plugin = "import gym\ndef add(): gym.register('Old-v0', entry_point='legacy:OldEnv')"
    (tmp_path / "plugin.py").write_text(plugin)
    done = python("""
        import compat; compat.install("0.26")
        import gym
        assert gym.spec("Mine/Old-v0").name == gym.spec("Old-v0").name == "Old"
    """)
    assert re.search("GYM910 .*nowhere:add", done.stderr)


def test_make_installs_for_a_package_and_serves_as_an_entry_point(python, tmp_path):
    package = "import gym\ngym.register('Old-v0', entry_point='legacy:OldEnv', max_episode_steps=2)"
    (tmp_path / "old_package.py").write_text(package)
    python("""
        import gymnasium, legacy
        kwargs = {"id": "old_package:Old-v0", "gym": "0.17", "length": 9}
        gymnasium.register("New-v0", "compat:make", kwargs=kwargs)
        env = gymnasium.make("New-v0", render_mode="ansi")
        assert legacy.play(env, 3, [0, 0])[2][2:4] == (False, True)
        assert (env.render(), env.unwrapped.length) == ("step 0\\n", 9)
        import gym
        assert gym.__version__ == "0.17.3"
    """)


def test_make_of_gyms_own_ids_changes_nothing_and_mixes_releases(python):
    done = python("""
        import sys, compat
        from gymnasium.utils.env_checker import check_env
        path = list(sys.path)
        old, new = compat.make("CartPole-v0", gym="0.17"), compat.make("CartPole-v0", gym="0.26")
        # As real gym 0.17.3 gave for seed 7.
        assert abs(old.reset(seed=7)[0][0] - -0.022477304) < 1e-8 and new.reset()[0].dtype == "f4"
        for gym in ("0.10", "0.21", "0.25", "0.26"):
            check_env(compat.make("MountainCar-v0", gym=gym, render_mode="rgb_array"), None, True)
            env = compat.make("CartPole-v1", gym=gym, render_mode="rgb_array")
            env.reset(), env.step(0)
            assert env.render().shape == (400, 600, 3)
        assert compat.make("Pendulum-v0").spec.id == "Pendulum-v0"
        assert old.spec.make().reset(seed=1)[0].tolist() == old.reset(seed=1)[0].tolist()
        assert "gym" not in sys.modules and sys.path == path
    """)
    assert "GYM" not in done.stderr


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (MODERN_LIBRARY, "compat.upgrade(env)"),
        ("gym.make('CartPole-v1').reset(seed=1)", "compat.upgrade(env)"),
        ("import pandas; pandas.Series([1], index=[5])[0]", "iloc"),
        ("1 / 0", ""),
    ],
)
def test_notes_under_a_traceback(code, words, python):
    done = python(f"import compat; compat.install(); import gym\n{code}", check=False)
    last = done.stderr.splitlines()[-1]
    assert last.startswith("gym-compat: " if words else "ZeroDivisionError")
    assert words in last


def test_the_note_for_numpy_2(python):
    script = textwrap.dedent("""
        import compat; compat.install()
        import numpy as np
        print(np.__version__[0], flush=True)
        eval("np.uint8(3) * 1024")
    """)
    done = python(script, check=False)
    assert ("widen the small integer" in done.stderr) == (done.stdout == "2\n")
    assert "numpy<2" not in done.stderr


def test_the_wheels_release_holds_before_gym_is_imported(command, python, tmp_path):
    command("wheel", "0.23", "-o", "wheels")
    source = """
        import compat
        print(type(compat.seeding.np_random(0)[0]).__name__)
        print(type(compat.make("CartPole-v1").np_random).__name__)
    """
    done = python(source, PYTHONPATH=str(next((tmp_path / "wheels").iterdir())))
    assert done.stdout.split() == ["RandomNumberGenerator"] * 2
