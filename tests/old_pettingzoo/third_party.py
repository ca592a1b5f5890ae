"""Play a published game to its end, as its own examples do: ``third_party.py NAME``.

With a number of cycles after the name, put it through today's ``api_test`` instead.
"""

import hashlib
import importlib
import sys

import numpy as np

MODULES = {
    "fanorona-aec": "fanorona_aec.fanorona_v0",
    "rlskyjo": "rlskyjo.environment.skyjo_env",
    "gobblet-rl": "gobblet_rl.gobblet_v1",
}
make = importlib.import_module(MODULES[sys.argv[1]]).env

if sys.argv[2:]:
    from old_games import taking_any_mask
    from pettingzoo.test import api_test

    import compat

    api_test(taking_any_mask(compat.upgrade(make())), num_cycles=int(sys.argv[2]))
    sys.exit()

for seed in range(2):
    env, rng, digest = make(), np.random.RandomState(seed), hashlib.sha256()
    if sys.argv[1] != "gobblet-rl":
        env.seed(seed)
    env.reset()
    scores = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        observation, reward, *flags, _ = env.last()
        scores[agent] += float(reward)
        digest.update(b"".join(part.tobytes() for part in observation.values()))
        env.step(None if any(flags) else rng.choice(np.flatnonzero(observation["action_mask"])))
    print(len(flags), scores, env.agents, digest.hexdigest())
