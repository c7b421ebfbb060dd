"""What the card in Transit is likely to be, from counting and from the sender's record."""

from voicemaster.genevieve.game import Game
from voicemaster.genevieve.mind import SchemeKind
from voicemaster.rules.cards import CARDS, CLAIMABLE, DEAL, FACTION, Card
from voicemaster.rules.state import Hand, Played, State

Odds = dict[Card, float]

_DEALT = {card: sum(hand.count(card) for hand in DEAL.values()) for card in CARDS}
OPEN_MIND = 1.5  # how many turns of evidence her first impression is worth


def normalised(weights: Odds) -> Odds:
    total = sum(weights.values())
    return {card: weight / total for card, weight in weights.items() if weight > 0}


def unseen_odds(state: State) -> Odds:
    """The odds for a card that nobody has seen: the deck, less all that is accounted for."""
    seen = [*state.stack, *(card for hand in state.hands.values() for card in hand.known)]
    left = {card: _DEALT[card] + state.rules.stack.count(card) - seen.count(card) for card in CARDS}
    for standing in state.standings.values():
        left[Card.WEAPONS] -= standing.weapons
        left[Card.FILES] -= standing.files
    # The table may have named cards that the deck cannot hold, so nothing is ruled out for good.
    return normalised({card: max(count, 0.01) for card, count in left.items()})


def counted(state: State) -> Odds:
    """The odds if the sender picked any card in hand."""
    known, unseen = state.hands[state.sender]
    weights = {card: float(known.count(card)) for card in CARDS}
    if unseen:
        for card, chance in unseen_odds(state).items():
            weights[card] += unseen * chance
    return normalised(weights)


def with_mission(game: Game, odds: Odds) -> Odds:
    """Everyone hears a mission, and knows how often the sender's faction obeys her."""
    wants = game.wants
    if not (
        game.mind and wants and wants.kind is SchemeKind.MISSION and wants.what and len(odds) > 1
    ):
        return odds
    faction, asked = FACTION[game.state.sender], Card(wants.what)
    heeds = [heed.followed for heed in game.mind.heeds if heed.faction is faction]
    obeys = (sum(heeds) + OPEN_MIND * odds[asked]) / (len(heeds) + OPEN_MIND)
    rest = (1 - obeys) / (1 - odds[asked])
    return {card: obeys if card is asked else chance * rest for card, chance in odds.items()}


def record(state: State) -> list[Played]:
    """The turns in which the sender's faction sent: allies confer, so they play alike."""
    faction = FACTION[state.sender]
    return [played for played in state.past if FACTION[played.sender] is faction]


def flattened(odds: Odds) -> Odds:
    """The odds against a wary sender, who sends a spare copy no more often than a single one."""
    return normalised({card: min(chance, 1 / len(CARDS)) for card, chance in odds.items()})


def studied(game: Game) -> Odds:
    """The count, bent towards what this faction sends more often than chance would."""
    state = game.state
    past, weights = record(state), counted(state)
    spare = _spares(state.hands[state.sender])
    # Does it send what it holds most of, or avoid the obvious?
    obvious = _taste([(played, _spares(played.hand)) for played in past])
    for card in weights:
        weights[card] *= _taste([(played, (card,)) for played in past]) ** 0.7
        weights[card] *= obvious if card in spare else 1
    return with_mission(game, normalised(weights))


def _spares(hand: Hand) -> tuple[Card, ...]:
    return tuple(card for card in CARDS if hand.known.count(card) > 1)


def _taste(turns: list[tuple[Played, tuple[Card, ...]]]) -> float:
    """How much more often than by chance the card sent was one of those given."""
    sent = expected = OPEN_MIND
    for played, cards in turns:
        known, unseen = played.hand
        sent += played.card in cards
        expected += (
            sum(known.count(card) + unseen / len(CARDS) for card in cards) / played.hand.size
        )
    return sent / expected


def honesty(state: State) -> float:
    """The chance that the sender's next claim is true."""
    claims = [played for played in record(state) if played.claim]
    return (sum(not played.lied for played in claims) + 1) / (len(claims) + 2)


def claim_chance(card: Card, claim: Card, honest: float) -> float:
    return honest if claim is card else (1 - honest) / (len(CLAIMABLE) - 1)
