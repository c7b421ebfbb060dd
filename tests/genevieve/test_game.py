"""What following, ignoring and refusing her does."""

import pytest

from tests.support.games import BLUE, CUBA, RED, SPY, UK, USA, USSR, WEAPONS, state_with
from voicemaster.genevieve import schemes
from voicemaster.genevieve.game import Game, duty, play
from voicemaster.genevieve.mind import Exposed, Mind, Scheme, SchemeKind
from voicemaster.rules.moves import IllegalMove, Move
from voicemaster.rules.state import Hand


def game_with(trust=(0, 0), **state):
    # Far enough ahead that she starts nothing of her own accord.
    return Game(state_with(**state), Mind(trust={RED: trust[0], BLUE: trust[1]}, considered=99))


def go(game, *acts):
    """Plays the acts, and lets her do whatever she then must."""
    events = []
    for act in acts:
        if act is not None:
            game, more = play(game, Move(act) if isinstance(act, str) else act)
            events += more
        while task := duty(game):
            game, more = play(game, schemes.decide(game, task))
            events += more
    return game, events


def advised(call):
    return play(game_with(), Scheme(SchemeKind.ADVICE, USA, call))[0]


@pytest.mark.parametrize(
    ("advice", "moves", "trust"),
    [
        ("pass", ["pass"], 1),
        ("pass", ["capture"], -1),
        ("denounce:files", ["denounce"], 0),
        ("denounce:files", ["denounce", "card:files"], 1),
        ("denounce:files", ["denounce:weapons"], -1),
        ("capture", ["denounce", "capture"], 1),
    ],
)
def test_advice_is_judged_when_the_call_stands(advice, moves, trust):
    assert go(advised(advice), *moves)[0].mind.trust == {RED: 0, BLUE: trust}


def test_she_advises_only_once_the_card_is_down():
    waiting, _ = go(game_with(), Scheme(SchemeKind.LAY, USSR))
    assert waiting.wants.what is None
    with pytest.raises(IllegalMove):
        play(waiting, Move.REFUSE)
    assert go(waiting, "done")[0].wants[:2] == (SchemeKind.ADVICE, USA)
    early, _ = go(waiting, "pass")
    assert (early.state.prompt, early.wants, early.mind.trust[BLUE]) == ("reveal", None, 0)


@pytest.mark.parametrize(
    ("moves", "trust"),
    [
        (["pass", "card:merchandise"], 1),
        (["denounce:merchandise", "card:merchandise"], 1),
        (["capture", "card:merchandise", "truth", "card:weapons"], -1),
        (["capture", "card:counter_spy"], -1),
    ],
)
def test_a_mission_is_followed_if_its_card_was_laid(moves, trust):
    game, _ = go(game_with(), Scheme(SchemeKind.MISSION, USSR, "merchandise"), *moves)
    assert game.mind.trust == {RED: trust, BLUE: 0}


@pytest.mark.parametrize(
    ("kind", "answer", "trust", "hand", "stack"),
    [
        (SchemeKind.DRAW, "done", 1, 5, 7),
        (SchemeKind.DRAW, "refuse", -1, 4, 8),
        (SchemeKind.RETURN, "card:files", 1, 3, 9),
        (SchemeKind.RETURN, "refuse", -1, 4, 8),
    ],
)
def test_requests(kind, answer, trust, hand, stack):
    (state, mind), _ = go(game_with(), Scheme(kind, CUBA), answer)
    assert (mind.trust[RED], state.hands[CUBA].size, len(state.stack)) == (trust, hand, stack)
    assert state.standings[RED].capture == 3


@pytest.mark.parametrize(
    ("setting", "standing", "cards"),
    [({"red": {"reputation": 2}}, (3, 3), 8), ({}, (3, 3), 9), ({"stack": ()}, (3, 4), 8)],
)
def test_a_reward_is_reputation_else_a_draw_else_a_capture_point(setting, standing, cards):
    (state, mind), events = go(game_with((2, 0), **setting), None)
    assert state.standings[RED][:2] == standing
    assert state.hands[USSR].size + state.hands[CUBA].size == cards
    assert mind.trust[RED] == 0
    assert [event.nation in (UK, USA) for event in events if isinstance(event, Exposed)] == [True]


def test_a_punishment_costs_reputation_and_shows_a_hand():
    (state, mind), events = go(game_with((0, -2)), None)
    assert (state.standings[BLUE].reputation, mind.trust[BLUE]) == (2, 0)
    assert Exposed(UK, state.hands[UK].known) in events


@pytest.mark.parametrize(
    ("answer", "capture", "stack"), [("card:counter_spy", 3, 9), ("refuse", 2, 8)]
)
def test_at_one_reputation_she_takes_a_card(answer, capture, stack):
    game, _ = go(game_with((0, -2), blue={"reputation": 1}), None)
    assert game.order.kind is SchemeKind.RETURN
    (state, mind), _ = go(game, answer)
    assert (state.standings[BLUE][:2], len(state.stack)) == ((1, capture), stack)
    assert (mind.trust[BLUE], mind.wants) == (0, None)


@pytest.mark.parametrize(("had", "left"), [(3, 2), (0, 0)])
def test_with_no_card_either_she_takes_a_capture_point(had, left):
    blue = {"reputation": 1, "capture": had}
    (state, mind), _ = go(game_with((0, -2), blue=blue, hands={UK: (), USA: ()}), None)
    assert (state.standings[BLUE][:2], mind.wants) == ((1, left), None)


@pytest.mark.parametrize(("answer", "capture"), [("done", 3), ("refuse", 2)])
def test_a_hand_that_she_does_not_know_is_shown_by_its_owner(answer, capture):
    game, _ = go(game_with((2, 0), hands={USA: Hand((SPY,), 1)}), None)
    assert game.order[:2] == (SchemeKind.SHOW, USA)
    (state, mind), _ = go(game, answer)
    assert (state.standings[BLUE].capture, mind.trust[BLUE]) == (capture, 0)


def test_a_sender_whose_last_card_she_took_draws_another():
    start = game_with((-2, 0), red={"reputation": 1}, hands={USSR: (WEAPONS,), CUBA: ()})
    (state, _), _ = go(start, None, "card:weapons")
    assert (state.hands[USSR], state.turn) == (Hand((), 1), 1)


def test_she_settles_only_when_the_turn_is_over():
    game = advised("pass")
    game = game._replace(mind=game.mind._replace(trust={RED: 0, BLUE: 1}))
    game, _ = go(game, "pass")
    assert game.mind.trust[BLUE] == 2
    assert go(game, "card:weapons")[0].mind.trust[BLUE] == 0
