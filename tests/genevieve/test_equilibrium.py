"""The solver against SciPy's, and the model of a turn against the real rules."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import linprog

from tests.support.games import FILES, USSR, WEAPONS, dealt_game, state_with
from voicemaster.genevieve import encoding as at
from voicemaster.genevieve import equilibrium, values
from voicemaster.genevieve.game import Game, play
from voicemaster.genevieve.stakes import turn_game
from voicemaster.rules.cards import CARDS, CLAIMABLE, FACTION
from voicemaster.rules.moves import NAME, Move, Prompt
from voicemaster.rules.state import Hand, Rules
from voicemaster.rules.turn import refusal


def rows_of(*games):
    return np.array([at.encode(game) for game in games], np.int16)


@pytest.mark.parametrize("levels", [2, 3, 1000], ids=["wins and losses", "many ties", "no ties"])
def test_neither_side_can_better_the_solution(levels):
    games = np.random.default_rng(levels).integers(levels, size=(300, 24, 9)) / (levels - 1)
    games[::2, 12:] = games[::2, :12]  # rankings that differ only in cards that are not held
    worth, rows, columns = equilibrium.solve(games)
    for mixes in (rows, columns):
        assert mixes.min() >= 0
        assert mixes.sum(axis=1) == pytest.approx(1)
    assert np.einsum("gr,grc->gc", rows, games).min(axis=1) == pytest.approx(worth, abs=1e-6)
    assert np.einsum("gc,grc->gr", columns, games).max(axis=1) == pytest.approx(worth, abs=1e-6)
    best = linprog(-np.ones(9), games[0] + 1, np.ones(24))
    assert worth[0] == pytest.approx(-1 / best.fun - 1)


def test_a_ranking_sends_the_first_card_of_each_possible_hand():
    game = Game(state_with(hands={USSR: Hand((WEAPONS,), 2)}), None)
    pool = [kind for kind, left in enumerate(at.pool(game.state)) for _ in range(left)]
    hands = [{0, *drawn} for drawn in combinations(pool, 2)]
    odds = equilibrium.cards_sent(rows_of(game))[0]
    for ranking, sent in zip(equilibrium.RANKINGS, odds, strict=True):
        firsts = Counter(next(kind for kind in ranking if kind in hand) for hand in hands)
        assert sent == pytest.approx([firsts[kind] / len(hands) for kind in range(4)])


def ended(game, card, ending):
    moves = [at.CALLS[min(ending, at.CAUGHT)], NAME[card]]
    if ending >= at.CAUGHT and card in CLAIMABLE:
        moves += [Move.TRUTH if ending == at.CAUGHT else Move.LIE, NAME[card]]
    if refusal(game.state, moves[0]):
        return None
    for move in moves:
        game, events = play(game, move)
    # The values are of the moment before an empty-handed sender draws.
    empty = any(getattr(one, "why", "") == "empty_hand" for one in events)
    return None if empty or game.state.turn > game.state.past[-1].turn + 1 else game


@pytest.mark.parametrize("rules", [Rules(), Rules(2, 4, 1, 2, 4, 12, CARDS[:1])])
def test_every_ending_leads_where_the_rules_lead(rules):
    checked = Counter()
    for seed in range(8):
        for (game, cards), act, _ in dealt_game(seed, rules=rules):
            if act not in at.CALLS or game.state.prompt is not Prompt.CALL:
                continue
            kind, sender = CARDS.index(cards.transit), FACTION[game.state.sender]
            modelled = values.successors(rows_of(game))[0, kind]
            for ending in range(at.ENDINGS):
                real = ended(game, cards.transit, ending)
                if real and real.state.winner:
                    won = real.state.winner is sender
                    assert turn_game(game).outcomes[cards.transit][ending] == won
                    checked[won] += 1
                elif real:
                    both = values.features(np.vstack([modelled[ending], rows_of(real)]))
                    assert both[0] == pytest.approx(both[1])
                    checked[cards.transit] += 1
    assert len(checked) == 6


def test_the_values_prefer_what_any_player_would():
    def worth(**changes):
        return turn_game(Game(state_with(**changes), None)).value

    even = worth()
    assert even == pytest.approx(0.5, abs=0.08)
    assert worth(red={"reputation": 1}) < even - 0.1 < even + 0.1 < worth(blue={"reputation": 1})
    assert worth(blue={"files": 2}) < even < worth(red={"files": 2})
    assert worth(hands={USSR: (FILES, FILES)}) < even - 0.1
