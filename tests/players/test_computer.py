from collections import Counter
from random import Random

import pytest

from tests.support.games import dealt_game
from voicemaster.genevieve.mind import Scheme
from voicemaster.players import dealer
from voicemaster.players.roster import STRATEGIES
from voicemaster.players.simulation import Player, play_games, player_named, summarise
from voicemaster.players.strategy import choose
from voicemaster.rules.cards import FACTION, MEMBERS, RIVAL, in_order
from voicemaster.rules.moves import CARD_OF, Move, Prompt
from voicemaster.rules.state import Rules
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


def summary(first, second, games=200, rules=None, seed=0):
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
