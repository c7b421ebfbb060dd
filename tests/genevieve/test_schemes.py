"""Her choices, over many seeded games."""

from collections import Counter
from itertools import pairwise

import pytest

from tests.support.games import (
    CUBA,
    RED,
    UK,
    USA,
    USSR,
    after,
    card_total,
    dealt_game,
    state_with,
)
from voicemaster.genevieve import memory
from voicemaster.genevieve.mind import COURTSHIPS, Scheme, SchemeKind
from voicemaster.players import dealer
from voicemaster.rules import turn
from voicemaster.rules.cards import CARDS, FACTION, OBJECTIVES, RIVAL
from voicemaster.rules.events import Won
from voicemaster.rules.moves import Move
from voicemaster.rules.state import Rules

GAMES = [
    list(dealt_game(seed, strategy, rules))
    for seed in range(40)
    for strategy, rules in (("random", None), ("counter", None), ("hoarder", Rules(stack=())))
]
STEPS = [step for game in GAMES for step in game]
SCHEMES = [(position.game, act) for position, act, _ in STEPS if isinstance(act, Scheme)]
# The USSR and Cuba are believed; the UK is not.
THREE_LIES = (
    "capture card:files truth card:weapons capture card:weapons lie card:merchandise "
    "capture card:weapons truth card:merchandise"
)


def test_every_kind_of_scheme_comes_up():
    assert {scheme.kind for _, scheme in SCHEMES} == set(SchemeKind)


def test_she_starts_one_thing_a_turn_at_most_and_none_first_or_under_the_ultimatum():
    for game in GAMES:
        turns = [
            one.game.state.turn for one, act, _ in game if getattr(act, "kind", "") in COURTSHIPS
        ]
        assert len(set(turns)) == len(turns)
        assert all(1 < number < 41 for number in turns)
    assert any(position.game.state.ultimatum for position, _, _ in STEPS)
    assert not any(game.state.ultimatum for game, _ in SCHEMES)


def test_she_courts_the_factions_in_turn_and_rotates_the_kinds():
    repeats = Counter()
    for game in GAMES:
        courted = [scheme for _, scheme in game[-1][0].game.mind.courted]
        sides = [
            RIVAL[FACTION[s.nation]] if s.kind is SchemeKind.LAY else FACTION[s.nation]
            for s in courted
        ]
        assert all(first is not second for first, second in pairwise(sides))
        repeats.update(
            first.kind is second.kind for first, second in zip(courted, courted[2:], strict=False)
        )
    assert repeats[True] < repeats[False] / 20  # only when the other kinds are impossible


def test_whatever_she_asks_can_be_carried_out():
    for (state, _), scheme in SCHEMES:
        if scheme.kind is SchemeKind.DRAW:
            assert state.stack
        if scheme.kind in (SchemeKind.RETURN, SchemeKind.SHOW):
            assert state.hands[scheme.nation].size
        if scheme.kind is SchemeKind.MISSION:
            assert scheme.nation is state.sender
            assert scheme.what in state.hands[state.sender].known
            assert state.standings[FACTION[state.sender]].reputation > 1


def test_she_never_ends_the_game_herself():
    for position, act, events in STEPS:
        assert all(standing.reputation for standing in position.game.state.standings.values())
        assert isinstance(act, Move) or not any(isinstance(event, Won) for event in events)


def test_her_count_agrees_with_the_true_cards():
    for (game, cards), _, _ in STEPS:
        assert card_total(game.state) == 16 + len(game.state.rules.stack)
        for nation, hand in game.state.hands.items():
            assert hand.size == len(cards.hands[nation])
            assert not Counter(hand.known) - Counter(cards.hands[nation])
        assert all(
            seen in (None, true) for seen, true in zip(game.state.stack, cards.stack, strict=True)
        )


def test_her_missions_vary_and_never_hand_the_rivals_the_game():
    missions = [(game.state, one.what) for game, one in SCHEMES if one.kind is SchemeKind.MISSION]
    cards = Counter(card for _, card in missions)
    assert len(cards) == len(CARDS)
    assert max(cards.values()) < 0.55 * len(missions)
    for state, card in missions:
        assert (
            card not in OBJECTIVES or state.standings[FACTION[state.responder]].obtained(card) < 2
        )


@pytest.mark.parametrize(
    ("moves", "noticed"),
    [
        ("pass card:weapons", None),
        ("pass card:weapons pass card:merchandise pass card:merchandise", "calm"),
        (THREE_LIES, "bluffs"),
        (
            "pass card:weapons denounce:weapons card:files denounce:files card:merchandise "
            "denounce:weapons card:weapons",
            "brink",
        ),
        (
            "denounce:weapons card:weapons denounce:weapons card:files "
            "capture card:files truth card:files",
            "streak",
        ),
        (
            "capture card:files truth card:weapons "
            + "pass card:counter_spy " * 3
            + "capture card:files truth card:weapons",
            "liar",
        ),
        (
            "denounce:weapons card:weapons denounce:files card:files "
            "pass card:files denounce:weapons card:weapons",
            "comeback",
        ),
    ],
)
def test_remarks(moves, noticed):
    state = state_with()
    for move in moves.split():
        state, _ = turn.apply(state, Move(move))
    remark = next(memory.remarks(state), None)
    assert (remark and remark.id) == noticed


def test_the_debrief_picks_the_lie_that_won_an_objective_card():
    state = state_with()
    moves = "capture card:files truth card:weapons capture card:files truth card:merchandise"
    for move in f"{moves} capture card:files lie card:files denounce:weapons card:weapons".split():
        state, _ = turn.apply(state, Move(move))
    state = state._replace(winner=RED)
    assert memory.best_bluff(state).turn == memory.turning_point(state).turn == 1


def test_honours_are_counted_by_person_and_may_be_shared():
    state, _ = after(state_with(), THREE_LIES)
    four = {nation: nation for nation in (USSR, UK, CUBA, USA)}
    assert list(memory.honours(state, four)) == [
        ("liar", (USSR, CUBA), 1),
        ("interrogator", (USSR,), 1),
    ]
    assert next(memory.honours(state, four | {CUBA: USSR})) == ("liar", (USSR,), 2)


def test_the_turning_point_is_a_turn_that_the_winner_won():
    for game in GAMES:
        position, act, _ = game[-1]
        state = dealer.play(position, act)[0].game.state
        assert memory.turning_point(state).won_by is state.winner
