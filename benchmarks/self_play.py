"""Rebuilds voicemaster/genevieve/values.npz, the position values of `hard` and of her advice.

python benchmarks/self_play.py [--rounds 20] [--games 4000]

Fitted value iteration. Each round plays games at the equilibrium of the present values, solves
every turn played so far again, and fits the network to what those turns are worth.
"""

import argparse
import time
import warnings
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

from voicemaster.genevieve import encoding as at
from voicemaster.genevieve import equilibrium, stakes, values
from voicemaster.genevieve.advice import as_called
from voicemaster.genevieve.values import Floats, Network, Rows
from voicemaster.players import dealer, hard
from voicemaster.players.dealer import Position
from voicemaster.players.habits import anything
from voicemaster.rules.cards import CARDS
from voicemaster.rules.moves import NAME, Move, Prompt
from voicemaster.rules.state import Rules

LAYERS = (192, 64)
EXPLORATION = 0.2  # the share of choices made at random, so that blunders get their values too
TRACE = 0.7  # the lambda of TD(lambda)
CHUNK = 512  # rows solved at once

# Weapons and Secret Files are alike, so each position also teaches its mirror image.
MIRROR = np.arange(at.WIDTH)
for _pair in (*(hand[:2] for hand in at.HANDS), at.POOL[:2]):
    MIRROR[_pair] = _pair[::-1]
MIRROR[at.WEAPONS_NEEDED + at.FILES_NEEDED] = at.FILES_NEEDED + at.WEAPONS_NEEDED


class Turns(NamedTuple):
    """Turns as they were played, each game's in order."""

    rows: Rows
    cards: Rows
    endings: Rows
    last: Rows  # of its game


class Fitter:
    def __init__(self, start: Network | None = None) -> None:
        warnings.simplefilter("ignore", ConvergenceWarning)
        self._model = model = MLPRegressor(
            hidden_layer_sizes=LAYERS, batch_size=256, warm_start=True, n_iter_no_change=10**6
        )
        blank = values.features(np.zeros((256, at.WIDTH), np.int16))
        model.partial_fit(blank, np.zeros(256, np.float32))
        model.out_activation_ = "logistic"  # which makes its gradient that of the cross-entropy
        if start:
            model.coefs_ = [layer[:-1].copy() for layer in start]
            model.intercepts_ = [layer[-1].copy() for layer in start]

    @property
    def network(self) -> Network:
        model = self._model
        return [np.vstack(pair) for pair in zip(model.coefs_, model.intercepts_, strict=True)]

    def fit(self, rows: Rows, chances: Floats, rate: float, epochs: int) -> None:
        signals = values.features(np.concatenate([rows, rows[:, MIRROR]]))
        for step, passes in ((rate, epochs), (rate / 8, 1)):
            self._model.set_params(learning_rate_init=step, max_iter=passes)
            self._model.fit(signals, np.tile(chances, 2).clip(0, 1).astype(np.float32))


def house_rules(rng: Random) -> Rules:
    """Mostly the printed ones, but the values must serve any that a table sets."""
    if rng.random() < 0.75:
        return Rules()
    reputation = rng.randint(1, 5)
    return Rules(
        reputation=reputation,
        max_reputation=rng.randint(reputation, 5),
        capture_points=rng.randint(0, 5),
        weapons_to_win=rng.randint(1, 4),
        files_to_win=rng.randint(1, 4),
        ultimatum_turn=rng.randint(2, 45),
        stack=tuple(card for card in CARDS for _ in range(rng.randint(0, 3))),
    )


def advance(position: Position, move: Move | None, rng: Random) -> Position:
    """Plays the move, then her schemes and the answers to her orders."""
    if move:
        position, _ = dealer.play(position, move)
    while not position.game.state.winner:
        act = dealer.automatic(position)
        if act is None and position.prompt is Prompt.ORDER:
            act = hard.order(position.view())
        if act is None:
            break
        position, _ = dealer.play(position, act)
    return position


def play(games: int, rng: Random) -> Turns:
    """The games keep in step, so that their turns are solved together."""
    records: list[list[tuple[at.Row, int, int]]] = [[] for _ in range(games)]
    live = {}
    for number in range(games):
        rules = house_rules(rng)
        start = dealer.deal(rules, rng.random() < 0.85, dealer.shuffled(rules.stack, rng))
        live[number] = advance(start, None, rng)
    while live:
        rows = [at.encode(as_called(position.game)) for position in live.values()]
        _, _, rankings, plans = solve(values.fitted(), np.array(rows, np.int16))
        for number, row, *mixes in zip(list(live), rows, rankings, plans, strict=True):
            live[number], card, ending = play_turn(live[number], *mixes, rng)
            records[number].append((row, card, ending))
            if live[number].game.state.winner:
                del live[number]
    turns = [(*turn, turn is record[-1]) for record in records for turn in record]
    return Turns(*(np.array(column, np.int16) for column in zip(*turns, strict=True)))


def play_turn(
    position: Position, rankings: Floats, plans: Floats, rng: Random
) -> tuple[Position, int, int]:
    """With the card that was sent, and how the turn ended."""
    hand, weights = position.view().hand, None if rng.random() < EXPLORATION else rankings.tolist()
    (ranking,) = rng.choices(equilibrium.RANKINGS, weights)
    kind = next(kind for kind in ranking if CARDS[kind] in hand)
    position = advance(position, NAME[CARDS[kind]], rng)
    if rng.random() < EXPLORATION:
        call = rng.choice(list(anything(position.view())))
    else:
        call = at.CALLS[min(rng.choices(range(len(plans)), plans.tolist())[0], at.CAUGHT)]
    position, ending = advance(position, call, rng), at.CALLS.index(call)
    if position.prompt is Prompt.CLAIM:
        ending = rng.choice((at.CAUGHT, at.FOOLED))
        position = advance(position, NAME[CARDS[kind]], rng)
        position = advance(position, Move.TRUTH if ending == at.CAUGHT else Move.LIE, rng)
    return position, kind, ending


def solve(network: Network, rows: Rows) -> tuple[Floats, Floats, Floats, Floats]:
    outcomes = values.outcomes(network, rows)
    games = equilibrium.cards_sent(rows) @ equilibrium.plan_payoffs(rows, outcomes)
    return outcomes, *equilibrium.solve(games)


def chunks(length: int) -> Iterator[slice]:
    return (slice(start, start + CHUNK) for start in range(0, length, CHUNK))


def examples(
    turns: Turns, worth: Floats, outcomes: Floats, trace: float
) -> tuple[Rows, Floats, np.ndarray]:
    """The positions that turns left behind, their TD(lambda) returns, and the turns that followed.

    `worth` is each turn's value to its sender, worked out from its `outcomes`.
    """
    rows, cards, endings, last = turns
    clock = rows[:, at.TO_ULTIMATUM]  # it skips a sender who has nothing to send
    (followed,) = np.nonzero((last == 0) & (clock - np.roll(clock, -1) == 1))
    returns, expected = worth.copy(), outcomes[np.arange(len(rows)), cards, endings]
    for now in followed[::-1].tolist():
        returns[now] += trace * (1 - returns[now + 1] - expected[now])
    left = [
        values.successors(rows[some])[np.arange(len(some)), cards[some], endings[some]]
        for some in (followed[chunk] for chunk in chunks(len(followed)))
    ]
    return np.concatenate(left), returns[followed + 1], followed + 1


def save(network: Network) -> None:
    np.savez_compressed(values.WEIGHTS, *(layer.astype(np.float16) for layer in network))
    values.fitted.cache_clear()
    stakes.turn_at.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--games", type=int, default=4000)
    args = parser.parse_args()
    np.random.seed(0)
    rng, fitter, played = Random(0), Fitter(), []
    save(fitter.network)
    for done in range(args.rounds):
        # Games played on the first, poor values teach less.
        played.append(play(args.games * (done + 1) // args.rounds + 1, rng))
        turns = Turns(*map(np.concatenate, zip(*played, strict=True)))
        solved = [solve(values.fitted(), turns.rows[some]) for some in chunks(len(turns.rows))]
        outcomes, worth, _, _ = map(np.concatenate, zip(*solved, strict=True))
        left = 1 - done / args.rounds
        rows, returns, following = examples(turns, worth, outcomes, TRACE * left)
        new = following >= len(worth) - len(played[-1].rows)
        errors = values.value(values.fitted(), rows[new]) - worth[following[new]]
        fitter.fit(rows, returns, rate=3e-3 * (0.2 + 0.8 * left), epochs=3)
        save(fitter.network)
        spent = time.process_time()
        print(f"{len(worth):,} turns, error {errors.std():.4f} on the new ones, {spent:.0f} s")


if __name__ == "__main__":
    main()
