"""One of each kind of object that users pickle, and what each does next.

tests/stored holds a pickle of them from each release that changed how they are stored. Run this
file on the oldest supported Python and NumPy to write another.
"""

import pickle
import sys

from legacy import Coin, OldEnv
from old_games import RunnersAtOnce, RunnersInTurns, Team
from same import numbers

import compat
from compat import spaces, wrappers
from compat.config import using_gym
from compat.registry import EnvRegistry


def make():
    with using_gym("0.17"):
        space = spaces.Dict(a=spaces.Box(0, 1, (2,)), b=spaces.MultiDiscrete([9, 9]), c=Coin())
        space.seed(1)
        env = wrappers.FrameStack(EnvRegistry.of(compat.config.chosen_gym()).make("CartPole-v0"), 2)
    env.seed(1)
    upgraded = compat.make("Taxi-v3", gym="0.23")
    upgraded.reset(seed=1)
    downgraded = compat.downgrade(compat.EpisodeFrames(compat.make("FrozenLake-v1", gym="0.21")))
    downgraded.seed(1)
    generator = compat.seeding.np_random(1, gym="0.23")[0]
    games = [
        compat.downgrade(RunnersAtOnce(), pettingzoo="1.11"),
        compat.downgrade(RunnersInTurns()),
    ]
    games += [compat.upgrade(Team(), agents=True), compat.vector.DummyVecEnv([OldEnv] * 2)]
    for game in (*games[:2], games[3]):
        game.seed(1)
    return space, spaces.to_gymnasium(space), env, upgraded, downgraded, generator, games


def use(space, modern_space, env, upgraded, downgraded, generator, games):
    at_once, in_turns, team, vector = games
    return numbers(
        [
            *(space.sample(), modern_space.sample(), generator.randint(99)),
            *(env.reset(), env.step(0)[:3], upgraded.step(1)[:4], upgraded.reset()[0]),
            *(downgraded.reset(), downgraded.step(1)[:3], downgraded.episodes),
            *(at_once.reset(), in_turns.reset(), in_turns.last(), team.reset(), vector.reset()),
        ]
    )


if __name__ == "__main__":
    with open(sys.argv[1], "wb") as file:
        pickle.dump(make(), file, protocol=4)
