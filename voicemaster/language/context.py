"""What she is listening for. `conversation.answers` makes one for each mode."""

from dataclasses import dataclass, replace

from voicemaster.language.meanings import (
    CHAIRS,
    About,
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
from voicemaster.rules.cards import NATIONS, Card, Nation
from voicemaster.rules.moves import CALLS, NAMINGS, VERDICTS, Move

Meanings = frozenset[Meaning]

# These and the repairs count at any prompt. Spoken, they need her name, unless it asks for them.
ANYTIME: Meanings = frozenset().union(
    Steer, Topic, Count, Dial, Recognition, Courtesy, CHAIRS, {*Query} - {Query.ADVICE},
    (Start.NEW_GAME, Start.TEACH, Start.NO_CARDS, Reply.FOLLOW),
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
    "over": frozenset({Start.REMATCH, Start.SWAP, *_GAMES}),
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
    """The defaults are those of turn one."""

    prompt: str  # a key of ANSWERS
    window: bool = False  # she has just read a move back, so a bare "no" or "wait" is undo
    strict: bool = False  # every spoken command needs her name
    closed: Meanings = frozenset()  # answers to this prompt that mean nothing just now
    extra: Meanings = frozenset()  # answers beyond the prompt's own
    doubted: Meaning | None = None  # at `confirm`, she has asked "Did you say…?" of this
    under: "Context | None" = None  # and words that are no yes or no count as they would here

    before: "Context | None" = None  # what an undo would reopen, while the card is still unseen
    sender: Nation = Nation.USSR
    responder: Nation = Nation.USA
    ordered: Nation | None = None  # whom she has asked to draw, show or put back
    dealt: bool = False  # she holds the cards, so nobody turns one over
    last_card: Card | None = None  # of the turn just ended, while that can be corrected
    names: tuple[tuple[Nation, str], ...] = ()
    past_names: tuple[str, ...] = ()  # used before in this state folder
    naming: bool = False  # she has asked for names, so one needs no wake word
    advised: Move | None = None  # her advice, while it stands
    question: Topic | Count | None = None  # just answered, for "and the Reds?"
    choices: tuple[Meaning, ...] = ()  # just offered, for "the second one"

    @property
    def answers(self) -> Meanings:
        """What she has asked for."""
        advice = (Reply.FOLLOW, Topic.WHY) if self.advised else ()
        return ANSWERS[self.prompt].union(self.extra, self.choices, advice) - self.closed

    @property
    def actor(self) -> Nation:
        """Who must act."""
        return self.ordered or (self.sender if self.prompt in ("send", "claim") else self.responder)

    def takes(self, meaning: Meaning) -> bool:
        """Whether it counts now, asked for or not."""
        anytime = meaning in ANYTIME or isinstance(meaning, Fix | Name | About)
        late = isinstance(meaning, Was) and self.last_card is not None
        beneath = self.under is not None and self.under.takes(meaning)
        return meaning in self.answers or anytime or late or beneath

    def after(self, step: Meaning) -> "Context":
        """What the next step of the same breath must answer.

        It goes by the turn's usual course. The conversation checks each step against the table.
        """
        if self.under:
            taken = self.doubted if step is Reply.YES else None if step is Reply.NO else step
            return self.under.after(taken) if taken else self.under
        if step is Reply.FOLLOW and self.advised:
            step = self.advised
        if step is Steer.UNDO and self.before:
            return self.before
        if not isinstance(step, Move | Steer | Start):
            return self
        prompt = "faction" if step is Steer.CONCEDE else self._opened_by(step)
        sender, responder = self.sender, self.responder
        if prompt == "call" and step is not Move.DONE:
            sender, responder = NATIONS[(NATIONS.index(sender) + 1) % len(NATIONS)], sender
        return replace(
            Context(prompt, strict=self.strict, sender=sender, responder=responder),
            dealt=self.dealt,
            names=self.names,
        )

    def _opened_by(self, step: Meaning) -> str:
        """Where there is no telling, it is "paused", which takes only requests."""
        if step is Move.DENOUNCE:
            return "denounce"
        if step is Move.DONE and self.prompt == "lay":
            return "call"
        if self.dealt:
            return "paused"
        if step is Move.CAPTURE:
            return "claim"
        if step in (*CALLS, *VERDICTS) or (step in NAMINGS and self.prompt == "denounce"):
            return "reveal"
        if step in NAMINGS and self.prompt in ("claim", "verdict", "reveal"):
            return "call" if self.prompt == "reveal" or step is Move.COUNTER_SPY else "verdict"
        return "paused"
