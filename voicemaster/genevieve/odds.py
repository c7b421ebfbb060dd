"""What the card in Transit is likely to be, from counting and from the sender's record."""

from collections.abc import Callable
from functools import lru_cache
from math import prod

from voicemaster.genevieve.encoding import pool
from voicemaster.genevieve.game import Game
from voicemaster.genevieve.mind import SchemeKind
from voicemaster.genevieve.stakes import Claims, Odds, turn_game
from voicemaster.rules.cards import CARDS, CLAIMABLE, FACTION, OBJECTIVES, Card
from voicemaster.rules.state import Hand, Played, State

OPEN_MIND = 2  # how many turns of evidence her first impression is worth
MEMORY = 12  # turns of a sender's record
SHREWD = 0.7  # of the senders with no habit, those who play the equilibrium
# Her first impression of each habit, and how it weighs a kind of card of which it has `copies`.
HABITS: tuple[tuple[float, Callable[[Card, float], float]], ...] = (
    (0.7, lambda card, copies: 1),  # no habit
    (0.1, lambda card, copies: copies),
    (0.05, lambda card, copies: copies**4),
    (0.05, lambda card, copies: copies**-4),
    (0.05, lambda card, copies: 10 if card in OBJECTIVES else 1),
    (0.05, lambda card, copies: 1 if card in OBJECTIVES else 10),
)


def normalised(weights: Odds) -> Odds:
    total = sum(weights.values())
    return {card: weight / total for card, weight in weights.items() if weight > 0}


def counted(state: State) -> Odds:
    """The odds if the sender picked any card in hand."""
    return normalised(_copies(state.hands[state.sender], tuple(pool(state))))


def flattened(odds: Odds) -> Odds:
    """The odds against a wary sender, who sends a spare copy no more often than a single one."""
    return normalised({card: min(chance, 1 / len(CARDS)) for card, chance in odds.items()})


def with_mission(game: Game, odds: Odds) -> Odds:
    """Everyone hears a mission, and knows how often the sender's faction obeys her."""
    wants = game.wants
    if not (game.mind and wants and wants.kind is SchemeKind.MISSION):
        return odds
    faction, asked = FACTION[game.state.sender], Card(str(wants.what))
    if not 0 < odds.get(asked, 0) < 1:
        return odds
    heeds = [heed.followed for heed in game.mind.heeds if heed.faction is faction]
    obeys = (sum(heeds) + OPEN_MIND * odds[asked]) / (len(heeds) + OPEN_MIND)
    rest = (1 - obeys) / (1 - odds[asked])
    return {card: obeys if card is asked else chance * rest for card, chance in odds.items()}


def record(state: State) -> list[Played]:
    """The turns in which the sender's faction sent: allies confer, so they play alike."""
    faction = FACTION[state.sender]
    return [played for played in state.past if FACTION[played.sender] is faction]


def studied(game: Game) -> Odds:
    """The odds under each way of playing, weighed by how well it explains the sender's record."""
    state, anything = game.state, (1,) * len(CARDS)
    past = [(one.card, _by_habit(one.hand, anything)) for one in record(state)[-MEMORY:]]
    weights = [
        impression * prod(sends[habit].get(card, 1) for card, sends in past)
        for habit, (impression, _) in enumerate(HABITS)
    ]
    shrewd = SHREWD * weights[0] / sum(weights)
    weights[0] *= 1 - SHREWD
    now = list(zip(weights, _by_habit(state.hands[state.sender], tuple(pool(state))), strict=True))
    blend = {card: sum(weight * sends.get(card, 0) for weight, sends in now) for card in CARDS}
    habitual, solved = with_mission(game, normalised(blend)), turn_game(game).cards
    return normalised(
        {card: (1 - shrewd) * one + shrewd * solved[card] for card, one in habitual.items()}
    )


def honesty(state: State) -> float:
    """The chance that the sender's next claim is true."""
    claims = [played for played in record(state) if played.claim]
    return (sum(not played.lied for played in claims) + OPEN_MIND) / (len(claims) + 2 * OPEN_MIND)


def claims(hand: Hand, honest: float = 0.5) -> Claims:
    """From a sender who avoids any lie that a count of the hand would give away."""
    odds = {}
    for card in CLAIMABLE:
        lies = [one for one in CLAIMABLE if one is not card and hand.may_hold(one)]
        odds[card] = normalised({card: honest} | {one: (1 - honest) / len(lies) for one in lies})
    return odds


@lru_cache(maxsize=1024)
def _by_habit(hand: Hand, unseen: tuple[int, ...]) -> list[Odds]:
    held = {card: copies for card, copies in _copies(hand, unseen).items() if copies}
    return [
        normalised({card: min(one, 1) * weigh(card, max(one, 1)) for card, one in held.items()})
        for _, weigh in HABITS
    ]


def _copies(hand: Hand, unseen: tuple[int, ...]) -> Odds:
    """How many of each card the hand holds, on average."""
    return {
        card: hand.known.count(card) + hand.unseen * left / (sum(unseen) or 1)
        for card, left in zip(CARDS, unseen, strict=True)
    }
