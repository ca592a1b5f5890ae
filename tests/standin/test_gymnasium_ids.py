"""Under the stand-in, Gymnasium makes the envs that only gym knows."""

OWN_ENV = """
    import gym, numpy as np

    class Count(gym.Env):
        observation_space, action_space = gym.spaces.Box(0, 99, (1,)), gym.spaces.Discrete(2)

        def __init__(self, start=0):
            self.start = start

        def reset(self):
            self.n = self.start
            return np.float32([self.n])

        def step(self, action):
            self.n += 1
            return np.float32([self.n]), 1.0, False, {}
"""


def test_old_ids_work_and_gymnasiums_own_stay(python, command):
    listing = "print(repr({id: spec for id, spec in gymnasium.registry.items() if id in own}))"
    plain = python(f"import gymnasium\nown = gymnasium.registry\n{listing}\nprint(list(own))")
    own = plain.stdout.splitlines()[1]
    python(
        OWN_ENV
        + f"""
    if __name__ == "__main__":
        import compat, gymnasium
        gym.register("Count-v0", entry_point=Count, max_episode_steps=2, kwargs={{"start": 5}})
        gym.register("CartPole-v1", entry_point=Count)
        own = {own}
        {listing}

        env = gymnasium.make("Count-v0", max_episode_steps=3, start=7)
        assert env.reset()[0] == 7 and [env.step(0)[3] for _ in range(3)] == [False, False, True]
        options = {{"vectorization_mode": "async", "vector_kwargs": {{"context": "spawn"}}}}
        envs = gymnasium.make_vec("Count-v0", 2, **options)
        assert envs.reset()[0].tolist() == [[5], [5]]
        envs.close()
        for id in ("Pendulum-v0", "Taxi-v2", "Blackjack-v0"):
            first = gymnasium.make(id).reset(seed=1)[0]
            assert np.array_equal(first, compat.make(id).reset(seed=1)[0])
    """,
        "-c",
        "",
    )
    done = command("run", "--gym", "0.21", "script.py")
    strip = str.maketrans("", "", "0123456789abcdefABCDEF")  # A function's repr has its address.
    assert (
        done.stdout.translate(strip).splitlines() == plain.stdout.translate(strip).splitlines()[:1]
    )
