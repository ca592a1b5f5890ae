"""Play each light game of the installed PettingZoo, and print a digest of three episodes."""

import hashlib
import importlib
import json
import random
import sys

import numpy as np
import pettingzoo

SEEDS, CYCLES = (0, 1, 2), 40


def note(digest, value):
    if isinstance(value, dict):
        for key in sorted(value):
            note(digest, value[key])
    else:
        digest.update(np.ascontiguousarray(value, float).tobytes())


def action_for(env, agent, observation, generator):
    if isinstance(observation, dict) and "action_mask" in observation:
        return int(generator.choice(np.flatnonzero(observation["action_mask"])))
    has_method = hasattr(type(env), "action_space")
    space = env.action_space(agent) if has_method else env.action_spaces[agent]
    if hasattr(space, "n"):
        return int(generator.randint(space.n))
    return generator.uniform(space.low, space.high).astype(space.dtype)


def play(name, takes_seed):
    module, digest, turns = importlib.import_module(f"pettingzoo.{name}"), hashlib.sha256(), 0
    for seed in SEEDS:
        random.seed(seed)
        np.random.seed(seed)
        is_classic = name.startswith("classic")
        env = module.env() if is_classic else module.env(max_cycles=CYCLES)
        if takes_seed:
            env.reset(seed=seed)
        else:
            env.seed(seed)
            env.reset()
        generator = np.random.RandomState(seed)
        for agent in env.agent_iter():
            observation, reward, *ends, _ = env.last()
            note(digest, {"a": observation, "b": reward, "c": any(ends)})
            env.step(None if any(ends) else action_for(env, agent, observation, generator))
            turns += 1
    return f"{turns} turns, {digest.hexdigest()[:16]}"


if __name__ == "__main__":
    results = {}
    for game in sys.argv[3:]:
        try:
            results[game] = play(game, takes_seed=sys.argv[2] == "reset")
        except Exception as error:
            results[game] = f"error: {error!r}"[:300]
    with open(sys.argv[1], "w") as file:
        json.dump({"numpy": np.__version__, "release": pettingzoo.__version__, **results}, file)
