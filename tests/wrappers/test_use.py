"""What real gym cannot vouch for: our errors, and wrappers that outlive their active release."""

import copy
import pickle
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from toy_envs import Library, box, toy, toy_atari
from wrapper_cases import images

import compat
from compat import core, spaces
from compat import gym_errors as errors
from compat import wrappers as w
from compat.config import using_gym
from compat.spaces import utils
from compat.wrappers import AutoResetWrapper, step_conversion

LIB = Library.ours("0.21")


class Counter(core.Env):
    observation_space, action_space = spaces.Box(0, 9, (1,)), spaces.Discrete(2)

    def reset(self):
        self.count = 0
        return np.float32([0])

    def step(self, action):
        self.count += 1
        return np.float32([self.count]), 1.0, False, {}


def test_every_error_of_ours_is_a_gym_error():
    assert errors.Error is compat.CompatError


@pytest.mark.parametrize("version", ["0.10", "0.21", "0.25"])
@pytest.mark.parametrize("wrapper", [w.TimeLimit, w.OrderEnforcing])
def test_a_step_before_the_first_reset(version, wrapper):
    with using_gym(version):
        env = wrapper(Counter())
    with pytest.raises(errors.ResetNeeded, match=r"Call env.reset\(\) first") as raised:
        env.step(0)
    assert isinstance(raised.value, AssertionError)


@pytest.mark.parametrize(
    ("misuse", "remedy"),
    [
        (lambda: w.ClipAction(toy(LIB)), "needs the action_space to be a Box"),
        (lambda: w.RescaleAction(toy(LIB, actions=box(LIB))), "needs two bounds"),
        (lambda: w.RescaleAction(toy(LIB, actions=box(LIB)), 0, 1).step(2), "put ClipAction"),
        (lambda: w.FrameStack(toy(LIB, spaces.Discrete(2)), 2), "Put FlattenObservation"),
        (lambda: w.FrameStack(toy(LIB), 0), "one or more"),
        (lambda: w.FrameStack(toy(LIB), 2).step(0), "Call env.reset"),
        (lambda: w.RecordEpisodeStatistics(toy(LIB)).step(0), "Call env.reset"),
        (lambda: w.NormalizeObservation(toy(LIB, spaces.Dict())), "Put FlattenObservation"),
        (lambda: w.TimeAwareObservation(toy(LIB, images(LIB))), "Make it float32"),
        (lambda: w.AtariPreprocessing(toy_atari(LIB, "Toy-v0")), "Use a NoFrameskip id"),
        (lambda: w.AtariPreprocessing(toy_atari(LIB), frame_skip=0), "The least are"),
        (lambda: w.SkipWrapper(1)(w.SkipWrapper(1)(toy(LIB))).step(0), "only once"),
        (lambda: step_conversion.step_to_new_api((0, 1, True)), "returned 3 values"),
        (lambda: step_conversion.step_to_new_api((0, 1, [1], None), True), "dict or a list"),
        (lambda: utils.unflatten(spaces.Discrete(2), [0, 0]), "one-hot"),
        (lambda: utils.flatdim(spaces.Tuple([spaces.Sequence(box(LIB))])), "vary in size"),
        (lambda: utils.flatten(spaces.Space(), 0), r"@flatten.register\(Space\)"),
    ],
)
def test_bad_input_names_the_remedy(misuse, remedy):
    with pytest.raises(errors.Error, match=remedy):
        misuse()


@pytest.mark.parametrize(
    ("module", "use", "package"),
    [
        ("cv2", lambda: w.ResizeObservation(toy(LIB, images(LIB)), 2), "opencv-python-headless"),
        ("cv2", lambda: w.AtariPreprocessing(toy_atari(LIB)), "opencv-python-headless"),
        ("lz4.block", lambda: w.FrameStack(toy(LIB), 2, True), "lz4"),
    ],
)
def test_a_missing_dependency(module, use, package, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(errors.DependencyNotInstalled, match=f"pip install {package}") as raised:
        use().reset()
    assert isinstance(raised.value, ImportError)


def test_importing_needs_no_optional_dependency(python):
    python("""
        import sys
        sys.modules.update(cv2=None, lz4=None, pygame=None)
        import compat.wrappers
    """)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_keeps_its_release_and_its_count(duplicate):
    with using_gym("0.10"):
        env = w.FrameStack(w.TimeLimit(Counter(), None, 2), 2)
    env.reset()
    env.step(0)
    frames, _, done, info = duplicate(env).step(0)
    assert (np.array(frames).tolist(), done, info) == ([[1], [2]], True, {})


def test_a_subclass_of_time_limit_has_its_releases_arguments():
    class Limit(w.TimeLimit):
        def __init__(self, env):
            super().__init__(env, 5)

    with using_gym("0.10"):
        early = Limit(Counter())
    assert (early._max_episode_seconds, early._max_episode_steps) == (5, None)
    assert Limit(Counter())._max_episode_steps == 5


@pytest.mark.parametrize(
    ("version", "method"),
    [
        ("0.19", {"_get_observation": lambda self: np.concatenate(self.frames)}),
        ("0.21", {"observation": lambda self: np.concatenate(self.frames)}),
        ("0.24", {"observation": lambda self, observation: np.concatenate(self.frames)}),
    ],
)
def test_a_subclass_of_frame_stack_overrides_its_releases_method(version, method):
    with using_gym(version):
        env = type("Joined", (w.FrameStack,), method)(Counter(), 2)
    assert (env.reset().tolist(), env.step(0)[0].tolist()) == ([0, 0], [0, 1])


def test_lazy_frames_as_numpy_asks_for_them():
    frames = w.LazyFrames([np.eye(2).T, np.ones((2, 2))], lz4_compress=True)
    assert np.array(frames, copy=True)[:, 0].tolist() == frames[:, 0].tolist() == [[1, 0], [1, 1]]
    with pytest.raises(ValueError, match="without a copy"):
        frames.__array__(copy=False)


def test_the_state_survives_beside_pixels_in_early_releases():
    with using_gym("0.15"):
        env = w.PixelObservationWrapper(toy(Library.ours("0.15")), pixels_only=False)
    assert env.observation_space.contains(env.reset())


def test_rescale_action_hides_only_its_own_releases_names():
    with using_gym("0.17"):
        early = w.RescaleAction(toy(LIB, actions=box(LIB)), 0, 1)
    late = w.RescaleAction(toy(LIB, actions=box(LIB)), 0, 1)
    assert early.min_action == late.a == "the env's own"


def test_a_window_shows_the_last_frame():
    pygame = pytest.importorskip("pygame")
    with using_gym("0.25"):
        env = w.HumanRendering(toy(Library.ours("0.25"), mode="rgb_array"))
    env.env.render = lambda: [np.zeros((2, 4, 3), np.uint8), np.full((2, 4, 3), 9, np.uint8)]
    env.reset()
    assert pygame.surfarray.array3d(pygame.display.get_surface()).tolist() == [[[9] * 3] * 2] * 4
    env.close()
    assert not pygame.display.get_init()


def test_advice_points_at_the_users_line_and_comes_once():
    with using_gym("0.26"):
        env = w.PassiveEnvChecker(toy(Library.ours("0.26"), flag=int, five=False))
    with warnings.catch_warnings(record=True) as records:
        warnings.simplefilter("always")
        env.step(0)
        env.step(0)
    assert [(r.filename, "done of type int" in str(r.message)) for r in records] == [
        (__file__, True)
    ]


def test_a_users_space_flattens_within_containers():
    class Word(spaces.Space):
        pass

    utils.flatdim.register(Word, lambda space: 1)
    utils.flatten.register(Word, lambda space, x: np.array([len(x)]))
    space = spaces.Dict(a=Word(), b=spaces.Discrete(2))
    assert utils.flatdim(space) == 3
    assert utils.flatten(space, {"a": "four", "b": 1}).tolist() == [4, 0, 1]


def test_flattening_goes_by_the_spaces_release_or_else_the_active_one():
    with using_gym("0.19"):
        early = spaces.MultiDiscrete([2, 3])
        assert utils.flatdim(gymnasium.spaces.MultiDiscrete([2, 3])) == 2
    assert (utils.flatdim(early), utils.flatdim(spaces.MultiDiscrete([2, 3]))) == (2, 5)
    assert utils.flatten_space(early)._gym_release == early._gym_release


def test_exceptions_survive_a_trip_between_processes():
    error = pickle.loads(pickle.dumps(errors.AlreadyPendingCallError("busy", "step")))
    assert (str(error), error.name) == ("busy", "step")
    refused = errors.InvalidRequestError("no", "id", b"body", headers={"request-id": 3})
    assert (str(refused), refused.param, refused.http_body) == ("Request 3: no", "id", "body")


def test_auto_reset_works_before_the_releases_that_had_it():
    with using_gym("0.17"):
        env = AutoResetWrapper(compat.make("CartPole-v1", gym="0.17").legacy_env)
    env.reset()
    while not (step := env.step(0))[2]:
        pass
    assert abs(step[0][2]) <= 0.05 < abs(step[3]["terminal_observation"][2])
