"""One table of each intent's traits. An intent is a meaning without the values of its slots."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, Flag, auto

from voicemaster.language.meanings import (
    About,
    Chair,
    Count,
    Courtesy,
    Deck,
    Dial,
    Fix,
    Meaning,
    Name,
    People,
    Query,
    Recognition,
    Reply,
    Side,
    Start,
    Steer,
    Topic,
    Was,
)
from voicemaster.rules.cards import NATIONS
from voicemaster.rules.moves import DENUNCIATIONS, NAMINGS, VERDICTS, Move

# The rules' prompts, then those that only the conversation knows. `lay` is an order to say when
# the card is down.
PROMPTS = (
    *("send", "call", "denounce", "claim", "verdict", "reveal", "confirm", "faction", "order"),
    *("over", "lay", "opening", "people", "deck", "lesson", "paused", "asleep"),
)


class Risk(Enum):
    """What it costs to act on it by mistake."""

    HARMLESS = auto()  # it changes nothing
    REQUEST = auto()  # it is easily put back, or she confirms it first
    MOVE = auto()  # a card may be shown before anyone objects
    GRAVE = auto()  # it upsets the table, and she asks no question


class Slot(Flag):
    NONE = 0
    CARD = auto()
    NATION = auto()
    FACTION = auto()
    PRONOUN = auto()
    NUMBER = auto()
    NAME = auto()
    WHO = NATION | FACTION | PRONOUN


class Voice(Enum):
    """Who may say it without her name."""

    ANYONE = auto()
    RESPONDER = auto()
    BY_PROMPT = auto()  # a card is the responder's guess, the sender's claim or anyone's news


@dataclass(frozen=True)
class Intent:
    risk: Risk
    prompts: tuple[str, ...] = ()  # those that ask for it
    anytime: bool = False  # it counts at the others too; spoken, only after her name
    slots: Slot = Slot.NONE
    voice: Voice = Voice.ANYONE


CARD, FIX, NAME, WAS = "card:{card}", "fix", "name:{nation}", "was:{card}"
HAND_SIZE, SIDE = "score:{nation}", "faction:{faction}"
CHAIR = {True: "chair:{nation}:computer", False: "chair:{nation}:person"}

_HAND_SIZES = tuple(Count(f"score:{nation}") for nation in NATIONS)
_CARD_PROMPTS = ("send", "denounce", "claim", "verdict", "reveal", "order")
_STARTS = ("over", "opening")
_LESSON = ("people", "deck", "lesson")  # no calls: learners say them aloud as they listen
_CALL = Intent(Risk.MOVE, ("call", "denounce", "lay", "opening"), voice=Voice.RESPONDER)
_QUESTION = Intent(Risk.HARMLESS, anytime=True)
_REQUEST = Intent(Risk.REQUEST, anytime=True)
_GRAVE = Intent(Risk.GRAVE, anytime=True)

# A later row overrides an earlier one.
_ROWS: tuple[tuple[Iterable[str], Intent], ...] = (
    ((Move.PASS, Move.CAPTURE), _CALL),
    ((Move.DENOUNCE,), replace(_CALL, slots=Slot.CARD)),
    ((CARD,), Intent(Risk.MOVE, _CARD_PROMPTS, slots=Slot.CARD, voice=Voice.BY_PROMPT)),
    (VERDICTS, Intent(Risk.MOVE, ("verdict",), voice=Voice.RESPONDER)),
    ((Reply.FOLLOW,), Intent(Risk.MOVE, anytime=True, voice=Voice.RESPONDER)),
    ((Move.DONE,), Intent(Risk.REQUEST, ("order", "lay", *_LESSON))),
    ((Move.REFUSE,), Intent(Risk.MOVE, ("order",))),
    ((Reply.YES,), Intent(Risk.MOVE, ("confirm",))),
    ((Reply.NO,), Intent(Risk.MOVE, ("claim", "confirm", "faction"))),  # "Counter Spy?"
    ((Reply.SKIP,), Intent(Risk.REQUEST, _LESSON)),
    ((Reply.WAKE,), Intent(Risk.REQUEST, ("asleep",))),
    ((SIDE,), Intent(Risk.REQUEST, ("faction",), slots=Slot.FACTION)),
    (People, Intent(Risk.REQUEST, ("people",))),
    (Deck, replace(_REQUEST, prompts=("deck",))),
    (Start, Intent(Risk.REQUEST, _STARTS)),
    ((Start.REMATCH, Start.SWAP), Intent(Risk.REQUEST, ("over",))),
    ((Start.NEW_GAME,), replace(_REQUEST, prompts=_STARTS)),
    ((Start.NO_CARDS,), replace(_REQUEST, prompts=(*_STARTS, "deck"))),
    ((*Steer, *Dial, *Recognition), _REQUEST),
    ((Start.TEACH, Steer.RESUME), replace(_REQUEST, prompts=("opening",))),
    ((Steer.QUIT, Steer.LAST_GAME, Steer.UNDO_TURN, Recognition.FORGET), _GRAVE),
    ((Steer.REDEAL,), replace(_GRAVE, prompts=("opening",))),
    ((Steer.UNDO,), replace(_REQUEST, slots=Slot.NUMBER)),
    ((Steer.CONCEDE,), replace(_REQUEST, slots=Slot.FACTION)),
    (CHAIR.values(), replace(_REQUEST, slots=Slot.NATION)),
    ((FIX,), replace(_REQUEST, slots=Slot.WHO | Slot.NUMBER)),
    ((NAME,), replace(_REQUEST, slots=Slot.NATION | Slot.NAME)),
    ((WAS,), Intent(Risk.REQUEST, slots=Slot.CARD)),
    ((*Query, *Topic, *Courtesy), _QUESTION),
    ((Query.ADVICE,), Intent(Risk.HARMLESS, ("call", "verdict"))),
    ((one for one in Count if one not in _HAND_SIZES), replace(_QUESTION, slots=Slot.WHO)),
    ((Count.LEAD, Count.STACK), _QUESTION),
    ((Topic.DRAW, Topic.ALLIES, Topic.HAND), replace(_QUESTION, slots=Slot.WHO)),
    ((Topic.PLAYED,), replace(_QUESTION, slots=Slot.NATION | Slot.FACTION)),
    ((HAND_SIZE,), replace(_QUESTION, slots=Slot.NATION)),
)
INTENTS = {str(name): intent for names, intent in _ROWS for name in names}
_SLOTTED: dict[Meaning, str] = {
    **dict.fromkeys(NAMINGS, CARD),
    **dict.fromkeys(DENUNCIATIONS, Move.DENOUNCE.value),
    **dict.fromkeys(_HAND_SIZES, HAND_SIZE),
    **dict.fromkeys(Side, SIDE),
}


def label(meaning: Meaning) -> str:
    """Its intent's key in INTENTS, and in the files of examples."""
    match meaning:
        case About(question):
            return label(question)
        case Chair(computer=computer):
            return CHAIR[computer]
        case Fix():
            return FIX
        case Name():
            return NAME
        case Was():
            return WAS
    return _SLOTTED.get(meaning, str(meaning))


def intent_of(meaning: Meaning) -> Intent:
    return INTENTS[label(meaning)]


def is_harmless(meaning: Meaning) -> bool:
    return intent_of(meaning).risk is Risk.HARMLESS
