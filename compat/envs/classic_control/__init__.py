"""gym's classic-control envs."""

from ...lazy import offer_lazily

offer_lazily(
    __name__,
    {
        "acrobot": "AcrobotEnv",
        "cartpole": "CartPoleEnv",
        "continuous_mountain_car": "Continuous_MountainCarEnv",
        "mountain_car": "MountainCarEnv",
        "pendulum": "PendulumEnv",
    },
)
