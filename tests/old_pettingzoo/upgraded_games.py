"""Upgrade a real old release's games, and check them against themselves and today's rules.

``upgraded_games.py FOLDER``, where the folder has the old PettingZoo.
"""

import importlib
import pkgutil
import sys
import warnings

from old_games import taking_any_mask
from same import assert_same

import compat

sys.path.insert(0, sys.argv[1])


def game(family, name):
    package = importlib.import_module(f"pettingzoo.{family}")
    found = (m.name for m in pkgutil.iter_modules(package.__path__))
    newest = max(one for one in found if one.startswith(f"{name}_v"))
    return importlib.import_module(f"{package.__name__}.{newest}")


tictactoe, connect_four = game("classic", "tictactoe"), game("classic", "connect_four")
rps, spread = game("classic", "rps"), game("mpe", "simple_spread")
in_turns = [(one.env(), one.env()) for one in (tictactoe, connect_four, rps, spread)]
at_once = [(spread.parallel_env(), spread.parallel_env())]
takes_seed = "seed" in in_turns[0][0].reset.__code__.co_varnames

# From here on, `pettingzoo` is today's. The games that were made keep their old classes.
sys.path.remove(sys.argv[1])
for name in [name for name in sys.modules if name.partition(".")[0] == "pettingzoo"]:
    del sys.modules[name]
todays = importlib.import_module("pettingzoo.test")
warnings.simplefilter("ignore")


class Int8Masks(importlib.import_module("pettingzoo.utils").BaseWrapper):
    """Up to 1.11, the board games' masks were int64, and so outside their own spaces."""

    def observe(self, agent):
        seen = self.env.observe(agent)
        if isinstance(seen, dict):
            return {**seen, "action_mask": seen["action_mask"].astype("int8")}
        return seen


def begin(env, seed):
    if takes_seed:
        return env.reset(seed=seed)
    env.seed(seed)
    return env.reset()


for own, other in in_turns:
    env, turns = taking_any_mask(compat.upgrade(other)), 0
    for seed in range(3):
        begin(own, seed)
        env.reset(seed=seed)
        env.action_space(env.agent_selection).seed(seed)
        for agent, same_agent in zip(own.agent_iter(), env.agent_iter()):
            observation, reward, *flags, info = own.last()
            seen, given, terminated, truncated, told = env.last()
            assert_same([same_agent, seen, given, told], [agent, observation, reward, info])
            assert (terminated or truncated) == any(flags)
            mask = seen["action_mask"] if isinstance(seen, dict) else None
            action = None if any(flags) else env.action_space(agent).sample(mask)
            own.step(None if action is None else int(action))
            env.step(action)
            turns += 1
        assert not own.agents
        assert not env.agents
    todays.api_test(Int8Masks(env), num_cycles=50)
    print("played", env, turns)

for own, other in at_once:
    env, steps = compat.upgrade(other), 0
    for seed in range(3):
        assert_same(env.reset(seed=seed)[0], begin(own, seed))
        while env.agents:
            actions = dict.fromkeys(env.agents, (steps + seed) % 5)
            observations, rewards, *flags, _ = own.step(actions)
            step = env.step(actions)
            assert_same(step[:2], (observations, rewards))
            assert all((step[2][a] or step[3][a]) == any(f[a] for f in flags) for a in actions)
            steps += 1
        assert all(any(flag[agent] for flag in flags) for agent in actions)
    todays.parallel_api_test(env, num_cycles=50)
    print("played", env, steps)
