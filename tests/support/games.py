"""Positions for tests, and whole games played at random."""

from random import Random

from voicemaster.players import dealer
from voicemaster.players.roster import STRATEGIES
from voicemaster.players.strategy import choose
from voicemaster.rules import turn
from voicemaster.rules.cards import Card, Faction, Nation
from voicemaster.rules.moves import Move, Prompt
from voicemaster.rules.state import Hand, Rules

RED, BLUE = Faction
USSR, UK, CUBA, USA = Nation
WEAPONS, FILES, MERCHANDISE, SPY = Card


def state_with(*, hands=None, red=None, blue=None, rules=None, **fields):
    state = turn.deal(rules or Rules())
    standings = {
        RED: state.standings[RED]._replace(**red or {}),
        BLUE: state.standings[BLUE]._replace(**blue or {}),
    }
    hands = {
        one: hand if isinstance(hand, Hand) else Hand(hand) for one, hand in (hands or {}).items()
    }
    return state._replace(hands={**state.hands, **hands}, standings=standings, **fields)


def after(state, moves):
    events = []
    for move in moves.split():
        state, more = turn.apply(state, Move(move))
        events += more
    return state, events


def card_total(state):
    won = sum(standing.weapons + standing.files for standing in state.standings.values())
    return sum(hand.size for hand in state.hands.values()) + len(state.stack) + won


def dealt_game(seed, strategy="random", rules=None):
    """Yields (position, act, events) through a game in which her wishes are a toss-up."""
    rng, rules = Random(seed), rules or Rules()
    position = dealer.deal(rules, True, dealer.shuffled(rules.stack, rng))
    while not position.game.state.winner:
        act = dealer.automatic(position)
        if act is None:
            act = choose(
                STRATEGIES[strategy], rng.choice(("cooperate", "defy")), position.view(), rng
            )
        following, events = dealer.play(position, act)
        yield position, act, events
        position = following


def any_answer(snapshot, rng):
    """What a careless table might say: now and then a card that the count rules out."""
    answers = [one for one in snapshot.answers if one != "advice"]
    return (
        "yes" if snapshot.prompt is Prompt.CONFIRM and rng.random() < 0.3 else rng.choice(answers)
    )


def play_out(sit, seed):
    """Types random answers until the game is over; yields each update."""
    rng = Random(seed)
    while not sit.snapshot.winner:
        yield sit.type(any_answer(sit.snapshot, rng))
