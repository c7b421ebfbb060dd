"""Conceding and repairs."""

from random import Random

import pytest

from tests.support.games import BLUE, CUBA, RED, UK, USSR, card_total
from tests.table.playing import NO_CARDS, REAL, Game
from voicemaster.genevieve.mind import Scheme, SchemeKind, Withdrawn
from voicemaster.rules.events import Conceded, Drew, Repaired, Won
from voicemaster.rules.moves import Move
from voicemaster.rules.state import Hand
from voicemaster.table.table import replay_all


def wanting(game, scheme, **mind):
    position = game.table.position
    inner = position.game._replace(mind=game.mind._replace(wants=scheme, **mind))
    game.table = game.table._replace(position=position._replace(game=inner))
    return game


@pytest.mark.parametrize(
    ("seating", "moves"),
    [
        (REAL, ""),
        (REAL, "capture card:files"),
        (REAL, "pass card:weapons"),  # an order of hers is open
        (NO_CARDS, ""),
        (NO_CARDS, "card:weapons capture"),
    ],
)
def test_a_concession_ends_the_game_and_can_be_undone(seating, moves):
    game = Game(seating, meddling=True).do(moves)
    before = game.table.position
    game.do("concede:red")
    assert game.events == [Conceded(RED), Won(BLUE, "concession")]
    assert (game.table.position.prompt, game.state.winner, game.legal) == ("over", BLUE, [])
    assert game.do("undo").table.position == before


@pytest.mark.parametrize(
    ("moves", "fix", "reason"),
    [
        ("", "fix:red:reputation:3", "unchanged"),
        ("", "fix:uk:cards:4", "unchanged"),
        ("", "fix:red:weapons:0", "unchanged"),
        ("", "fix:red:reputation:0", "ends_game"),
        ("", "fix:blue:files:3", "ends_game"),
        ("", "fix:blue:weapons:9999", "ends_game"),
        ("", "fix:red:reputation:4", "ceiling"),
        ("", "fix:uk:cards:13", "total"),
        ("fix:uk:cards:12", "fix:red:files:1", "total"),
        ("capture", "fix:ussr:cards:0", "in_transit"),
        ("concede:red", "fix:red:capture:1", "over"),
        ("concede:red", "exposed", "over"),
    ],
)
def test_a_repair_is_refused_with_its_reason(moves, fix, reason):
    assert Game().do(moves).decide(fix) == reason


def test_no_more_cards_are_won_than_the_deck_holds():
    game = Game(weapons_to_win=9).do("fix:red:weapons:4 fix:blue:weapons:2")
    assert game.decide("fix:blue:weapons:3") == "total"


@pytest.mark.parametrize("word", ["exposed", "fix:red:capture:1"])
def test_cards_that_she_holds_need_no_repair(word):
    assert Game(NO_CARDS).do("card:weapons").decide(word) == "dealt"


def test_points_are_set_and_the_stack_is_left_alone():
    game = Game().do("denounce:files card:weapons")
    stack = game.state.stack
    game.do("fix:blue:reputation:3 fix:blue:capture:25")
    assert game.events == [Repaired(BLUE, "capture", 3, 25)]
    assert (game.state.standings[BLUE][:2], game.state.stack) == ((3, 25), stack)


@pytest.mark.parametrize(
    ("fix", "stack"), [("fix:cuba:cards:6", 7), ("fix:cuba:cards:0", 13), ("fix:red:files:2", 7)]
)
def test_cards_come_from_and_go_to_the_stack_whose_order_is_forgotten(fix, stack):
    game = Game().do("denounce:files card:weapons")
    before = game.table.position
    game.do(fix)
    assert game.state.stack == (None,) * stack
    repaired = Hand((), int(fix[-1])) if "cuba" in fix else before.game.state.hands[CUBA]
    assert game.state.hands == {**before.game.state.hands, CUBA: repaired}
    assert game.do("undo").table.position == before


def test_a_sender_who_turns_out_to_have_no_card_draws_one():
    game = Game().do("fix:ussr:cards:0")
    assert (game.events[1], game.state.hands[USSR]) == (Drew(USSR, "empty_hand"), Hand((), 1))


@pytest.mark.parametrize(
    "moves", ["", "denounce", "pass", "capture", "capture card:files", "capture card:files lie"]
)
def test_a_card_seen_too_early_starts_the_turn_again(moves):
    game = Game().do(moves)
    before = game.table.position
    assert game.do("exposed").table.position == Game().table.position
    assert game.do("undo").table.position == before


def test_a_card_taken_back_changes_no_trust_and_needs_a_card():
    game = wanting(Game(meddling=True), Scheme(SchemeKind.ADVICE, UK, Move.CAPTURE)).do("capture")
    assert game.do("exposed").mind.trust == {RED: 0, BLUE: 1}
    assert wanting(game, Scheme(SchemeKind.DRAW, UK)).decide("exposed") == "no_card"


@pytest.mark.parametrize(
    ("scheme", "fix", "dropped"),
    [
        (Scheme(SchemeKind.DRAW, UK), "fix:cuba:cards:12", True),
        (Scheme(SchemeKind.DRAW, UK), "fix:cuba:cards:11", False),
        (Scheme(SchemeKind.RETURN, UK), "fix:uk:cards:0", True),
        (Scheme(SchemeKind.ADVICE, UK, Move.CAPTURE), "fix:blue:capture:0", True),
        (Scheme(SchemeKind.ADVICE, UK, Move.DENOUNCE_FILES), "fix:blue:reputation:1", True),
        (Scheme(SchemeKind.ADVICE, UK, Move.PASS), "fix:blue:reputation:1", False),
        (Scheme(SchemeKind.MISSION, USSR, "weapons"), "fix:red:reputation:1", True),
    ],
)
def test_she_drops_a_wish_that_a_repair_has_spoilt_at_no_cost(scheme, fix, dropped):
    game = wanting(Game(meddling=True), scheme).do(fix)
    assert (Withdrawn(scheme) in game.events) == (game.mind.wants is None) == dropped
    assert game.mind.trust == {RED: 0, BLUE: 0}


def test_she_knows_who_drew_last():
    game = Game()
    assert game.table.last_draw is None
    assert game.do("pass card:merchandise pass card:files").table.last_draw is USSR


def test_no_run_of_repairs_breaks_a_game():
    fixes = [f"fix:{one}:cards:{n}" for one in ("ussr", "uk", "cuba", "usa") for n in (0, 1, 5, 9)]
    kinds = ("reputation", "capture", "weapons", "files")
    fixes += [f"fix:{one}:{what}:{n}" for one in (RED, BLUE) for what in kinds for n in range(4)]
    extras = [*fixes, *["undo", "undo", "undo_turn", "exposed"] * 5, "concede:blue"]
    mended = 0
    for seed in range(60):
        game = Game(meddling=True)
        trust = game.mind.trust
        for word in game.wander(Random(seed), extras, 80):
            state = game.state
            assert card_total(state) == 24
            assert state.winner or game.legal
            assert state.winner or game.mind.wants or state.hands[state.sender].size
            if word.startswith(("fix", "exposed")):
                mended += 1
                assert not state.winner
                assert game.mind.trust == trust or 2 in map(abs, trust.values())
                assert all(1 <= one.reputation <= 3 for one in state.standings.values())
            trust = game.mind.trust
        assert list(replay_all(game.table.setup, game.records))[-1][0] == game.table
    assert mended > 300
