"""What a run leaves unloaded, and that a script in the command's own process cannot tell."""

import sys
from functools import partial

import pytest

CARTPOLE = """
import sys, gym
env = gym.make("CartPole-v1")
env.reset(), env.step(env.action_space.sample())
print(*sys.modules, len(sys.modules["gymcompat.standin.registration"]._registry))
"""
NOT_NEEDED = """
    deps migrate recording adapters vector display gym_errors spaces.convert spaces.text
    wrappers.atari_preprocessing wrappers.frame_stack envs.toy_text envs.classic_control.acrobot
    restored.arithmetic.runtime
"""
SURROUNDINGS = """
'The docstring.'
import atexit, gc, os, pickle, signal, sys, tempfile, __main__
class Own: pass
print(sorted(name for name in globals() if not name.startswith("__numpy1")))
print(__name__, __doc__, __file__, __spec__, __package__, __loader__.name, __loader__.path)
print(sys.argv, getattr(sys, "orig_argv", [])[1:], sys.flags, vars(__main__) is globals())
print([folder for folder in sys.path if "gym-compat" not in os.path.dirname(folder)[-10:]])
print(pickle.loads(pickle.dumps(Own)), gc.isenabled(), gc.get_freeze_count() < 999)
print(signal.getsignal(signal.SIGINT), type(__builtins__))
atexit.register(print, "at exit")
log = open(sys.argv[1], "w")
log.write("never closed")
"""


@pytest.fixture
def script(tmp_path):
    def write(source, name="train.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(source)
        return name

    return write


def test_what_a_run_of_cartpole_does_not_load(script, command, python):
    script("gym==0.21.0", "requirements.txt")
    for _ in range(2):  # The first run finds out which installed packages are legacy code.
        *loaded, ids = command("run", "--quiet", script(CARTPOLE)).stdout.split()
    gymnasiums = python("import gymnasium, sys; print(*sys.modules)").stdout.split()
    slow = {"argparse", "importlib.metadata", "packaging.requirements", "yaml", "tomllib", "pygame"}
    not_needed = {f"gymcompat.{name}" for name in NOT_NEEDED.split()} | slow - {*gymnasiums}
    assert not_needed & {*loaded} == set()
    assert int(ids) < 200
    is_one_process = sys.version_info >= (3, 10) and sys.platform != "win32"
    assert ("gymcompat.cli" in loaded) == is_one_process


@pytest.mark.parametrize(
    "first_use",
    [
        "assert 'Pong-v0' in gym.envs.registry.env_specs",
        "assert gym.spec('FetchReach-v1').max_episode_steps == 50",
        "assert gym.envs.registration.find_highest_version(None, 'Pong') == 4",
        "gym.register('Pong-v0', 'a:B'); assert [*gym.envs.registry.all()][-1].id != 'Pong-v0'",
    ],
)
def test_what_loads_late_is_there_however_it_is_first_used(first_use, script, command):
    checks = f"""
import gym
{first_use}
assert len(gym.envs.registry.all()) > 1000
assert {{"FrameStack", "Monitor"}} <= {{*dir(gym.wrappers)}}
from gym.envs.classic_control import *
from gym.spaces import *
AcrobotEnv, MultiBinary
"""
    command("run", script(checks))


@pytest.mark.parametrize(
    "ending", ["", "raise OSError('its own')", "raise KeyboardInterrupt", "sys.exit('words')"]
)
def test_a_script_has_the_surroundings_that_python_gives(
    ending, script, command, process, tmp_path
):
    name = "./" + script(SURROUNDINGS + ending, "sub/train.py")
    outcomes = []
    for start in (partial(command, "run"), partial(process, sys.executable)):
        done = start(name, "log", "--quiet", check=False)
        said = [line for line in done.stderr.splitlines() if "standing in" not in line]
        outcomes.append((done.returncode, done.stdout, said, (tmp_path / "log").read_text()))
        (tmp_path / "log").unlink()
    assert outcomes[0] == outcomes[1]
    assert "at exit" in outcomes[0][1]


def test_a_projects_module_is_not_hidden_by_one_that_the_command_loaded(script, command):
    script("print('its own')", "gettext.py")
    assert command("run", "--gym=0.21", "--without=GYM501", script("import gettext")).stdout == (
        "its own\n"
    )


def test_a_run_within_a_run_has_its_own_release(script, command):
    name = script("import gym; print(gym.__version__)")
    done = command("run", "--gym", "0.17", "gym-compat", "run", "--gym", "0.19", name)
    assert done.stdout == "0.19.0\n"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such names")
def test_file_names_are_escaped_in_the_terminal(script, command):
    odd = "a\n::error::\x1b[2J"
    name = script("import gym\ngym.make('Taxi-v2')", f"{odd}/train.py")
    script("numpy>=2", f"{odd}/{odd}requirements.txt")
    said = [command("run", "--quiet", "--report", "uses", name).stderr]
    said += [command("doctor", name).stdout, command("report", "uses").stdout]
    for words in (["report", name], ["doctor", f"{odd}/missing"], ["run", f"{odd}/missing"]):
        said.append(command(*words, check=False).stderr)
    said.append(command("run", "--report", odd, name, check=False).stderr)
    for text in said:
        assert r"a\n::error::\x1b[2J" in text
        assert ("\x1b" in text, "\n::error::" in text) == (False, False)
