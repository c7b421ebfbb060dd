"""The sender's chance of winning after each way that a turn can end, for many rows at once.

A small neural network values the position that follows. benchmarks/self_play.py fits it.
"""

from functools import cache
from itertools import product
from math import prod
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voicemaster.genevieve import encoding as at
from voicemaster.genevieve.encoding import CAUGHT, ENDINGS, NONE, PASSED, UNSEEN
from voicemaster.rules.cards import CARDS, OBJECTIVES, Card

Rows = NDArray[np.int16]
Floats = NDArray[np.floating]
Network = list[Floats]  # a layer's weights, with its bias as the last row

WEIGHTS = Path(__file__).with_name("values.npz")

_SENDER, _ALLY, _RESPONDER = at.HANDS[0], at.HANDS[2], at.HANDS[3]
_NEEDED = (at.WEAPONS_NEEDED, at.FILES_NEEDED)
_SIDES = (at.REPUTATION, at.CAPTURE, *_NEEDED, at.TRUST, at.SINCE_COURTED, at.COURTED_WITH)
_KNOWN = np.array(at.HANDS)[:, :UNSEEN]
_UNSEEN = np.array(at.HANDS)[:, UNSEEN]
_KINDS = np.arange(len(CARDS))
_CALL_OF = np.minimum(np.arange(ENDINGS), CAUGHT)  # as `encoding.CALLS` numbers them


@cache
def fitted() -> Network:
    with np.load(WEIGHTS) as layers:
        return [layer.astype(np.float32) for layer in layers.values()]


def outcomes(network: Network, rows: Rows) -> Floats:
    """By row, card and ending. A card that the sender cannot hold is given no chance."""
    after = successors(rows)
    beaten = after[..., at.REPUTATION] <= 0
    beaten |= (np.minimum(*(after[..., needed] for needed in _NEEDED)) <= 0)[..., ::-1]
    held = (rows[:, _SENDER[:UNSEEN]] + rows[:, [_SENDER[UNSEEN]]] > 0)[..., None]
    # The sides have changed places, so side 1 has just sent.
    chances = (beaten[..., 0] & held).astype(np.float64)
    goes_on = held & ~(beaten[..., 0] | beaten[..., 1])
    chances[goes_on] = 1 - value(network, after[goes_on])
    return chances


def value(network: Network, rows: Rows) -> Floats:
    """The sender's chance of winning as a turn begins, before Geneviève steps in."""
    signal = features(rows)
    for layer in network[:-1]:
        signal = np.maximum(signal @ layer[:-1] + layer[-1], 0)
    odds = signal @ network[-1][:-1, 0] + network[-1][-1, 0]
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2))


def successors(rows: Rows) -> Rows:
    """Each row as the next turn begins, by card and ending. It mirrors rules/turn.py."""
    base = np.repeat(rows[:, None], len(CARDS), axis=1)
    known = rows[:, _SENDER[:UNSEEN]] > 0
    base[:, _KINDS, _SENDER[:UNSEEN]] -= known
    base[:, :, _SENDER[UNSEEN]] -= ~known
    base[:, _KINDS, at.POOL] -= ~known & (rows[:, at.POOL] > 0)
    base[..., at.TRUST[0]] += _heed(rows[:, [at.MISSION]], _KINDS)
    after: Rows = base[:, :, None] + _CHANGES
    after[..., at.TRUST[1]] += _heed(rows[:, [at.ADVICE]], _CALL_OF)[:, None]
    after[..., at.REPUTATION[1]] = np.minimum(after[..., at.REPUTATION[1]], after[..., at.CEILING])
    after[:, CARDS.index(Card.MERCHANDISE), PASSED::2] += _DRAWS[rows[:, at.TOP], None]
    return after[..., _NEXT_TURN]


def features(rows: Rows) -> Floats:
    """Which thresholds each column reaches, and what each hand is likely to hold."""
    pool, known, unseen = rows[:, at.POOL].astype(np.float32), rows[:, _KNOWN], rows[:, _UNSEEN]
    share = pool / np.maximum(pool.sum(axis=1, keepdims=True), 1)
    holds = np.maximum(known > 0, 1 - (1 - share[:, None]) ** unseen[..., None])
    kinds, size = holds.sum(axis=2), known.sum(axis=2) + unseen
    weapons, files = rows[:, at.WEAPONS_NEEDED], rows[:, at.FILES_NEEDED]
    columns = [
        rows[:, _STEPS[0]] >= _STEPS[1],
        rows[:, [at.CEILING]] > rows[:, at.REPUTATION],
        holds,
        *((kinds - fewer).clip(0, 1) for fewer in (0, 1, 2)),
        *(size >= cards for cards in (2, 3, 4)),
        *(np.minimum(weapons, files) > cards for cards in (1, 2)),
    ]
    for cards in (1, 2):  # by seat and side: it holds a kind of which that side needs so many
        by_weapons = holds[..., [0]] * (weapons == cards)[:, None]
        columns.append(np.maximum(by_weapons, holds[..., [1]] * (files == cards)[:, None]))
    flat = [one.reshape(len(rows), prod(one.shape[1:])) for one in columns]
    return np.concatenate(flat, axis=1, dtype=np.float32)


def _heed(wish: Rows, choices: NDArray[np.int_]) -> Rows:
    return np.where(wish == choices, 1, -1 * (wish != NONE)).astype(np.int16)


def _change(card: Card, ending: int) -> Rows:
    """All that an ending does whatever the position, once the card has left its hand."""
    change, kind = np.zeros(at.WIDTH, np.int16), CARDS.index(card)
    spying = ending >= CAUGHT and card is Card.COUNTER_SPY
    intercepted = ending in (kind, CAUGHT) and not spying
    if ending < PASSED and not intercepted:
        change[at.STACK] += 1
    elif card in OBJECTIVES:
        change[_NEEDED[kind][intercepted]] -= 1
    else:
        change[(_RESPONDER if intercepted else _ALLY)[kind]] += 1
    if ending >= CAUGHT:
        change[at.CAPTURE] += (spying, -1)
    else:
        change[at.REPUTATION[not intercepted]] += 1 if ending == PASSED else -1
    change[at.SINCE_COURTED] += 1
    change[at.TO_ULTIMATUM] -= 1
    return change


_CHANGES = np.array([[_change(card, ending) for ending in range(ENDINGS)] for card in CARDS])

_DRAWS = np.zeros((len(_SENDER) + 1, at.WIDTH), np.int16)  # by top card; NONE draws nothing
_DRAWS[range(len(_SENDER)), _SENDER] = 1
_DRAWS[:NONE, at.STACK] = -1

_NEXT_TURN = np.arange(at.WIDTH)
_NEXT_TURN[at.HANDS] = np.roll(at.HANDS, -1, axis=0)
_NEXT_TURN[list(_SIDES)] = np.flip(_SIDES, axis=1)

_THRESHOLDS = (
    (_KNOWN.flat, (2, 3)),
    (_UNSEEN, (1, 2, 3)),
    (at.REPUTATION, (2, 3, 4, 5)),
    (at.CAPTURE, (1, 2, 3, 4)),
    (at.WEAPONS_NEEDED + at.FILES_NEEDED, (2, 3, 4)),
    (at.TRUST, (-1, 0, 1, 2)),
    (at.SINCE_COURTED, (2, 3, 4, 6)),
    (at.COURTED_WITH, (1, 2, 3)),
    ([at.STACK], (1, 3)),
    ([at.TO_ULTIMATUM], (1, 2, 3, 5, 9, 17, 33)),
    ([at.MEDDLING], (1,)),
)
_STEPS = np.array([step for one in _THRESHOLDS for step in product(*one)], np.int16).T
