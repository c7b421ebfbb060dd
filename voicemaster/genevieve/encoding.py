"""A turn's public position as a row of numbers, seen from the sender's seat.

Seats run clockwise from the sender, so the responder's is the last. Side 0 is the sender's.
"""

from itertools import count

from voicemaster.genevieve.game import Game
from voicemaster.genevieve.mind import Mind, SchemeKind
from voicemaster.rules.cards import CARDS, DEAL, FACTION, NATIONS, RIVAL, Card, Faction
from voicemaster.rules.moves import DENUNCIATIONS, Move
from voicemaster.rules.state import State

Row = tuple[int, ...]

UNSEEN = len(CARDS)  # a fifth kind of card
NONE = -1
LONG_AGO = 8  # turns
CALLS = (*DENUNCIATIONS, Move.PASS, Move.CAPTURE)
# A turn ends in one of four denunciations, a pass, or a capture with a right or wrong verdict.
PASSED, CAUGHT, FOOLED, ENDINGS = range(len(CARDS), len(CARDS) + 4)

# The columns, in order.
_next = count().__next__
HANDS = [[_next() for _ in range(UNSEEN + 1)] for _ in NATIONS]  # by seat, then by kind
REPUTATION, CAPTURE, WEAPONS_NEEDED, FILES_NEEDED, TRUST, SINCE_COURTED, COURTED_WITH = (
    [_next(), _next()] for _ in range(7)
)  # by side
POOL = [_next() for _ in CARDS]  # the cards that nobody has seen, by kind
CEILING, STACK, TOP, TO_ULTIMATUM, MEDDLING, MISSION, ADVICE, WIDTH = (_next() for _ in range(8))

_DEALT = [sum(hand.count(card) for hand in DEAL.values()) for card in CARDS]
_KIND = {None: UNSEEN} | {card: kind for kind, card in enumerate(CARDS)}
_COURTSHIP = {SchemeKind.LAY: 1, SchemeKind.DRAW: 2, SchemeKind.RETURN: 2, SchemeKind.MISSION: 3}


def encode(game: Game) -> Row:
    (state, mind), wants = game, game.wants
    rules, row = state.rules, []
    for seat in range(len(NATIONS)):
        known, unseen = state.hands[NATIONS[(state.turn - 1 + seat) % len(NATIONS)]]
        row += [*map(known.count, CARDS), unseen]
    sides = [_side(game, FACTION[nation]) for nation in (state.sender, state.responder)]
    for pair in zip(*sides, strict=True):
        row += pair
    kind, what = (wants.kind, str(wants.what)) if wants else (None, "")
    return (
        *row,
        *pool(state),
        rules.max_reputation,
        len(state.stack),
        _KIND[state.stack[0]] if state.stack else NONE,
        rules.ultimatum_turn - state.turn,
        mind is not None,
        _KIND[Card(what)] if kind is SchemeKind.MISSION else NONE,
        CALLS.index(Move(what)) if kind is SchemeKind.ADVICE else NONE,
    )


def pool(state: State) -> list[int]:
    """How many of each card nobody has seen: the deck, less all that is accounted for."""
    seen = [*state.stack]
    for hand in state.hands.values():
        seen += hand.known
    for standing in state.standings.values():
        seen += [Card.WEAPONS] * standing.weapons + [Card.FILES] * standing.files
    # The table may have named cards that the deck cannot hold.
    return [
        max(0, dealt + state.rules.stack.count(card) - seen.count(card))
        for card, dealt in zip(CARDS, _DEALT, strict=True)
    ]


def _side(game: Game, faction: Faction) -> Row:
    state, mind = game.state, game.mind or Mind()
    reputation, capture, weapons, files = state.standings[faction]
    since, courtship = LONG_AGO, 0
    for turn, scheme in mind.courted[-2:]:
        # An order to lay the card goes to the sender, but it courts the responder.
        asked = RIVAL[faction] if scheme.kind is SchemeKind.LAY else faction
        if scheme.nation and FACTION[scheme.nation] is asked:
            since, courtship = min(state.turn - turn, LONG_AGO), _COURTSHIP[scheme.kind]
    needed = state.rules.weapons_to_win - weapons, state.rules.files_to_win - files
    return reputation, capture, *needed, mind.trust[faction], since, courtship
