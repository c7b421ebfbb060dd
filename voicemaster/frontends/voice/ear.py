"""From the microphone to the session: all that the table says, and nothing that she does."""

from collections.abc import Callable
from typing import NamedTuple

from voicemaster.audio.echo import EchoFilter, Mode
from voicemaster.audio.samples import RATE, SILENCE_DB, Samples, level
from voicemaster.frontends.voice.own_words import OwnWords
from voicemaster.hearing.speakers import Voices
from voicemaster.language.context import Context
from voicemaster.listening.decision import Act, Ask, Decision, Ignore, Why
from voicemaster.listening.joining import THINKING
from voicemaster.listening.listener import NOBODY, Listener
from voicemaster.session.inputs import Heard, Input, Notice, Talking

_QUOTED = 0.5  # half the usual likeness is enough when she was saying those very words
_LONGEST = 3 * RATE  # of one command
_BEFORE = 0.3  # seconds of an utterance that may pass before the listener notices it


class Question(NamedTuple):
    """What she listens for."""

    context: Context
    ticket: int = 0  # the snapshot's
    voices: Voices = NOBODY


class Ear:
    """Not for two threads at once, except `forget_room`, `own_words` and what is only read."""

    def __init__(
        self,
        listener: Listener | None,
        mode: Mode,
        question: Callable[[], Question],
        post: Callable[[Input], None],
    ) -> None:
        self.listener, self._question, self._post = listener, question, post
        self.echo, self.own_words = EchoFilter(mode), OwnWords()
        self.level = SILENCE_DB
        self.talking = False
        self._deaf = False
        self._fed = self._began = 0
        self._same_breath = -1  # an utterance that begins by this sample goes on from her last act
        self._names: set[str] = set()  # that she has checked
        self._ticket: int | None = None

    @property
    def clock(self) -> int:
        return self.echo.alignment.played.total

    def use(self, listener: Listener | None) -> None:
        self.listener = listener
        self._set_talking(False)

    def forget_room(self) -> None:
        self.echo, self.own_words = EchoFilter(self.echo.mode), OwnWords()

    def drop_utterance(self) -> None:
        if self.listener:
            self.listener.reset()
        self._set_talking(False)

    def played(self, samples: Samples) -> None:
        self.echo.played(samples)

    def heard(self, samples: Samples) -> None:
        self.level = max(level(samples), self.level - 60 * len(samples) / RATE)
        for piece in self.echo.heard(samples):
            if piece is not None and self.listener:
                self._feed(self.listener, piece)
            elif not self._deaf:
                self.drop_utterance()
            self._deaf = piece is None

    def _feed(self, listener: Listener, samples: Samples) -> None:
        context, ticket, voices = self._question()
        for name in {name for _, name in context.names} - self._names:
            self._names.add(name)
            if not listener.vocabulary.can_hear(name):
                self._post(Notice("unsayable_name", detail=name))
        if not self.talking:
            self._began, self._ticket = self._fed, ticket
        self._fed += len(samples)
        for decision in listener.feed(samples, context, voices):
            # An answer belongs to the question that was open when it began, unless it
            # was picked out of talk that has run on since, or its own first half changed it.
            runs_on = self._fed - self._began >= _LONGEST or self._began <= self._same_breath
            own = ticket if self._ticket is None or runs_on else self._ticket
            self._post(Heard(self._vetted(decision), own))
            self._ticket = None
            if isinstance(decision, Act):
                self._same_breath = self._fed + round(THINKING * RATE)
        self._set_talking(listener.talking)

    def _vetted(self, decision: Decision) -> Decision:
        seconds = min(self._fed - self._began, _LONGEST) / RATE + _BEFORE
        likeness = self.echo.likeness(seconds)
        quoted = self.own_words.quotes(decision.text, self.echo.moment(seconds))
        if likeness > (_QUOTED if quoted else 1) or self.echo.drowned(seconds):
            return Ignore(Why.OWN_VOICE, text=decision.text)
        if isinstance(decision, Act) and self.echo.clipped(seconds):
            # A quick answer, or the end of "whatever you do, don't capture": she cannot tell.
            return Ask(decision.steps[:1], text=decision.text, voice=decision.voice)
        return decision

    def _set_talking(self, talking: bool) -> None:
        if talking != self.talking:
            self.talking = talking
            self._post(Talking(talking))
