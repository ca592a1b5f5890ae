"""What subclasses and module constants can change in the Box2D envs."""

INSTALLED = "import compat\ncompat.install('0.17')\nimport gym, numpy as np\n"


def test_a_constant_reaches_our_env_and_not_gymnasiums(python):
    python(
        INSTALLED
        + """
import gymnasium.envs.box2d.lunar_lander as todays
from gym.envs.box2d import lunar_lander

def speed():
    env = gym.make("LunarLander-v2")
    env.seed(0), env.reset()
    return env.step(2)[0][3]

usual = speed()
lunar_lander.MAIN_ENGINE_POWER *= 10
assert speed() > usual + 0.1
assert todays.MAIN_ENGINE_POWER == 13
"""
    )


def test_a_subclass_sees_the_step_within_reset_and_may_have_its_own_constructor(python):
    python(
        INSTALLED
        + """
import copy
from gym.envs.box2d import BipedalWalker

class Flat(BipedalWalker):
    def __init__(self, height):
        self.calls = []
        super().__init__()
        gym.utils.EzPickle.__init__(self, height)

    def _generate_terrain(self, hardcore):
        self.calls.append("terrain")
        super()._generate_terrain(hardcore)

    def step(self, action):
        self.calls.append("step")
        return super().step(action)

assert copy.deepcopy(Flat(3)).calls == Flat(3).calls == ["terrain", "step"]
"""
    )


def test_the_heuristic_pilot_lands(python):
    python(
        INSTALLED
        + """
from gym.envs.box2d.lunar_lander import demo_heuristic_lander
assert demo_heuristic_lander(gym.make("LunarLander-v2"), seed=1) > 200
"""
    )
