"""What she is listening for. `conversation.answers` makes one for each mode."""

from dataclasses import dataclass, replace

from voicemaster.language.intents import PROMPTS, Voice, intent_of
from voicemaster.language.meanings import (
    MEANINGS,
    Count,
    Meaning,
    Name,
    Reply,
    Start,
    Steer,
    Topic,
    Was,
)
from voicemaster.rules.cards import NATIONS, Card, Nation
from voicemaster.rules.moves import CALLS, NAMINGS, VERDICTS, Move

Meanings = frozenset[Meaning]

ANYTIME: Meanings = frozenset(one for one in MEANINGS if intent_of(one).anytime)
ANSWERS: dict[str, Meanings] = {
    prompt: frozenset(one for one in MEANINGS if prompt in intent_of(one).prompts)
    for prompt in PROMPTS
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

    def asks(self, meaning: Meaning) -> bool:
        """Whether she has asked for it, so that it needs no wake word."""
        beneath = self.under is not None and self.under.asks(meaning)
        return meaning in self.answers or (self.naming and isinstance(meaning, Name)) or beneath

    def takes(self, meaning: Meaning) -> bool:
        """Whether it counts now, asked for or not."""
        late = isinstance(meaning, Was) and self.last_card is not None
        beneath = self.under is not None and self.under.takes(meaning)
        return meaning in self.answers or intent_of(meaning).anytime or late or beneath

    def voices(self, meaning: Meaning) -> tuple[Nation, ...]:
        """Who may say it without her name; none for anyone. The first is whose decision it is."""
        if self.under:
            doubted = self.doubted if meaning is Reply.YES else None
            return self.under.voices(doubted or meaning)
        match intent_of(meaning).voice, self.prompt:
            case (Voice.RESPONDER, _) | (Voice.BY_PROMPT, "denounce"):
                return (self.responder,)
            case Voice.BY_PROMPT, "claim" | "verdict":
                return self.sender, self.responder
        return ()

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
