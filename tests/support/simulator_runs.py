"""Play simulator envs and write down what they give: `python simulator_runs.py JOBS RESULTS`.

It is written for any gym, on Python 3.7 and later, so that the real old stacks and the stand-in
run the very same lines. JOBS is a JSON object, each of whose values is a function's name and its
arguments.
"""

import hashlib
import json
import sys

import gym
import numpy as np
import simulator_calls

IS_NEW = gym.__version__.startswith("0.26")


def described(value):
    """Give a value as JSON holds it, with its type."""
    if isinstance(value, dict):
        return {key: described(part) for key, part in value.items()}
    array = np.asarray(value)
    kind = array.dtype.name if isinstance(value, (np.ndarray, np.generic)) else type(value).__name__
    return [kind, array.tolist()]


def space_of(space):
    if hasattr(space, "spaces"):
        return {key: space_of(part) for key, part in space.spaces.items()}
    if hasattr(space, "n"):
        return int(space.n)
    return [space.dtype.name, list(space.shape), digest(space.low, space.high)]


def outline(env):
    spec = env.spec
    facts = [spec.max_episode_steps, spec.reward_threshold, type(env.unwrapped).__name__]
    return [space_of(env.observation_space), space_of(env.action_space), env.metadata, *facts]


def digest(*values):
    """Arrays count with their bytes, and other values with their types."""
    total = hashlib.sha256()
    for value in values:
        if isinstance(value, np.ndarray):
            total.update(str((value.dtype.name, value.shape)).encode() + value.tobytes())
        else:
            total.update(json.dumps(described(value), sort_keys=True).encode())
    return total.hexdigest()[:12]


def start(env, seed=None):
    if IS_NEW:
        return env.reset(seed=seed)[0]
    if seed is not None:
        env.seed(seed)
    return env.reset()


def play(id, seed, steps, choose, watched, reset_every=None, **kwargs):
    """Give the env's outline, and a digest for each hundred steps."""
    np.random.seed(seed)
    env, random = gym.make(id, **kwargs), np.random.RandomState(seed)
    digests, seen = [], digest(*watched(env.unwrapped, start(env, seed)))
    for step in range(1, steps + 1):
        observation, reward, *flags, info = env.step(choose(env, random))
        seen = digest(
            seen, *watched(env.unwrapped, observation), reward, list(map(bool, flags)), info
        )
        if any(flags) or step % (reset_every or 10**9) == 0:
            observation = start(env)
            seen = digest(seen, *watched(env.unwrapped, observation))
        if step % 100 == 0:
            digests.append(seen)
    env.close()
    return {"outline": outline(env), "digests": digests}


def atari(id, seed, steps, **kwargs):
    def choose(env, random):
        return random.randint(env.action_space.n)

    def watched(env, observation):
        return observation, env.ale.getRAM()

    return play(id, seed, steps, choose, watched, reset_every=steps * 3 // 10, **kwargs)


def box2d(id, seed, steps, dtype, **kwargs):
    def choose(env, random):
        space = env.action_space
        if hasattr(space, "n"):
            return random.randint(space.n)
        if id.startswith("Car"):  # Mostly forwards, so that it leaves the first tiles.
            return random.uniform([-0.5, 0, 0], [0.5, 1, 0.2]).astype(dtype)
        return random.uniform(-1.2, 1.2, space.shape).astype(dtype)

    def watched(env, observation):
        if not id.startswith("Car"):
            return [observation]
        hull = env.car.hull
        motion = [*hull.position, hull.angle, *hull.linearVelocity, env.tile_visited_count]
        return np.array(env.track), np.array(motion, float), observation.shape

    return play(id, seed, steps, choose, watched, steps * 6 // 10, **kwargs)


def racing_pictures(id, seed, steps):
    """Give every twentieth observation."""
    env, pictures = gym.make(id, verbose=0), []
    start(env, seed)
    for step in range(1, steps + 1):
        observation = env.step(np.array([0.2 * np.sin(step / 9), 0.2, 0]))[0]
        if step % 20 == 0:
            pictures.append(observation.tobytes().hex())
    env.close()
    return {"pictures": pictures}


def mujoco(id, count, states=None, **kwargs):
    """Take one step from each of some states. Without them, find them by playing at random."""
    env = gym.make(id, **kwargs)
    robot, random = env.unwrapped, np.random.RandomState(0)
    if id.endswith("v4"):  # In mujoco 2.3.3 this shortcut lost some contacts.
        import mujoco

        robot.model.opt.disableflags |= int(mujoco.mjtDisableBit.mjDSBL_MIDPHASE)
    resets = [described(start(env, seed)) for seed in (1, None, 2)]
    if states is None:
        states = []
        for step in range(count * max(2, 120 // count)):
            dtype = (np.float32, np.float64)[len(states) % 2]
            action = random.uniform(-1.1, 1.1, env.action_space.shape).astype(dtype)
            if step % max(2, 120 // count) == 1:
                states.append(
                    [*map(np.ndarray.tolist, (robot.data.qpos, robot.data.qvel)), described(action)]
                )
            if any(env.step(action)[2:-1]):
                start(env)
    steps = []
    for qpos, qvel, (dtype, action) in states:
        start(env)
        robot.set_state(np.array(qpos), np.array(qvel))
        observation, reward, *flags, info = robot.step(np.array(action, dtype))
        steps.append(
            [
                described(observation),
                described(reward),
                list(map(described, flags)),
                described(info),
            ]
        )
    return {"outline": outline(env), "resets": resets, "states": states, "steps": steps}


def robotics(id, seed, steps):
    env, random = gym.make(id), np.random.RandomState(seed)
    results = [described(start(env, seed))]
    for _ in range(steps):
        observation, reward, done, info = env.step(random.uniform(-1, 1, env.action_space.shape))
        results.append([described(observation), described(reward), done, described(info)])
    return {"outline": outline(env), "steps": results}


def result_of(function, arguments):
    if hasattr(simulator_calls, function):
        return described(getattr(simulator_calls, function)(**arguments))
    return globals()[function](**arguments)


if __name__ == "__main__":
    with open(sys.argv[1]) as file:
        results = {name: result_of(*job) for name, job in json.load(file).items()}
    with open(sys.argv[2], "w") as file:
        json.dump(results, file)
