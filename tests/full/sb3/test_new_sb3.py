"""Today's stable-baselines3 on a published env from gym's day."""

import numpy as np
import pytest
from stable_baselines3 import PPO

pytestmark = pytest.mark.filterwarnings("ignore")


def test_ppo_trains_in_subprocesses_as_in_one_process(python, recipe, tmp_path):
    def trained(source):
        python(source)
        return PPO.load(tmp_path / "model.zip", device="cpu")

    spread = trained(recipe("train.py"))
    alone = trained(recipe("train.py").replace("SubprocVecEnv", "DummyVecEnv"))
    weights = spread.policy.parameters_to_vector()
    assert np.array_equal(weights, alone.policy.parameters_to_vector())
    assert spread.num_timesteps == 1024
    assert spread._n_updates == 20
