"""SuperSuit's vector envs, which have a row for each agent."""

import gymnasium
import numpy as np
import pytest
import supersuit
from filming import decode
from magent2.environments import tiger_deer_v4
from mpe2 import simple_spread_v4
from stable_baselines3.common.vec_env import VecMonitor

import compat
from compat.vector import tile_images


def spread(copies=2, cpus=0, base_class="gymnasium", **settings):
    env = simple_spread_v4.parallel_env(max_cycles=3, **settings)
    rows = supersuit.pettingzoo_env_to_vec_env_v1(env)
    return supersuit.concat_vec_envs_v1(rows, copies, cpus, base_class)


def played_bare(seed):
    """Give an episode's frames, each agent's return, and the last observations."""
    env = simple_spread_v4.parallel_env(max_cycles=3, render_mode="rgb_array")
    env.reset(seed=seed)
    frames, totals = [env.render()], dict.fromkeys(env.agents, 0.0)
    while env.agents:
        last, rewards, *_ = env.step(dict.fromkeys(env.agents, 1))
        totals = {agent: total + rewards[agent] for agent, total in totals.items()}
        frames.append(env.render())
    return frames, totals, list(last.values())


def ones(observations):
    return np.ones(len(observations), int)


@pytest.mark.parametrize(
    "make", [spread, lambda: VecMonitor(spread(base_class="stable_baselines3"))]
)
def test_a_tile_for_each_game_and_a_return_for_each_agent(make):
    result = compat.evaluate(ones, make(), 2, frames=True, seed=5)
    (first, returns, _), (second, more, _) = played_bare(5), played_bare(6)
    assert np.array_equal(result.frames[0], list(map(tile_images, zip(first, second))))
    assert result.agent_returns == [pytest.approx(returns), pytest.approx(more)]


@pytest.mark.parametrize("cpus", [0, 2])
def test_upgraded(cpus):
    envs = compat.upgrade(spread(cpus=cpus))
    assert envs.action_space == gymnasium.spaces.MultiDiscrete([5] * 6)
    assert envs.metadata["autoreset_mode"] is gymnasium.vector.AutoresetMode.SAME_STEP
    assert envs.reset(seed=5)[0] in envs.observation_space
    *_, truncated, infos = [envs.step(np.ones(6, int)) for _ in range(3)][-1]
    envs.close()
    assert truncated.dtype == bool
    assert truncated.all()
    np.testing.assert_equal(list(infos["final_obs"]), played_bare(5)[2] + played_bare(6)[2])


def test_games_in_workers_need_their_mode():
    envs = compat.EpisodeFrames(spread(cpus=2))
    with pytest.raises(compat.CompatError, match="Make each with render_mode='rgb_array'"):
        envs.reset()
    envs.close()


def test_magent_made_for_a_window_is_filmed_too():
    def frames(mode):
        env = tiger_deer_v4.parallel_env(map_size=20, max_cycles=2, render_mode=mode)
        return compat.evaluate(lambda _: 1, env, 1, frames=True, seed=0).frames

    assert np.array_equal(frames("human"), frames("rgb_array"))


def test_magent_is_filmed_while_it_is_watched(tmp_path):
    env = tiger_deer_v4.parallel_env(map_size=20, max_cycles=4)
    env = supersuit.pad_observations_v0(env)
    env = supersuit.pettingzoo_env_to_vec_env_v1(supersuit.pad_action_space_v0(env))
    envs = compat.downgrade(supersuit.concat_vec_envs_v1(env, 1, num_cpus=4), "0.23")
    envs.reset(seed=1)
    envs = compat.RecordVideo(envs, tmp_path)
    envs.is_vector_env = True
    envs.reset()
    envs.action_space.seed(1)
    for _ in range(8):
        *_, dones, infos = envs.step([envs.action_space.sample() for _ in range(envs.num_envs)])
        envs.render(mode="human")
    envs.close()
    assert dones.all()
    assert "terminal_observation" in infos[0]
    videos = [decode(path) for path in sorted(tmp_path.glob("*.mp4"))]
    assert [len(frames) for frames in videos] == [5, 5]
    assert np.abs(videos[0][0].astype(int) - videos[0][-1]).mean() > 1
