"""New environments outside the checkout, made with pip as a user would."""

import json
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from filming import decode

ROOT = Path(__file__).parents[3]
OLD_SCRIPT = """\
import gym

env = gym.make("CartPole-v0")
env.seed(0)
observation = env.reset()
observation, reward, done, info = env.step(0)
"""


@pytest.fixture(scope="module")
def bare(environment):
    """From a wheel, with no extras."""
    new = environment("bare")
    new.run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", "dist", ROOT)
    return new.install(*new.folder.glob("dist/*.whl"))


@pytest.fixture(scope="module")
def from_git(environment):
    """From the commit that is checked out, with one extra."""
    return environment("from-git").install(f"gym-compat[video] @ git+{ROOT.as_uri()}")


@pytest.fixture
def run_bare(bare, tmp_path):
    def run(source):
        (tmp_path / "script.py").write_text(textwrap.dedent(source))
        return bare.run(bare.python, "script.py", cwd=tmp_path)

    return run


def main_job(new, folder):
    for name in ("train_2019.py", "requirements.txt"):
        shutil.copy(ROOT / "examples" / name, folder)
    # The example ends by printing its video's name, and only an extra can write one.
    done = subprocess.run(
        [new.command, "run", "train_2019.py"], cwd=folder, capture_output=True, text=True
    )
    assert "standing in for gym 0.15.7" in done.stderr
    assert done.stdout.startswith("Reward: 200.0\nLast frame: (400, 600, 3)"), done.stderr
    (stats,) = folder.glob("results/*.stats.json")
    assert json.loads(stats.read_text())["episode_rewards"] == [200]
    return done


def test_from_git_the_main_job_leaves_a_video(from_git, tmp_path):
    assert main_job(from_git, tmp_path).returncode == 0
    (video,) = tmp_path.glob("results/*.mp4")
    assert len(decode(video)) == 201


def test_from_the_wheel_the_main_job_runs_and_names_the_extra_for_video(bare, tmp_path):
    assert "gym-compat[video]" in main_job(bare, tmp_path).stderr


def test_every_public_name_loads_with_no_extras(run_bare):
    run_bare("""
        import importlib.util, sys
        import compat, gymcompat

        for absent in ("av", "pygame", "matplotlib", "pettingzoo", "gym", "pytest"):
            assert importlib.util.find_spec(absent) is None
        assert compat.__file__.startswith(sys.prefix)
        assert all(getattr(compat, name) is getattr(gymcompat, name) for name in compat.__all__)
    """)


def test_what_needs_no_extra_works(run_bare, tmp_path):
    run_bare("""
        import pickle
        import gymnasium
        import compat

        def make():
            return compat.make("CartPole-v1", gym="0.17")

        compat.testing.assert_same_episodes(make(), pickle.loads(pickle.dumps(make())))
        old = compat.downgrade(gymnasium.make("CartPole-v1"))
        assert (old.reset().shape, len(old.step(0))) == ((4,), 4)
        compat.evaluate(lambda obs: 0, make(), 1, folder="pictures", format="png")
        with compat.record(compat.make("Taxi-v3"), "text") as env:
            returns = compat.evaluate(lambda obs: 0, env, 2).returns
        assert compat.load_results("text")["episode_rewards"] == returns
        envs = compat.vector.SubprocVecEnv([make, make])
        envs.reset()
        assert envs.step([0, 1])[0].shape == (2, 4)
        envs.close()

        compat.install("0.21")
        import gym

        assert len(gym.wrappers.FrameStack(gym.make("Pendulum-v1"), 2).reset()) == 2
    """)
    assert list(tmp_path.glob("pictures/*/*.png"))


@pytest.mark.parametrize(
    ("call", "extra"),
    [
        ("compat.VideoWriter('a.mp4')", "video"),
        ("compat.make('CartPole-v1', gym='0.26', render_mode='rgb_array')", "render"),
        ("compat.plot_results('.')", "plot"),
    ],
)
def test_a_missing_extra_is_named(call, extra, run_bare):
    done = run_bare(f"""
        import compat

        try:
            env = {call}
            env.reset(), env.render()
        except compat.CompatError as error:
            print(error)
    """)
    assert f"gym-compat[{extra}]" in done.stdout


def test_the_commands_work_with_no_extras(bare, tmp_path):
    def command(*arguments):
        return bare.run(bare.command, *arguments, cwd=tmp_path).stdout

    (tmp_path / "old.py").write_text(OLD_SCRIPT)
    assert len(re.findall("missing: pip install", command("doctor"))) == 9
    assert "GYM101" in command("explain", "GYM101")
    command("run", "--report", "uses.json", "old.py")
    assert "old.py" in command("report", "uses.json")
    command("fix", "old.py")
    command("check", "old.py")
    bare.run(bare.python, "old.py", cwd=tmp_path)
    command("wheel", "0.21", "-o", "wheels")
    assert list(tmp_path.glob("wheels/gym-0.21.0+compat-*.whl"))


PLAY = """
import atari_py, gym, mujoco_py
for id in ("Pong-v0", "LunarLander-v2", "HalfCheetah-v2"):
    env = gym.make(id)
    env.reset()
    print(env.step(env.action_space.sample())[0].shape)
"""


def test_deps_installs_the_simulators_for_plain_python(environment, tmp_path):
    new = environment("deps").install(f"{Path(__file__).parents[3]}[deps]")
    requirements = "gym[atari,box2d]==0.17.3", "atari-py", "mujoco-py", "numpy==1.18.5"
    (tmp_path / "requirements.txt").write_text("\n".join(requirements))
    new.run(new.command, "deps", cwd=tmp_path)
    assert new.run(new.python, "-c", PLAY).stdout == "(210, 160, 3)\n(8,)\n(17,)\n"
