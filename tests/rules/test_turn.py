"""Every row of the tables in docs/rules.md."""

import pytest

from tests.support.games import (
    BLUE,
    CUBA,
    FILES,
    MERCHANDISE,
    RED,
    SPY,
    UK,
    USA,
    USSR,
    WEAPONS,
    after,
    card_total,
    state_with,
)
from voicemaster.rules import turn
from voicemaster.rules.events import Skipped, UltimatumBegan, UltimatumNears
from voicemaster.rules.moves import IllegalMove, Move, Refusal
from voicemaster.rules.state import Hand, Rules

ONE_OF_EACH = (WEAPONS, FILES, MERCHANDISE, SPY)
THROUGH = ["pass card:{}", "capture card:weapons {wrong} card:{}"]
INTERCEPTED = ["denounce:{0} card:{0}", "capture card:weapons {right} card:{}"]


def send(card, script):
    right, wrong = ("truth", "lie") if card is WEAPONS else ("lie", "truth")
    start = state_with(hands={USSR: ONE_OF_EACH, UK: (FILES,), CUBA: (), USA: ()})
    return after(start, script.format(card, right=right, wrong=wrong))[0]


def test_the_deal():
    state = turn.deal(Rules())
    assert state.hands[USSR] == state.hands[USA] == Hand((WEAPONS, WEAPONS, MERCHANDISE, SPY))
    assert state.hands[UK] == state.hands[CUBA] == Hand((FILES, FILES, MERCHANDISE, SPY))
    assert state.stack == (None,) * 8
    assert card_total(state) == 24
    assert state.standings == {RED: (3, 3, 0, 0), BLUE: (3, 3, 0, 0)}


def test_plane_and_phone_move_clockwise():
    seats = [(state_with(turn=n).sender, state_with(turn=n).responder) for n in range(1, 6)]
    assert seats == [(USSR, USA), (UK, USSR), (CUBA, UK), (USA, CUBA), (USSR, USA)]


@pytest.mark.parametrize(
    ("moves", "fate", "red", "blue"),
    [  # reputation and capture points, from (2, 3) each
        ("pass card:weapons", "through", (2, 3), (3, 3)),
        ("denounce:weapons card:weapons", "intercepted", (1, 3), (2, 3)),
        ("denounce card:weapons card:weapons", "intercepted", (1, 3), (2, 3)),
        ("denounce:files card:weapons", "under_stack", (2, 3), (1, 3)),
        ("capture card:counter_spy", "through", (2, 4), (2, 2)),
        ("capture card:weapons truth card:weapons", "intercepted", (2, 3), (2, 2)),
        ("capture card:files lie card:weapons", "intercepted", (2, 3), (2, 2)),
        ("capture card:weapons lie card:weapons", "through", (2, 3), (2, 2)),
        ("capture card:files truth card:weapons", "through", (2, 3), (2, 2)),
        ("pass card:counter_spy", "through", (2, 3), (3, 3)),
        ("denounce:counter_spy card:counter_spy", "intercepted", (1, 3), (2, 3)),
        # A Counter Spy that turns up late is still a captured Counter Spy.
        ("capture card:files card:counter_spy", "through", (2, 4), (2, 2)),
        ("capture card:files lie card:counter_spy", "through", (2, 4), (2, 2)),
        # A second claim, or a second call, replaces the first.
        ("capture card:files card:weapons truth card:weapons", "intercepted", (2, 3), (2, 2)),
        ("denounce pass card:weapons", "through", (2, 3), (3, 3)),
    ],
)
def test_calls(moves, fate, red, blue):
    state, _ = after(state_with(red={"reputation": 2}, blue={"reputation": 2}), moves)
    assert state.past[-1].fate == fate
    assert (state.standings[RED][:2], state.standings[BLUE][:2]) == (red, blue)
    assert (state.turn, state.prompt, card_total(state)) == (2, "call", 24)


@pytest.mark.parametrize("card", [WEAPONS, FILES])
@pytest.mark.parametrize(
    ("scripts", "taker", "other"), [(THROUGH, RED, BLUE), (INTERCEPTED, BLUE, RED)]
)
def test_an_objective_card_is_obtained(card, scripts, taker, other):
    for script in scripts:
        state = send(card, script)
        assert (state.standings[taker].obtained(card), state.standings[other].obtained(card)) == (
            1,
            0,
        )
        assert [hand.size for hand in state.hands.values()] == [3, 1, 0, 0]


@pytest.mark.parametrize(
    ("sender_turn", "moves", "seeker"),
    [
        (1, "pass card:weapons", CUBA),
        (1, "denounce:weapons card:weapons", UK),
        (2, "pass card:files", USA),
        (2, "denounce:files card:files", USSR),
    ],
)
def test_it_lies_by_the_nation_that_seeks_it(sender_turn, moves, seeker):
    _, events = after(state_with(turn=sender_turn), moves)
    assert [event.taker for event in events if hasattr(event, "taker")] == [seeker]


@pytest.mark.parametrize(
    ("card", "script", "holder", "draws"),
    [
        *((MERCHANDISE, script, CUBA, 1) for script in THROUGH),
        *((MERCHANDISE, script, USA, 0) for script in INTERCEPTED),
        (SPY, THROUGH[0], CUBA, 0),
        (SPY, "capture card:{}", CUBA, 0),
        (SPY, INTERCEPTED[0], USA, 0),
    ],
)
def test_a_utility_card_goes_to_a_hand(card, script, holder, draws):
    state = send(card, script)
    assert state.hands[holder] == Hand((card,))
    assert (state.hands[USSR].unseen, len(state.stack)) == (draws, 8 - draws)


def test_merchandise_draws_nothing_from_an_empty_stack():
    state, _ = after(state_with(stack=()), "pass card:merchandise")
    assert state.hands[USSR].size == 3


def test_reputation_has_a_ceiling_and_capture_points_have_none():
    assert after(state_with(), "pass card:weapons")[0].standings[BLUE].reputation == 3
    state, _ = after(state_with(red={"capture": 6}), "capture card:counter_spy")
    assert state.standings[RED].capture == 7


def test_the_capture_point_goes_at_the_call():
    assert after(state_with(), "capture")[0].standings[BLUE].capture == 2


@pytest.mark.parametrize(
    ("setting", "moves", "winner", "victory"),
    [
        ({"red": {"weapons": 2}}, "pass card:weapons", RED, "military"),
        ({"blue": {"weapons": 2}}, "capture card:files lie card:weapons", BLUE, "military"),
        ({"blue": {"files": 2}, "turn": 2}, "pass card:files", BLUE, "information"),
        ({"red": {"reputation": 1}}, "denounce:merchandise card:merchandise", BLUE, "political"),
        ({"blue": {"reputation": 1}}, "denounce:files card:weapons", RED, "political"),
        (
            {"red": {"reputation": 1}, "blue": {"weapons": 2}},
            "denounce:weapons card:weapons",
            BLUE,
            "military",
        ),
        ({"rules": Rules(weapons_to_win=1)}, "pass card:weapons", RED, "military"),
    ],
)
def test_victories(setting, moves, winner, victory):
    start = state_with(**setting)
    state, _ = after(start, moves)
    assert (state.winner, state.victory, state.prompt) == (winner, victory, "over")
    assert state.turn == start.turn
    assert turn.legal_moves(state) == ()


def test_the_winning_turn_is_settled_in_full():
    state, _ = after(state_with(red={"weapons": 2}, blue={"reputation": 1}), "pass card:weapons")
    assert state.standings[BLUE].reputation == 2


def test_an_empty_handed_sender_draws_first():
    state, _ = after(state_with(hands={UK: ()}), "pass card:weapons")
    assert (state.turn, state.hands[UK], len(state.stack)) == (2, Hand((), 1), 7)


def test_with_the_stack_empty_too_the_turn_is_skipped():
    state, events = after(state_with(hands={UK: (), CUBA: ()}, stack=()), "pass card:weapons")
    assert (state.turn, state.sender) == (4, USA)
    assert [event for event in events if isinstance(event, Skipped)] == [Skipped(UK), Skipped(CUBA)]


def test_capture_is_refused_with_no_points():
    state = state_with(blue={"capture": 0})
    assert turn.refusal(state, Move.CAPTURE) is Refusal.NO_CAPTURE_POINTS
    with pytest.raises(IllegalMove):
        turn.apply(state, Move.CAPTURE)


def test_the_ultimatum():
    assert UltimatumNears(4) in after(state_with(turn=36), "pass card:weapons")[1]
    assert Move.PASS in turn.legal_moves(state_with(turn=40))
    state, events = after(state_with(turn=40), "pass card:weapons")
    assert UltimatumBegan() in events
    assert all(move.startswith("denounce") for move in turn.legal_moves(state))
    assert turn.refusal(state, Move.PASS) is turn.refusal(state, Move.CAPTURE) is Refusal.ULTIMATUM


@pytest.mark.parametrize(
    ("hand", "left"),
    [
        (Hand((WEAPONS, SPY), 1), Hand((SPY,), 1)),  # a known copy first
        (Hand((FILES, SPY), 1), Hand((FILES, SPY), 0)),  # else an unseen draw
        (Hand((FILES, FILES, SPY)), Hand((), 2)),  # else the count was wrong
    ],
)
def test_a_shown_card_leaves_the_count(hand, left):
    assert after(state_with(hands={USSR: hand}), "pass card:weapons")[0].hands[USSR] == left


def test_a_card_under_the_stack_stays_known():
    state, _ = after(state_with(stack=()), "denounce:files card:weapons pass card:merchandise")
    assert state.hands[UK] == Hand((WEAPONS, FILES, FILES, SPY))
