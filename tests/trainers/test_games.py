"""Real PettingZoo games. The reference is the same game, played bare."""

from pathlib import Path

import ale_py
import numpy as np
import pettingzoo
import pytest
from filming import decode
from mpe2 import simple_spread_v4

import compat
from compat.vector import SubprocVecEnv, SubprocVectorEnv, tile_images

ACTIONS = {"first_0": 1, "second_0": 4}


def pong(**settings):
    roms = Path(ale_py.__file__).parent
    return pettingzoo.make("parallel", "atari/pong-v3", auto_rom_install_path=roms, **settings)


def closest(frame, candidates):
    """Say which of the candidates a decoded frame is."""
    small = frame[::4, ::4].astype(int)
    return int(np.argmin([np.abs(small - other[::4, ::4]).mean() for other in candidates]))


def test_the_tictactoe_example(example, tmp_path):
    example("record_tictactoe.py")
    env = pettingzoo.make("aec", "classic/tictactoe-v3", render_mode="rgb_array")
    env.reset()
    boards = [env.render()]
    while not any(env.terminations.values()):
        env.step(env.last()[0]["action_mask"].argmax())
        boards.append(env.render())
    results = compat.load_results(tmp_path / "tictactoe")
    assert results["agent_rewards"] == [env.rewards]
    ((video, _),) = results["videos"]
    assert [closest(frame, boards) for frame in decode(video)] == list(range(len(boards)))
    gif = decode(tmp_path / "tictactoe" / "game.gif")
    assert [closest(frame, boards) for frame in gif] == list(range(1, len(boards)))


def test_the_pong_example(example, tmp_path, capsys):
    example("pong_vector.py")
    env, totals = pong(), dict.fromkeys(ACTIONS, 0)
    env.reset(seed=1)
    while env.agents:
        for agent, reward in env.step(ACTIONS)[1].items():
            totals[agent] += int(reward)
    assert env.unwrapped.ale.game_over()  # So the last step had a reward to lose.
    assert capsys.readouterr().out == f"{totals}\n"
    for name in ("SubprocVecEnv", "SubprocVectorEnv"):
        frames = decode(tmp_path / f"{name}.mp4")
        assert (len(frames), frames[0].shape) == (75, (420, 160, 3))


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
@pytest.mark.parametrize("kind", [SubprocVecEnv, SubprocVectorEnv])
def test_pong_in_workers_is_pong(kind, start_method):
    seeds, roms = [3, 8], Path(ale_py.__file__).parent
    bare = [pong(max_cycles=90, render_mode="rgb_array") for _ in seeds]
    first = [env.reset(seed=seed)[0] for env, seed in zip(bare, seeds)]

    def make():
        return pettingzoo.make(
            "parallel", "atari/pong-v3", auto_rom_install_path=roms, max_cycles=90
        )

    generator = np.random.default_rng(0)
    with kind([make] * 2, start_method=start_method) as envs:
        envs.seed(seeds)
        np.testing.assert_equal(list(envs.reset()), first)
        while bare[0].agents:
            assert np.array_equal(envs.render("rgb_array"), tile_images(e.render() for e in bare))
            actions = [dict(zip(ACTIONS, generator.integers(6, size=2))) for _ in bare]
            observations, rewards, dones, infos = envs.step(actions)
            for index, env in enumerate(bare):
                seen, paid, terminated, truncated, _ = env.step(actions[index])
                last = infos[index].get("terminal_observation", observations[index])
                np.testing.assert_equal(last, seen)
                assert rewards[index] == paid
                assert dones[index] == {a: terminated[a] or truncated[a] for a in ACTIONS}
        if kind is SubprocVectorEnv:
            assert envs.agents == [[], []]
            observations = envs.reset([0, 1])
        np.testing.assert_equal(list(observations), [env.reset()[0] for env in bare])
    assert not any(process.is_alive() for process in envs.processes)


def test_a_frame_for_each_turn_or_cycle():
    def frames(frame_per):
        env = simple_spread_v4.env(max_cycles=5)
        return compat.evaluate(lambda _: 1, env, 1, frames=True, frame_per=frame_per, seed=0)

    env = simple_spread_v4.parallel_env(max_cycles=5, render_mode="rgb_array")
    env.reset(seed=0)
    expected, totals = [env.render()], dict.fromkeys(env.agents, 0.0)
    while env.agents:
        for agent, reward in env.step(dict.fromkeys(env.agents, 1))[1].items():
            totals[agent] += reward
        expected.append(env.render())
    by_turn, by_cycle = frames("turn"), frames("cycle")
    assert np.array_equal(by_cycle.frames[0], expected)
    assert np.array_equal(by_turn.frames[0][::3], expected)
    assert by_turn.agent_returns == [pytest.approx(totals)]


def test_a_recorded_game_passes_pettingzoos_test(tmp_path):
    from pettingzoo.test import api_test  # Importing it warns.

    env = compat.record(simple_spread_v4.env(max_cycles=2), tmp_path, frame_per="cycle")
    api_test(env, 3)
    env.close()
    assert 6 in compat.load_results(tmp_path)["episode_lengths"]
