"""gym's toy-text envs."""

from .blackjack import BlackjackEnv
from .cliffwalking import CliffWalkingEnv
from .frozen_lake import FrozenLakeEnv
from .nchain import NChainEnv
from .taxi import TaxiEnv

__all__ = ["BlackjackEnv", "CliffWalkingEnv", "FrozenLakeEnv", "NChainEnv", "TaxiEnv"]
