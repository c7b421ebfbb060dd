"""Her advice, its reasons and its odds, over many seeded games."""

from itertools import product
from statistics import fmean

import pytest

from tests.support.games import CUBA, SPY, USSR, WEAPONS, after, dealt_game, state_with
from voicemaster.genevieve import odds, schemes
from voicemaster.genevieve.advice import advise, as_called, can_lose, chance
from voicemaster.genevieve.encoding import encode
from voicemaster.genevieve.game import Game
from voicemaster.genevieve.mind import Mind
from voicemaster.rules import turn
from voicemaster.rules.cards import CARDS, CLAIMABLE, FACTION, OBJECTIVES, RIVAL
from voicemaster.rules.moves import CARD_OF, VERDICTS, Move, Prompt
from voicemaster.rules.state import Hand, Rules


@pytest.fixture(scope="module")
def asked():
    """The positions in which she may be asked for advice."""
    return [
        position
        for seed in range(40)
        for strategy in ("random", "counter")
        for position, act, _ in dealt_game(seed, strategy)
        if position.prompt in (Prompt.CALL, Prompt.VERDICT) and isinstance(act, Move)
    ]


@pytest.fixture(scope="module")
def choices(asked):
    return [position.game for position in asked if not position.game.state.ultimatum]


def test_she_never_advises_a_refused_call_or_a_pass_that_may_lose(choices):
    for game in choices:
        state, move = game.state, Move(advise(game).what)
        assert move in turn.legal_moves(state)
        if move is Move.PASS:
            theirs, hand = state.standings[FACTION[state.sender]], state.hands[state.sender]
            assert not any(
                theirs.obtained(card) == 2 and hand.may_hold(card) for card in OBJECTIVES
            )


def loses(state, call):
    """Plays the turn out with every card that the sender may hold, and every verdict."""
    cards = [card for card in CARDS if state.hands[state.sender].may_hold(card)]
    turns = [f"{call} card:{card}" for card in cards if call != "capture" or card is SPY]
    if call == "capture":
        turns += [
            f"capture card:{card} {verdict} card:{card}"
            for card, verdict in product(set(cards) - {SPY}, VERDICTS)
        ]
    return any(after(state, moves)[0].winner is FACTION[state.sender] for moves in turns)


def test_unasked_she_never_urges_a_call_that_can_lose_when_a_safe_one_exists(choices):
    restrained = 0
    for game in (one for one in choices if one.state.prompt is Prompt.CALL and not one.wants):
        calls = set(turn.legal_moves(game.state)) - {Move.DENOUNCE}
        safe = {call for call in calls if not loses(game.state, call)}
        urged = schemes.decide(game, "advise").what
        assert urged in (safe or calls)
        assert safe == {call for call in calls if not can_lose(game.state, call)}
        restrained += urged != advise(game).what
    assert restrained > 10


def is_true(game, reason):
    state, (name, card, number, total) = game.state, reason
    hand, side = state.hands[state.sender], FACTION[state.sender]
    ours = state.standings[RIVAL[side]]
    sent = [played for played in state.past if FACTION[played.sender] is side]
    claims = [played.claim is played.card for played in sent if played.claim]
    possible = [one for one in (CLAIMABLE if state.claim else CARDS) if hand.may_hold(one)]
    return {
        "holds": lambda: (hand.known.count(card), hand.size, hand.unseen) == (number, total, 0),
        "at_least": lambda: (hand.known.count(card), hand.size) == (number, total),
        "unseen": lambda: 0 < number == hand.unseen,
        "nothing_else": lambda: possible == [card],
        "not_held": lambda: card not in possible,
        "habit": lambda: (sum(one.card is card for one in sent), len(sent)) == (number, total),
        "mission": lambda: game.wants.what == card,
        "toss_up": lambda: len(possible) > 1 and chance(game, advise(game).what) < 0.75,
        "threat": lambda: state.standings[side].obtained(card) == 2,
        "harmless": lambda: not set(possible) & set(OBJECTIVES),
        "uncertain": lambda: 1 < len(possible) == number,
        "mend_reputation": lambda: ours.reputation == number < 3,
        "last_reputation": lambda: ours.reputation == 1,
        "no_counter_spy": lambda: "counter_spy" not in possible,
        "no_risk": lambda: advise(game).what == "capture",
        "liar": lambda: (claims.count(False), len(claims)) == (number, total),
        "honest": lambda: (claims.count(True), len(claims)) == (number, total),
    }[name]()


def test_her_reasons_are_true(choices):
    reasons = [(game, advise(game).reason) for game in choices]
    assert len({reason.id for _, reason in reasons}) >= 12
    assert [reason for game, reason in reasons if not is_true(game, reason)] == []


def test_she_denounces_a_card_that_cannot_be_anything_else():
    game = Game(state_with(hands={USSR: (WEAPONS, WEAPONS)}), Mind())
    assert advise(game).what == "denounce:weapons"


def test_she_calls_a_toss_up_a_toss_up():
    hand = Hand(CARDS[:2])
    even = state_with(hands=dict.fromkeys(FACTION, hand), blue={"capture": 0}, red={"capture": 0})
    advice = advise(Game(even, None))
    assert advice.reason.id == "toss_up"
    assert chance(Game(even, None), advice.what) == pytest.approx(0.5, abs=0.05)


def test_her_odds_are_honest(asked):
    said = []
    for game, cards in asked:
        move, claim = advise(game).what, game.state.claim
        if move in CARD_OF:
            said.append((chance(game, move), CARD_OF[move] is cards.transit))
        elif claim:
            said.append((chance(game, move), (move is Move.TRUTH) == (claim is cards.transit)))
    for likely in (True, False):
        odds, worked = zip(*(one for one in said if (one[0] > 0.55) == likely), strict=True)
        assert fmean(odds) == pytest.approx(fmean(worked), abs=0.08)
    assert {worked for odds, worked in said if odds == 1} == {True}


def test_she_learns_a_habit():
    rules = Rules(weapons_to_win=9, files_to_win=9)
    hands = dict.fromkeys(FACTION, (*CARDS[:2] * 3, *CARDS[2:]))
    fresh = state_with(rules=rules, hands=hands)
    eager, timid = (
        after(fresh, f"pass card:{first} pass card:counter_spy pass card:{second} pass card:files")[
            0
        ]
        for first, second in (("weapons", "files"), ("merchandise", "counter_spy"))
    )
    eager, timid = (
        odds.studied(Game(fresh._replace(past=one.past), None)) for one in (eager, timid)
    )
    assert eager[WEAPONS] > timid[WEAPONS] + 0.05


def test_every_choice_of_a_turn_comes_from_the_same_game():
    after_advice = 0
    for seed in range(30):
        rows = {}
        for position, act, _ in dealt_game(seed):
            if position.prompt is not Prompt.ORDER and isinstance(act, Move):
                game = as_called(position.game)
                if position.prompt is not Prompt.REVEAL:
                    assert rows.setdefault(game.state.turn, encode(game)) == encode(game)
                after_advice += (
                    position.prompt is Prompt.VERDICT and game.wants != position.game.wants
                )
    assert after_advice > 3


def test_she_advises_on_a_count_that_the_table_has_overruled():
    """No deck holds this many Weapons, and no game of self-play had such rules."""
    rules = Rules(20, 20, 20, 20, 20, 1000)
    state = state_with(rules=rules, hands={USSR: Hand((WEAPONS,) * 9, 2), CUBA: ()})
    for moves in ("", "capture card:files"):
        game = Game(after(state, moves)[0], Mind())
        assert advise(game).what in turn.legal_moves(game.state)
        assert 0 <= chance(game, advise(game).what) <= 1
