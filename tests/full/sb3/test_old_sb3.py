"""stable-baselines3 1.8: itself on the stand-in, and its files today. Real gym is the oracle."""

import importlib.util
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

SCRIPT = Path(__file__).with_name("train_2023.py")


def train(old):
    (old.folder / "out").mkdir()
    assert old.run(old.python, SCRIPT, cwd=old.folder / "out").stdout == "1.8.0 0.21.0\n"
    return old.folder / "out"


def saved(folder, name):
    with np.load(folder / f"{name}.npz") as file:
        return dict(file)


@pytest.fixture(scope="module")
def on_real_gym(environment):
    old = environment("real-gym", layered=True)
    old.install("pip==23.0.1", "setuptools==65.5.0", "wheel==0.38.4")  # gym builds with no others.
    pins = ["gym==0.21.0", "stable-baselines3==1.8.0", "numpy==1.23.5", "cloudpickle==2.2.1"]
    pins += ["pandas==1.5.3", "matplotlib==3.7.5", "contourpy==1.1.1"]
    old.run(old.python, "-m", "pip", "install", "-q", "--no-build-isolation", "--no-compile", *pins)
    return train(old)


@pytest.fixture
def today(on_real_gym, python, tmp_path):
    """Run a script on today's packages, beside the old files."""
    assert importlib.util.find_spec("gym") is None
    shutil.copytree(on_real_gym, tmp_path, dirs_exist_ok=True)
    return python


def test_1_8_over_the_wheel_trains_to_the_same_weights(on_real_gym, environment):
    old = environment("stand-in", layered=True)
    old.run(Path(sys.executable).with_name("gym-compat"), "wheel", "0.21.0", "-o", "wheels")
    old.install(*old.folder.glob("wheels/*.whl"), "stable-baselines3==1.8.0")
    assert list(old.folder.glob("lib/*/site-packages/gym/gym-compat-stand-in"))
    trained = train(old)
    for name in ("ppo", "dqn", "sac"):
        ours, real = (saved(folder, name)["weights"] for folder in (trained, on_real_gym))
        assert np.array_equal(ours, real), name


def test_the_recipe_resumes_a_model(today, recipe):
    today(recipe("resume.py"))
    today("""
        import numpy as np
        from stable_baselines3 import PPO

        model, old = PPO.load("resumed.zip"), np.load("ppo.npz")
        assert model.num_timesteps == old["steps"] + 512
        assert 0 < np.abs(model.policy.parameters_to_vector() - old["weights"]).max() < 0.1
    """)


def test_the_recipe_converts_a_model_for_plain_gymnasium(today, recipe):
    today(recipe("convert.py"))
    today("""
        import sys
        import numpy as np
        from stable_baselines3 import PPO

        model, old = PPO.load("converted.zip"), np.load("ppo.npz")
        actions, _ = model.predict(old["observations"], deterministic=True)
        assert np.array_equal(actions, old["actions"])
        assert not {"gym", "compat", "gymcompat"} & set(sys.modules)
    """)


def test_each_kind_of_file_predicts_as_it_did_and_trains_on(today):
    today("""
        import numpy as np
        from stable_baselines3 import DQN, PPO, SAC
        from stable_baselines3.common.env_util import make_vec_env
        from stable_baselines3.common.vec_env import VecNormalize

        import compat

        compat.install("0.21")
        envs = make_vec_env(lambda: compat.make("Pendulum-v1"))
        pendulum = VecNormalize.load("normalize.pkl", envs)
        normalized = pendulum.normalize_obs(np.load("raw.npy"))
        assert np.array_equal(normalized, np.load("sac.npz")["observations"])
        for name, kind, env in [
            ("ppo", PPO, compat.make("CartPole-v1")),
            ("dqn", DQN, compat.make("FrozenLake-v1")),
            ("sac", SAC, pendulum),
        ]:
            model, old = kind.load(name, env=env), np.load(f"{name}.npz")
            assert len(np.unique(old["actions"])) > 1
            actions, _ = model.predict(old["observations"], deterministic=True)
            assert np.array_equal(actions, old["actions"])
            if kind is DQN:
                model.load_replay_buffer("buffer.pkl")
                assert model.replay_buffer.size() == old["steps"]
            model.learn(8, reset_num_timesteps=False)
            assert not np.array_equal(model.policy.parameters_to_vector(), old["weights"])
    """)
