"""Blackjack against a dealer who draws to 17, from an endless deck."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...core import Env, PerRelease
from ...releases import Release
from ...spaces import Discrete, Tuple
from ..base import DrawnEnv
from ..declarations import Built, constructor, metadata_in, picture_modes, resets
from ..errors import not_reset

deck = [*range(1, 11), 10, 10, 10]
_BEST, _DEALER_STANDS = 21, 17


def cmp(a: Any, b: Any) -> float:
    """Give 1.0, 0.0 or -1.0 as ``a`` is above, at or below ``b``."""
    return 1.0 if a > b else -1.0 if a < b else 0.0


def draw_card(np_random: Any) -> int:
    """Draw a card from ``deck``; an ace is 1."""
    return int(_pick(deck, np_random))


def draw_hand(np_random: Any) -> list[int]:
    """Draw two cards."""
    return [draw_card(np_random) for _ in range(2)]


def usable_ace(hand: Any) -> bool:
    """Say whether the hand has an ace that can count as 11."""
    return 1 in hand and sum(hand) <= _BEST - 10


def sum_hand(hand: Any) -> Any:
    """Give the hand's best total."""
    return sum(hand) + (10 if usable_ace(hand) else 0)


def is_bust(hand: Any) -> Any:
    """Say whether the hand is over 21."""
    return sum_hand(hand) > _BEST


def score(hand: Any) -> Any:
    """Give the hand's total, or 0 if it is bust."""
    total = sum_hand(hand)
    return total if total <= _BEST else 0


def is_natural(hand: Any) -> bool:
    """Say whether the hand is just an ace and a ten."""
    return len(hand) == 2 and 1 in hand and 10 in hand


def _pick(items: Any, generator: Any) -> Any:
    """Draw what ``generator.choice(items)`` would, without making an array of the items."""
    if isinstance(generator, np.random.Generator):
        return items[generator.integers(len(items))]
    if type(generator) is np.random.RandomState:
        return items[generator.randint(len(items))]
    return generator.choice(items)


def _metadata(release: Release) -> dict[str, Any]:
    modes = ["human", *picture_modes(release)] if release.envs_draw_with_pygame else []
    return metadata_in(release, modes, 4)


class BlackjackEnv(DrawnEnv):
    """Action 1 takes a card and 0 sticks. A win earns 1 and a loss costs 1.

    The observation is the player's total, the dealer's open card, and whether an ace counts as 11.
    With ``natural``, a win by a natural earns 1.5. With ``sab``, as in Sutton and Barto's book, a
    natural beats anything but another, and earns 1.
    """

    metadata = Built(_metadata)
    player: list[int]
    dealer: list[int]

    @constructor(sab="blackjack_v1")
    def __init__(self, natural: bool = False, sab: bool = False) -> None:
        self.action_space = Discrete(2)
        self.observation_space = Tuple((Discrete(32), Discrete(11), Discrete(2)))
        self._seed_on_construction()
        self.natural = natural
        if self._gym_release.blackjack_v1:
            self.sab = sab
        if self._gym_release.envs_reset_on_construction:
            self.reset()

    def step(self, action: Any) -> Any:
        """Take a card, or let the dealer play."""
        self._refuse_if_invalid(action)
        if not hasattr(self, "player"):
            raise not_reset(self)
        if action:
            self.player.append(draw_card(self.np_random))
            done = bool(is_bust(self.player))
            loss = -1 if done else 0
            reward = float(loss) if self._gym_release.blackjack_rewards_are_floats else loss
        else:
            done, reward = True, self._showdown()
        return self._step_result(self._get_obs(), reward, done, {})

    def _showdown(self) -> float:
        while sum_hand(self.dealer) < _DEALER_STANDS:
            self.dealer.append(draw_card(self.np_random))
        outcome = cmp(score(self.player), score(self.dealer))
        if not is_natural(self.player):
            return outcome
        if self._gym_release.blackjack_v1 and self.sab:
            return outcome if is_natural(self.dealer) else 1.0
        return 1.5 if self.natural and outcome == 1 else outcome

    def _get_obs(self) -> Any:
        return sum_hand(self.player), self.dealer[0], usable_ace(self.player)

    def _begin_episode(self, options: Any) -> Any:
        self.dealer = draw_hand(self.np_random)
        self.player = draw_hand(self.np_random)
        if self._gym_release.blackjack_picks_suit_at_reset:
            self.dealer_top_card_suit, self.dealer_top_card_value_str = self._pick_open_card()
        return self._get_obs()

    def _pick_open_card(self) -> tuple[str, str]:
        """Choose a suit and a face for the picture. It draws from the generator that deals."""
        suit, value = np.str_(_pick(tuple("CDHS"), self.np_random)), self.dealer[0]
        if value == 10:
            return suit, np.str_(_pick(tuple("JQK"), self.np_random))
        return suit, "A" if value == 1 else str(value)

    def _frame_in(self, mode: str) -> Any:
        if not hasattr(self, "player"):
            raise not_reset(self)
        if self._gym_release.blackjack_picks_suit_at_reset:
            suit, face = self.dealer_top_card_suit, self.dealer_top_card_value_str
        else:
            suit, face = self._pick_open_card()
        frame = self._painter("toy_text.blackjack:BlackjackEnv").paint(
            (600, 500),
            player=self.player,
            dealer=self.dealer,
            dealer_top_card_suit=suit,
            dealer_top_card_value_str=face,
        )
        return self._present(frame, mode)

    # Unlike the other envs' resets, these take their arguments by position too.
    def _deal_with_optional_info(
        self, seed: int | None = None, return_info: bool = False, options: Any = None
    ) -> Any:
        """Deal a hand and give its observation, with an ``info`` on request."""
        return self._reset_with_optional_info(seed=seed, return_info=return_info)

    def _deal_with_info(self, seed: int | None = None, options: Any = None) -> Any:
        """Deal a hand and give its observation and an ``info``."""
        return self._reset_with_info(seed=seed)

    reset: Any = resets(DrawnEnv._reset_bare, _deal_with_optional_info, _deal_with_info)
    render: Any = PerRelease(vars(Env)["render"], envs_draw_with_pygame=vars(DrawnEnv)["render"])
