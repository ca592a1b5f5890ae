"""``migrate`` writes what a run proves, and says what it could not."""

import re
import shutil
import sys
from pathlib import Path

import pytest

CASES = Path(__file__).with_name("cases")
WITHOUT_US = """
import runpy, sys
sys.modules.update(dict.fromkeys(["gym", "compat", "gymcompat"]))
runpy.run_path("main.py", run_name="__main__")
"""
PLAIN = """\
import gym
env = gym.make("Acrobot-v1")
obs = env.reset(seed=1)
obs, reward, done, info = env.step(0)
print(obs)
"""


@pytest.mark.parametrize("how", ["migrate", "fix"])
@pytest.mark.parametrize("case", sorted(CASES.glob("[!_]*")), ids=lambda path: path.name)
def test_a_case_passes(case, how, command, process, tmp_path):
    (shutil.copytree if case.is_dir() else shutil.copy)(case, tmp_path / case.name)
    script = next((tmp_path / case.name).glob("*/main.py"), tmp_path / case.name)
    if script.read_text().startswith("# gym: none"):
        process(sys.executable, script)
        return
    gym = re.match(r"# gym: (\S+)", script.read_text())[1]
    if case.is_dir():
        (tmp_path / case.name / "setup.cfg").touch()
    flags = ["--run", f"python {script}"] * (how == "migrate")
    done = command(how, *["--gym", gym] * ("no pin" not in script.read_text()), *flags, ".")
    if how == "migrate" or not re.search(r" left: |compat.downgrade keeps", done.stderr):
        process(sys.executable, script)


def test_the_groups_that_pass_are_kept(write, migrate, tmp_path):
    breaks = PLAIN.replace("env.step(0)", "getattr(env, 'st' + 'ep')(0)")
    write(f"{PLAIN}# file: breaks.py\n{breaks}# file: unused.py\n{PLAIN}")
    done = migrate("--run", "python breaks.py")
    moved = {path.name for path in tmp_path.glob("*.py") if "gymnasium" in path.read_text()}
    assert (done.returncode, moved) == (1, {"main.py"})
    assert "Not changed, since python breaks.py differs: breaks.py" in done.stdout
    assert "Possible cause: breaks.py:4:27: An env is looked into with getattr()" in done.stdout
    assert "add a --run for them, or use fix: unused.py" in done.stdout


def test_lines_that_never_ran_are_listed_and_a_diff_writes_nothing(write, migrate, tmp_path):
    write(f"{PLAIN}if not done:\n    pass\nelse:\n    obs = env.reset()\n    step = env.step\n")
    before = (tmp_path / "main.py").read_text()
    done = migrate("--diff")
    assert "+    obs, _ = env.reset()\n" in done.stdout
    assert (done.returncode, (tmp_path / "main.py").read_text()) == (0, before)
    assert "never run, so read these lines\n  main.py: line 10\n" in done.stderr
    assert "by hand\n  main.py:10:12: `step` is replaced or handed on" in done.stderr


SETTLED_BY_A_RUN = {
    "a computed id, and an env that is found by name": """
        import importlib, sys, gym
        gym.register("Coin-v0", entry_point="coin:Coin")
        def play(settings):
            env = settings["maker"]()
            print(env.reset(), env.step(1)[:2])
        play(dict(maker=lambda: gym.make("-".join(["Coin", "v0"]))))
        # file: coin.py
        import gym
        class Coin(gym.Env):
            action_space = observation_space = gym.spaces.Discrete(2)
            def reset(self):
                return 0
            def step(self, action):
                return 1, 1.0, True, {}
    """,
    "a computed render mode": """
        import gym
        env = gym.make("Taxi-v3")
        env.seed(2)
        env.reset()
        print(env.render(mode="ANSI".lower()))
    """,
    "a seed and the loop that it governs": """
        import gym
        env = gym.make("Pendulum-v1")
        env.seed(5)
        for episode in range(int("3")):
            obs = env.reset()
            print(obs)
    """,
    "a generator that is handed to a part of the env": """
        import gym
        from gym.utils import seeding
        class Dice(dict):
            def roll(self):
                return self["source"].randint(6)
        class Game(gym.Env):
            def seed(self, seed=None):
                self.np_random, seed = seeding.np_random(seed)
            def reset(self):
                return Dice(source=self.np_random).roll()
        env = Game()
        env.seed(1)
        print(env.reset())
    """,
    "a vector env's seeds, statistics and time limits": """
        import gym, numpy as np
        def make_env(seed):
            def thunk():
                env = gym.wrappers.RecordEpisodeStatistics(gym.make("CartPole-v1"))
                env.seed(seed)
                return env
            return thunk
        def store(infos):
            print([info.get("TimeLimit" + ".truncated", False) for info in infos])
        envs = gym.vector.SyncVectorEnv([make_env(3 + n) for n in range(2)])
        obs = envs.reset()
        for turn in range(30):
            obs, rewards, dones, infos = envs.step(np.array([0, turn % 2]))
            store(infos)
            for info in infos:
                if "episode" in info:
                    print(info["episode"]["r"], info["episode"]["l"])
    """,
    "a subclass of a built-in env": """
        import gym
        from gym.envs.classic_control import MountainCarEnv
        class Steep(MountainCarEnv):
            def reset(self):
                self.gravity = 0.003
                return super().reset()
            def step(self, action):
                obs, reward, done, info = super().step(action)
                return obs, reward + float(obs[0]), done, info
        env = Steep()
        env.seed(4)
        print(env.reset(), env.step(2)[1])
    """,
    "a space of no bits": """
        import gym
        class Mute(gym.Env):
            def __init__(self, bits):
                self.observation_space = gym.spaces.MultiBinary(bits)
            def reset(self):
                return self.observation_space.sample()
        print(Mute(0).reset(), Mute(3).reset())
    """,
}


@pytest.mark.parametrize("name", SETTLED_BY_A_RUN)
def test_a_program_moves_to_plain_gymnasium(name, write, migrate, process, tmp_path):
    write(SETTLED_BY_A_RUN[name])
    done = migrate("--to", "gymnasium", gym="0.21")
    assert (done.returncode, "by hand" in done.stdout) == (0, False), done.stdout
    assert process(sys.executable, "-c", WITHOUT_US).stdout
    assert not re.search(
        r"np_random = gym|if \w+ == 0 else None", (tmp_path / "main.py").read_text()
    )


def test_the_same_numbers_need_no_stand_in_and_give_no_warning(write, migrate, process, command):
    write("""
        import gym
        env = gym.make("CartPole-v1").unwrapped
        env.seed(0)
        env.action_space.seed(0)
        print(f"{env.reset()[0]:.6f}", [env.action_space.sample() for _ in range(4)])
        for turn in range(9):
            env.step(turn % 2)
    """)
    before = command("run", "--gym", "0.21", "main.py").stdout
    assert migrate(gym="0.21").returncode == 0
    done = process(sys.executable, "main.py")
    assert (done.stdout, done.stderr) == (before, "")
    assert command("check", ".").stdout == ""


def test_numpy_1s_arithmetic_is_kept_or_its_loss_is_named(write, migrate, tmp_path):
    write(f"{PLAIN}print(repr(float(obs[0] * 0.1)))\n")
    done = migrate()
    assert (done.returncode, "relies on NumPy 1's arithmetic at main.py:6" in done.stdout) == (
        1,
        True,
    )
    done = migrate("--to", "gymnasium")
    assert (done.returncode, "gave other results at main.py:6" in done.stdout) == (0, True)
