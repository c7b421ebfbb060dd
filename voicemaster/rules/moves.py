"""What the table can be asked, and what it can answer. The values are the ids that scripts use."""

from enum import StrEnum

from voicemaster.rules.cards import CARDS, Card


class Prompt(StrEnum):
    SEND = "send"
    CALL = "call"
    DENOUNCE = "denounce"
    CLAIM = "claim"
    VERDICT = "verdict"
    REVEAL = "reveal"
    CONFIRM = "confirm"
    ORDER = "order"
    OVER = "over"


class Move(StrEnum):
    PASS = "pass"
    CAPTURE = "capture"
    DENOUNCE = "denounce"
    DENOUNCE_WEAPONS = "denounce:weapons"
    DENOUNCE_FILES = "denounce:files"
    DENOUNCE_MERCHANDISE = "denounce:merchandise"
    DENOUNCE_COUNTER_SPY = "denounce:counter_spy"
    WEAPONS = "card:weapons"
    FILES = "card:files"
    MERCHANDISE = "card:merchandise"
    COUNTER_SPY = "card:counter_spy"
    TRUTH = "truth"
    LIE = "lie"
    DONE = "done"
    REFUSE = "refuse"


NAME = {card: Move(f"card:{card}") for card in CARDS}
DENOUNCE = {card: Move(f"denounce:{card}") for card in CARDS}
CARD_OF: dict[Move, Card] = {move: card for by in (NAME, DENOUNCE) for card, move in by.items()}

NAMINGS = tuple(NAME.values())
DENUNCIATIONS = tuple(DENOUNCE.values())
CALLS = (Move.PASS, Move.CAPTURE, Move.DENOUNCE, *DENUNCIATIONS)
VERDICTS = (Move.TRUTH, Move.LIE)


class Refusal(StrEnum):
    """Why a move that answers the prompt is not allowed."""

    NO_CAPTURE_POINTS = "no_capture_points"
    ULTIMATUM = "ultimatum"
    NOT_IN_HAND = "not_in_hand"
    FALSE_COUNTER_SPY = "false_counter_spy"


class IllegalMove(ValueError):
    """The move is not among the state's legal moves."""
