"""What she is listening for. `conversation.answers` makes one for each mode."""

from dataclasses import dataclass

from voicemaster.language.meanings import (
    CHAIRS,
    Count,
    Courtesy,
    Deck,
    Dial,
    Fix,
    Meaning,
    People,
    Query,
    Reply,
    Side,
    Start,
    Steer,
    Topic,
)
from voicemaster.rules.moves import CALLS, NAMINGS, VERDICTS, Move

Meanings = frozenset[Meaning]

# These and the repairs count at any prompt. Spoken, they need her name, unless it asks for them.
ANYTIME: Meanings = frozenset().union(
    Steer, Topic, Count, Dial, Courtesy, CHAIRS, {*Query} - {Query.ADVICE},
    (Start.NEW_GAME, Start.TEACH, Start.NO_CARDS),
)  # fmt: skip

_GAMES = (Start.NEW_GAME, Start.NO_CARDS, Start.COMPUTER, Start.COMPUTER_RED, Start.COMPUTER_BLUE)
_LESSON = (Move.DONE, Reply.SKIP)

# Keyed by the rules' prompts, then by those that only the conversation knows.
ANSWERS: dict[str, Meanings] = {
    "send": frozenset(NAMINGS),
    "call": frozenset({*CALLS, Query.ADVICE}),
    "denounce": frozenset({*NAMINGS, *CALLS}),
    "claim": frozenset({*NAMINGS, Reply.NO}),  # her question is "Counter Spy?"
    "verdict": frozenset({*VERDICTS, *NAMINGS, Query.ADVICE}),
    "reveal": frozenset(NAMINGS),
    "confirm": frozenset({Reply.YES, Reply.NO}),
    "faction": frozenset({*Side, Reply.NO}),
    "order": frozenset({Move.DONE, Move.REFUSE, *NAMINGS}),
    "over": frozenset({Start.REMATCH, *_GAMES}),
    "lay": frozenset({Move.DONE, *CALLS}),  # an order to say when the card is down
    "opening": frozenset({Steer.RESUME, Start.TEACH, Steer.REDEAL, *_GAMES, *CALLS}),
    "people": frozenset({*People, *_LESSON}),
    "deck": frozenset({*Deck, Start.NO_CARDS, *_LESSON}),
    "lesson": frozenset(_LESSON),  # no calls: learners say them aloud as they listen
    "paused": frozenset(),
    "asleep": frozenset({Reply.WAKE}),
}


@dataclass(frozen=True)
class Context:
    prompt: str  # a key of ANSWERS
    window: bool = False  # she has just read a move back, so a bare "no" or "wait" is undo
    strict: bool = False  # every spoken command needs her name
    closed: Meanings = frozenset()  # answers to this prompt that mean nothing just now
    extra: Meanings = frozenset()  # answers beyond the prompt's own
    doubted: Meaning | None = None  # at `confirm`, she has asked "Did you say…?" of this
    under: "Context | None" = None  # and words that are no yes or no count as they would here

    @property
    def answers(self) -> Meanings:
        """What she has asked for."""
        return (ANSWERS[self.prompt] | self.extra) - self.closed

    def takes(self, meaning: Meaning) -> bool:
        """Whether it counts now, asked for or not."""
        anytime = meaning in ANYTIME or isinstance(meaning, Fix)
        beneath = self.under is not None and self.under.takes(meaning)
        return meaning in self.answers or anytime or beneath
