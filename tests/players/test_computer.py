from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest

from tests.support.games import MERCHANDISE, USSR, WEAPONS, dealt_game, state_with
from voicemaster.genevieve.advice import as_called
from voicemaster.genevieve.encoding import CALLS, CAUGHT, FOOLED
from voicemaster.genevieve.game import Game, play
from voicemaster.genevieve.mind import Mind, Scheme, SchemeKind
from voicemaster.genevieve.stakes import call_values, turn_game
from voicemaster.players import dealer
from voicemaster.players.dealer import View
from voicemaster.players.roster import STRATEGIES
from voicemaster.players.simulation import Player, play_games, player_named, summarise
from voicemaster.players.strategy import choose, mix
from voicemaster.rules.cards import CLAIMABLE, FACTION, MEMBERS, RIVAL, in_order
from voicemaster.rules.moves import CARD_OF, NAME, Move, Prompt
from voicemaster.rules.state import Rules
from voicemaster.rules.turn import refusal
from voicemaster.system.errors import BadInput

STRENGTHS = ("easy", "medium", "hard")


def with_other_secrets(position, hidden_from, rng):
    """The same public game, with every card that a faction cannot see dealt afresh."""
    (state, _), cards = position
    rivals = MEMBERS[RIVAL[hidden_from]]
    unseen = Counter(true for seen, true in zip(state.stack, cards.stack, strict=True) if not seen)
    for nation in rivals:
        unseen += Counter(cards.hands[nation]) - Counter(state.hands[nation].known)
    pool = list(dealer.shuffled(tuple(unseen.elements()), rng))
    hands = dict(cards.hands)
    for nation in rivals:
        known, count = state.hands[nation]
        hands[nation] = in_order(known + tuple(pool.pop() for _ in range(count)))
    transit = cards.transit
    if transit and state.sender in rivals:
        transit = rng.choice(hands[state.sender])
    stack = tuple(seen or pool.pop() for seen in state.stack)
    return position._replace(cards=dealer.Cards(hands, stack, transit))


@pytest.mark.parametrize("strength", STRENGTHS)
def test_hidden_cards_change_neither_its_choice_nor_her_schemes(strength):
    rng, changed = Random(1), Counter()
    for seed in range(25):
        for position, act, _ in dealt_game(seed, strength):
            other = with_other_secrets(position, FACTION[position.actor], rng)
            changed["cards"] += other.cards.stack != position.cards.stack
            changed["transit"] += other.cards.transit != position.cards.transit
            if isinstance(act, Scheme):
                assert dealer.automatic(other) == act
            elif dealer.automatic(position) is None:
                first, second = (
                    choose(STRATEGIES[strength], "own", one.view(), Random(seed))
                    for one in (position, other)
                )
                assert first == second
    assert min(changed["cards"], changed["transit"]) > 100


@pytest.mark.parametrize("strength", STRENGTHS)
def test_it_bluffs_and_mixes_its_choices(strength):
    first_cards, first_calls, honest = set(), set(), set()
    for seed in range(60):
        steps = [step for step in dealt_game(seed, strength) if isinstance(step[1], Move)]
        first_cards.add(steps[0][1])
        first_calls.add(steps[1][1])
        claims = [(one, act) for one, act, _ in steps if one.prompt is Prompt.CLAIM]
        honest |= {
            CARD_OF[act] is one.cards.transit for one, act in claims if act is not Move.COUNTER_SPY
        }
    assert len(first_cards) > 1
    assert len(first_calls) > 1
    assert honest == {True, False}


def odds_of(view):
    weights = mix(STRATEGIES["hard"], "own", view)
    return Counter({move: weight / sum(weights.values()) for move, weight in weights.items()})


def test_no_answer_to_hard_does_better_than_the_turn_is_worth():
    """From its public choices alone, with every claim and every verdict tried."""
    captures = 0
    for seed in range(12):
        for position, _, _ in dealt_game(seed, "hard"):
            state = position.game.state
            if position.prompt is not Prompt.SEND or dealer.automatic(position):
                continue
            game, hand = as_called(position.game), position.view().hand
            turn = turn_game(game)
            calls = odds_of(View(game, Prompt.CALL, state.responder, (), None))
            if state.hands[state.sender].unseen or refusal(state, Move.CAPTURE):
                continue
            captured, _ = play(game, Move.CAPTURE)
            captures += calls[Move.CAPTURE] > 0

            # Against it as the sender.
            sent = {CARD_OF[move]: odds for move, odds in odds_of(position.view()).items()}
            claims = {
                card: {
                    CARD_OF[move]: odds
                    for move, odds in odds_of(
                        View(captured, Prompt.CLAIM, state.sender, hand, card)
                    ).items()
                }
                for card in CLAIMABLE
            }
            assert all(
                claims[card][card] in (pytest.approx(0.5), 1) for card in sent.keys() & claims
            )
            if all(ends[FOOLED] >= ends[CAUGHT] for ends in turn.outcomes.values()):
                assert max(call_values(game, sent, claims).values()) < 1 - turn.value + 1e-4

            # Against it as the responder.
            for card, claim in product(set(hand), CLAIMABLE):
                judging = play(captured, NAME[claim])[0]
                verdicts = odds_of(View(judging, Prompt.VERDICT, state.responder, (), None))
                caught = verdicts[Move.TRUTH if claim is card else Move.LIE]
                endings = [calls[call] for call in CALLS[:CAUGHT]]
                endings += [calls[Move.CAPTURE] * one for one in (caught, 1 - caught)]
                assert np.dot(endings, turn.outcomes[card]) < turn.value + 1e-4
    assert captures > 10


def test_hard_opens_with_no_habit():
    position = dealer.deal(Rules(), True, Rules().stack)
    sent, called = position.view(), dealer.play(position, Move.WEAPONS)[0].view()
    assert odds_of(sent)[Move.WEAPONS] > 0.2
    assert max(*odds_of(sent).values(), *odds_of(called).values()) < 0.7


def test_hard_keeps_a_second_kind_of_card_when_she_asks_for_one_back():
    state = state_with(hands={USSR: (WEAPONS, WEAPONS, WEAPONS, MERCHANDISE)})
    for penalty in (False, True):
        game = Game(state, Mind(wants=Scheme(SchemeKind.RETURN, USSR), penalty=penalty))
        view = View(game, Prompt.ORDER, USSR, state.hands[USSR].known, None)
        assert odds_of(view).keys() <= {Move.WEAPONS} | (set() if penalty else {Move.REFUSE})


def summary(first, second, games=120, rules=None, seed=0):
    first, second = player_named(first), player_named(second)
    return summarise(
        first, second, list(play_games(first, second, rules or Rules(), True, games, seed))
    )


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("hard", "medium"),
        ("medium", "easy"),
        ("advised", "random"),
        ("counter:cooperate", "counter:defy"),
    ],
)
def test_better_play_wins_more(better, worse):
    assert summary(better, worse)["players"][0]["interval"][0] > 0.5


def test_hoarders_are_stopped_by_the_ultimatum():
    result = summary("hoarder:defy", "hoarder:defy", games=20)
    assert result["ultimatum"] > 0.5
    assert result["turns"]["max"] <= 45


def test_a_seed_repeats_a_simulation():
    assert summary("hard", "random", 20) == summary("hard", "random", 20)
    assert summary("hard", "random", 20) != summary("hard", "random", 20, seed=1)


def test_the_interval_is_wilsons():
    results = list(play_games(Player("random"), Player("random"), Rules(), False, 10, 0))
    results = [result._replace(first_won=at < 8) for at, result in enumerate(results)]
    first = summarise(Player("random"), Player("random"), results)["players"][0]
    assert first["interval"] == pytest.approx([0.4902, 0.9433], abs=1e-4)


@pytest.mark.parametrize("name", ["genius", "hard:sulk", ""])
def test_an_unknown_strategy_lists_the_real_ones(name):
    with pytest.raises(BadInput, match="counter"):
        player_named(name)
