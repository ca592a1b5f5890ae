"""gym's toy-text envs."""

from ...lazy import offer_lazily

offer_lazily(
    __name__,
    {
        "blackjack": "BlackjackEnv",
        "cliffwalking": "CliffWalkingEnv",
        "frozen_lake": "FrozenLakeEnv",
        "nchain": "NChainEnv",
        "taxi": "TaxiEnv",
    },
)
