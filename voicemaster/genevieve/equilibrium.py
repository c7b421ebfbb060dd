"""A turn as a zero-sum matrix game, solved for mixed strategies.

The responder may not know which cards the sender holds. So the sender's pure strategy is a
ranking of the four cards: it sends the first that it has. The responder's is a plan: a
denunciation, a pass, or a capture with its verdicts settled beforehand. Those either come from a
coin, or bet on one card by believing no other claim.
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import permutations
from typing import Any, TypeVar

import numpy as np

from voicemaster.genevieve import encoding as at
from voicemaster.genevieve import values
from voicemaster.genevieve.encoding import CAUGHT, FOOLED, PASSED
from voicemaster.genevieve.values import Floats, Rows
from voicemaster.rules.cards import CARDS, CLAIMABLE, Card
from voicemaster.rules.moves import Move

Key = TypeVar("Key")

RANKINGS = tuple(permutations(range(len(CARDS))))
COIN = CAUGHT  # the first plan to capture; the bets follow it
_CATCHES = np.hstack([np.full((len(CARDS), 1), 0.5), np.eye(len(CARDS), len(CLAIMABLE))])
_REFUSED = 2  # worse for the responder than losing
_TOLERANCE = 1e-9
_MOST_PIVOTS = 60

_SUBSETS = np.arange(2 ** len(CARDS)) >> np.arange(len(CARDS))[:, None] & 1  # by card, then set


def _sending() -> Floats:
    """A ranking sends a card if the hand lacks all those before it, but not that one as well."""
    signs = np.zeros((2 ** len(CARDS), len(RANKINGS), len(CARDS)))
    for number, ranking in enumerate(RANKINGS):
        before = 0
        for kind in ranking:
            signs[[before, before | 1 << kind], number, kind] = 1, -1
            before |= 1 << kind
    return signs


_SENDS = _sending()


class Turn:
    """One turn's game and its equilibrium. Every payoff is the sender's chance of winning."""

    def __init__(self, row: at.Row) -> None:
        self._rows = np.array([row], np.int16)
        self._outcomes = values.outcomes(values.fitted(), self._rows)
        # By card, then by ending.
        self.outcomes: dict[Card, list[float]] = _keyed(CARDS, self._outcomes[0])

    @property
    def value(self) -> float:
        return float(self._solution[0][0])

    @property
    def rankings(self) -> dict[tuple[Card, ...], float]:
        return _keyed(permutations(CARDS), self._solution[1][0])

    @property
    def cards(self) -> dict[Card, float]:
        """The odds of each being sent, for someone who cannot see the hand."""
        return _keyed(CARDS, self._solution[1][0] @ self._sent[0])

    @property
    def calls(self) -> dict[Move, float]:
        return _keyed(at.CALLS, np.add.reduceat(self._solution[2][0], range(COIN + 1)))

    def believes(self, claim: Card) -> float:
        """The odds of the verdict "truth"."""
        coin, *bets = self._solution[2][0, COIN:].tolist()
        captures: float = coin + sum(bets)
        return float(coin / 2 + bets[CLAIMABLE.index(claim)]) / captures if captures else 0.5

    @cached_property
    def _sent(self) -> Floats:
        return cards_sent(self._rows)

    @cached_property
    def _solution(self) -> tuple[Floats, Floats, Floats]:
        return solve(self._sent @ plan_payoffs(self._rows, self._outcomes))


def _keyed(keys: Iterable[Key], numbers: Floats) -> dict[Key, Any]:
    return dict(zip(keys, numbers.tolist(), strict=True))


def cards_sent(rows: Rows) -> Floats:
    """By row and ranking, the odds of each card being the one sent."""
    *known, unseen = at.HANDS[0]
    pool = rows[:, at.POOL]
    total = pool.sum(axis=1, keepdims=True)
    others = total - pool @ _SUBSETS
    lacks = (rows[:, known] @ _SUBSETS == 0).astype(np.float64)
    for drawn in range(rows[:, unseen].max()):
        misses = np.maximum(others - drawn, 0) / np.maximum(total - drawn, 1)
        lacks *= np.where(rows[:, [unseen]] > drawn, misses, 1)
    return np.tensordot(lacks, _SENDS, axes=1)


def plan_payoffs(rows: Rows, outcomes: Floats) -> Floats:
    """By row, card and plan."""
    caught = outcomes[..., [CAUGHT]]
    fooled = np.maximum(outcomes[..., [FOOLED]], caught)
    payoffs = np.concatenate([outcomes[..., :COIN], fooled + _CATCHES * (caught - fooled)], axis=2)
    payoffs[rows[:, at.CAPTURE[1]] <= 0, :, COIN:] = _REFUSED
    payoffs[rows[:, at.TO_ULTIMATUM] <= 0, :, PASSED:] = _REFUSED
    return payoffs


def solve(games: Floats) -> tuple[Floats, Floats, Floats]:
    """Each game's value, the maximising row player's mix, and the column player's.

    The simplex method on a condensed tableau, as in Ferguson's "Game Theory". SciPy's is slow
    to load, and solves only one game at a time.
    """
    count, height, width = games.shape
    tableau = np.ones((count, height + 1, width + 1))
    tableau[:, :height, :width] += games
    tableau[:, height] = [-1] * width + [0]
    labels = np.tile(np.arange(height + width), (count, 1))  # of the rows, then of the columns
    for _ in range(_MOST_PIVOTS):
        costs = tableau[:, height, :width]
        (live,) = (costs.min(axis=1) < -_TOLERANCE).nonzero()
        if not len(live):
            break
        j = costs[live].argmin(axis=1)
        column = tableau[live, :, j]
        limits = np.maximum(tableau[live, :height, width], 0) + _TOLERANCE**2
        i = np.where(column[:, :height] > _TOLERANCE, column[:, :height] / limits, 0).argmax(axis=1)
        pivot = tableau[live, i, j][:, None]
        row = tableau[live, i] / pivot
        tableau[live] -= column[:, :, None] * row[:, None]
        tableau[live, i] = row
        tableau[live, :, j] = -column / pivot
        tableau[live, i, j] = 1 / pivot[:, 0]
        labels[live, i], labels[live, height + j] = labels[live, height + j], labels[live, i]
    # A label counts once it has crossed from its own edge of the tableau to the other.
    crossed = (labels < height) != (np.arange(height + width) < height)
    edges = np.concatenate([tableau[:, :height, width], tableau[:, height, :width]], axis=1)
    mixes = np.zeros(labels.shape)
    scale = 1 / tableau[:, height, width]
    crossed &= edges > _TOLERANCE
    np.put_along_axis(mixes, labels, crossed * edges * scale[:, None], axis=1)
    return scale - 1, mixes[:, :height], mixes[:, height:]
