"""Recording vector, parallel and AEC envs. Each frame carries the number of its reset or step."""

import pickle
from functools import partial
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from filming import NewCounter, always, decode, number_on, numbered, numbers_in
from pettingzoo import AECEnv, ParallelEnv
from pettingzoo.utils.conversions import aec_to_parallel, parallel_to_aec
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

import compat
from compat.config import using_gym
from compat.vector import DummyVecEnv, DummyVectorEnv, SubprocVecEnv
from compat.vector.sync_vector_env import SyncVectorEnv

HAS_MODES = hasattr(gymnasium.vector, "AutoresetMode")
needs_modes = pytest.mark.skipif(not HAS_MODES, reason="Gymnasium 1.1 brought autoreset modes")
COUNTERS = [partial(NewCounter, 2), partial(NewCounter, 3)]
# Where each counter's episodes begin and end. A reset shows a number too.
EPISODES = [[0, 1, 2], [0, 1, 2, 3], [3, 4, 5], [4, 5, 6, 7]]


def standin():
    with using_gym("0.21"):
        return SyncVectorEnv([partial(compat.downgrade, make()) for make in COUNTERS])


def gymnasiums(mode):
    if not HAS_MODES:
        pytest.skip("Gymnasium 1.1 brought autoreset modes")
    return gymnasium.vector.SyncVectorEnv(COUNTERS, autoreset_mode=mode)


VECTORS = {
    "installed": lambda: gymnasium.vector.SyncVectorEnv(COUNTERS),
    "same step": partial(gymnasiums, "SameStep"),
    "downgraded": lambda: compat.downgrade(gymnasium.vector.SyncVectorEnv(COUNTERS)),
    "stand-in": standin,
    "baselines": lambda: DummyVecEnv(COUNTERS),
}


def numbers(episodes):
    return [[number_on(frame) for frame in frames] for frames in episodes]


def on_tiles(frame):
    return [number_on(tile) for tile in np.split(frame, 2)]


def run(envs, steps):
    envs.reset()
    return [envs.step(np.zeros(2, int)) for _ in range(steps)]


def zeros(observations):
    return np.zeros(2, int)


@pytest.mark.parametrize("make", VECTORS.values(), ids=VECTORS)
class TestVectorEnvs:
    def test_each_envs_episodes_are_whole(self, make):
        envs = compat.EpisodeFrames(bare := make(), tiled=False)
        assert isinstance(envs, type(bare))
        np.testing.assert_equal(*([step[:-1] for step in run(one, 7)] for one in (envs, make())))
        assert numbers(envs.episodes)[:4] == EPISODES

    def test_videos_follow_the_first_env_and_statistics_all(self, make, tmp_path):
        envs = compat.record(make(), tmp_path, episode_trigger=lambda n: n < 2)
        run(envs, 7)
        envs.close()
        results = compat.load_results(tmp_path)
        assert results["episode_lengths"][:3] == [2, 3, 2]
        assert results["episode_lengths"].count(3) == 2
        assert results["episode_rewards"] == pytest.approx(
            np.array(results["episode_lengths"]) / 10
        )
        first, second = ([on_tiles(f) for f in decode(path)] for path, _ in results["videos"])
        assert first == [[0, 0], [1, 1], [2, 2]]
        assert [tiles[0] for tiles in second] == [3, 4, 5]

    def test_evaluate(self, make):
        seen = []
        result = compat.evaluate(zeros, make(), 4, frames=True, tiled=False, callbacks=seen.append)
        assert result.lengths == [2, 3, 2, 3]
        assert numbers(result.frames) == EPISODES
        assert all(record.observation == number_on(record.frame) for record in seen)
        assert sorted((r.episode, r.step) for r in seen if r.terminated) == [
            (number, length - 1) for number, length in enumerate(result.lengths)
        ]


def test_evaluate_resets_envs_that_do_not_reset_themselves(tmp_path):
    result = compat.evaluate(zeros, gymnasiums("Disabled"), 3, folder=tmp_path, tiled=False)
    assert [numbers_in(path) for path in result.paths] == EPISODES[:3]


def test_record_video_leaves_no_video_of_an_episode_with_no_steps(tmp_path):
    envs = compat.RecordVideo(standin(), tmp_path, always)
    run(envs, 4)
    envs.close()
    videos = [
        [on_tiles(frame) for frame in decode(path)] for path in sorted(tmp_path.glob("*.mp4"))
    ]
    assert videos == [[[0, 0], [1, 1], [2, 2]], [[3, 2], [4, 3], [5, 5]]]


def test_evaluate_through_a_recorder(tmp_path):
    envs = compat.record(DummyVecEnv(COUNTERS), tmp_path)
    result = compat.evaluate(zeros, envs, 2, frames=True, seed=1)
    envs.close()
    assert [on_tiles(frame) for frame in result.frames[1]] == [[0, 0], [1, 1], [2, 2], [4, 3]]
    assert compat.load_results(tmp_path)["episode_lengths"] == result.lengths == [2, 3]


def test_steps_in_two_halves():
    envs = compat.EpisodeFrames(DummyVecEnv(COUNTERS), tiled=False)
    envs.reset()
    for _ in range(6):
        envs.step_async([0, 0])
        envs.step_wait()
    assert numbers(envs.episodes)[:4] == EPISODES


@needs_modes
def test_workers_that_reset_in_the_next_step_lose_no_frame():
    makers = [partial(make, render_mode="rgb_array") for make in COUNTERS]
    frames = compat.EpisodeFrames(gymnasium.vector.AsyncVectorEnv(makers), tiled=False)
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(frames)
    run(envs, 7)
    envs.close()
    assert numbers(frames.episodes)[:4] == EPISODES
    assert list(envs.length_queue) == [2, 3, 2, 3]


def test_our_workers_keep_the_frame_before_their_reset():
    with SubprocVecEnv(COUNTERS) as workers:
        envs = compat.EpisodeFrames(workers, tiled=False)
        run(envs, 6)
    assert numbers(envs.episodes)[:4] == EPISODES


@needs_modes
def test_a_last_frame_out_of_reach_is_left_out_with_a_warning(warned):
    makers = [partial(make, render_mode="rgb_array") for make in COUNTERS]
    workers = gymnasium.vector.AsyncVectorEnv(makers, autoreset_mode="SameStep")
    envs = compat.EpisodeFrames(workers, tiled=False)
    run(envs, 6)
    envs.close()
    assert numbers(envs.episodes)[:4] == [frames[:-1] for frames in EPISODES]
    assert "record each env within the function" in str(warned.only("GYM906").message)


def test_workers_with_no_mode_are_refused():
    workers = gymnasium.vector.AsyncVectorEnv(COUNTERS)
    with pytest.raises(compat.CompatError, match="Make each with render_mode='rgb_array'"):
        compat.EpisodeFrames(workers)
    workers.close()


class Relay(ParallelEnv):
    """Agent "a" leaves after one step, and "b" and "c" after three. Each is paid its action."""

    metadata = {"render_modes": ["rgb_array"], "name": "relay", "is_parallelizable": True}
    possible_agents = ["a", "b", "c"]
    render_mode = None
    actions = gymnasium.spaces.Discrete(9)
    observations = gymnasium.spaces.Box(0, 9, (1,), np.float32)

    def observation_space(self, agent):
        return self.observations

    def action_space(self, agent):
        return self.actions

    def reset(self, seed=None, options=None):
        self.agents, self.steps = list(self.possible_agents), 0
        return self._seen(), {agent: {} for agent in self.agents}

    def step(self, actions):
        self.steps += 1
        acting, seen = self.agents, self._seen()
        left = {agent: agent == "a" for agent in acting}
        late = dict.fromkeys(acting, self.steps == 3)
        self.agents = [agent for agent in acting if not (left[agent] or late[agent])]
        rewards = {agent: int(actions[agent]) for agent in acting}
        return seen, rewards, left, late, {agent: {} for agent in acting}

    def render(self):
        return numbered(self.steps) if self.render_mode == "rgb_array" else None

    def close(self):
        pass

    def _seen(self):
        return {agent: np.float32([self.steps + 1]) for agent in self.agents}


MOVES = {"a": 1, "b": 2, "c": 4}
RETURNS, LENGTHS = {"a": 1, "b": 6, "c": 12}, {"a": 1, "b": 3, "c": 3}
POLICIES = {agent: (lambda observation, move=move: move) for agent, move in MOVES.items()}
ERAS = ["1.11", "1.18", "1.22", None]


def of_era(env, era):
    return env if era is None else compat.downgrade(env, pettingzoo=era)


def play_in_parallel(env):
    env.reset()
    while env.agents:
        env.step({agent: MOVES[agent] for agent in env.agents})
    return env


def play_in_turns(env):
    env.reset()
    for agent in env.agent_iter():
        env.step(None if any(env.last()[2:-1]) else MOVES[agent])
    return env


@pytest.mark.parametrize("era", ERAS)
def test_a_parallel_env(era, tmp_path):
    env = play_in_parallel(play_in_parallel(compat.record(of_era(Relay(), era), tmp_path)))
    before_closing = compat.load_results(tmp_path)
    env.close()
    next(tmp_path.glob("*.jsonl")).unlink()
    for results in (before_closing, compat.load_results(tmp_path)):
        assert (results["episode_rewards"], results["episode_lengths"]) == ([19, 19], [3, 3])
        assert (results["agent_rewards"], results["agent_lengths"]) == (
            [RETURNS] * 2,
            [LENGTHS] * 2,
        )
        assert [numbers_in(path) for path, _ in results["videos"]] == [[0, 1, 2, 3]] * 2


@pytest.mark.parametrize("era", ERAS)
@pytest.mark.parametrize(
    ("frame_per", "expected"), [("turn", [0, 0, 0, 1, 1, 2, 2, 3]), ("cycle", [0, 1, 2, 3])]
)
def test_an_aec_env(era, frame_per, expected, tmp_path):
    env = compat.record(of_era(parallel_to_aec(Relay()), era), tmp_path, frame_per=frame_per)
    play_in_turns(env).close()
    results = compat.load_results(tmp_path)
    assert (results["agent_rewards"], results["agent_lengths"]) == ([RETURNS], [LENGTHS])
    assert results["episode_lengths"] == [7]
    assert numbers_in(results["videos"][0][0]) == expected


@pytest.mark.parametrize("era", ["1.11", None])
@pytest.mark.parametrize("make", [Relay, lambda: parallel_to_aec(Relay())])
def test_evaluate_with_agents(make, era):
    seen = []
    env = of_era(make(), era)
    result = compat.evaluate(
        POLICIES, env, 2, frames=True, frame_per="cycle", callbacks=seen.append
    )
    assert (result.agent_returns, result.agent_lengths) == ([RETURNS] * 2, [LENGTHS] * 2)
    assert numbers(result.frames) == [[0, 1, 2, 3]] * 2
    assert [record.episode for record in seen if record.truncated] == [0, 1]
    assert seen[0].action["a"] == 1
    assert "a" in seen[0].observation


@pytest.mark.filterwarnings("ignore", "error:GYM9")
def test_pettingzoo_accepts_the_recorders():
    from pettingzoo.test import api_test, parallel_api_test  # Importing it warns.

    in_turns, parallel = map(compat.EpisodeFrames, (parallel_to_aec(Relay()), Relay()))
    assert isinstance(in_turns, AECEnv)
    api_test(OrderEnforcingWrapper(in_turns), 10)
    api_test(in_turns, 10)
    parallel_api_test(parallel, 10)
    assert [0, 1, 2, 3] in numbers(parallel.episodes)


def test_pettingzoos_conversions_do_not_take_a_recorder_off():
    env = compat.EpisodeFrames(parallel_to_aec(Relay()), frame_per="cycle")
    play_in_parallel(aec_to_parallel(env))
    assert numbers(env.episodes) == [[0, 1, 2, 3]]


def test_a_game_that_is_over_at_its_reset_still_ends():
    env = parallel_to_aec(Relay())
    reset = env.env.reset

    def reset_and_finish(**arguments):
        reset(**arguments)
        env.env.terminations = dict.fromkeys(env.env.agents, True)

    env.env.reset = reset_and_finish
    assert compat.evaluate(POLICIES, env, 2).returns == [0, 0]


def test_agents_within_a_vec_env(tmp_path):
    envs = compat.record(DummyVecEnv([Relay] * 2), tmp_path, episode_trigger=False)
    envs.reset()
    for _ in range(3):
        envs.step([MOVES] * 2)
    envs.close()
    assert compat.load_results(tmp_path)["agent_rewards"] == [RETURNS] * 2


def test_copies_keep_their_kind():
    env = pickle.loads(pickle.dumps(compat.EpisodeFrames(Relay())))
    assert isinstance(env, ParallelEnv)
    assert numbers(play_in_parallel(env).episodes) == [[0, 1, 2, 3]]
    envs = pickle.loads(pickle.dumps(compat.EpisodeFrames(DummyVecEnv(COUNTERS), tiled=False)))
    assert isinstance(envs, DummyVecEnv)
    run(envs, 6)
    assert numbers(envs.episodes)[:4] == EPISODES


@pytest.mark.parametrize("settings", [{"gym": "0.26"}, {"modern": ["render"]}])
def test_a_downgraded_env_whose_render_takes_no_mode(settings):
    env = compat.downgrade(NewCounter(2), **settings)
    assert numbers(compat.evaluate(lambda _: 0, env, 1, frames=True).frames) == EPISODES[:1]


def test_an_env_whose_renderer_is_fixed_in_its_first_mode():
    class Fixed(NewCounter):
        renderer, shown_to_humans = None, 0

        def step(self, action):
            self.render()
            return super().step(action)

        def render(self):
            self.renderer = self.renderer or SimpleNamespace(mode=self.render_mode)
            self.shown_to_humans += self.renderer.mode == "human"
            return self.draw(self.renderer.mode)

    env = Fixed(2, render_mode="human")
    assert numbers(compat.evaluate(lambda _: 0, env, 1, frames=True).frames) == EPISODES[:1]
    assert (env.shown_to_humans, env.renderer.mode) == (2, "human")


def test_a_write_reaches_the_env():
    envs = compat.EpisodeFrames(bare := DummyVecEnv(COUNTERS))
    envs.viewer = viewer = object()
    assert bare.viewer is viewer


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: compat.EpisodeFrames(Relay(), frame_per="move"), 'Give "turn" or "cycle"'),
        (lambda: compat.evaluate({"a": zeros}, Relay()), "no policy for the agent 'b'"),
        (lambda: compat.evaluate(POLICIES, NewCounter()), "dict is not a policy"),
        (lambda: compat.EpisodeFrames(DummyVectorEnv(COUNTERS)), "leaves resetting to its caller"),
        (lambda: compat.Monitor(Relay(), "unused"), r"Use compat\.record"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(compat.CompatError, match=message):
        call()
