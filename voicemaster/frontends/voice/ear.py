"""From the microphone to the session: all that the table says, and nothing that she does."""

from collections.abc import Callable

from voicemaster.audio.echo import EchoFilter, Mode
from voicemaster.audio.samples import RATE, SILENCE_DB, Samples, level
from voicemaster.dialogue.meanings import Situation
from voicemaster.dialogue.readings import Ignored, Reading, Why
from voicemaster.frontends.voice.script import Script
from voicemaster.hearing.listener import Listener
from voicemaster.session.inputs import Heard, Input, Talking

_HERS = 0.3  # likeness above which a sound is her own, whatever the words
_HERS_IF_QUOTED = 0.05
_LONGEST = 3 * RATE  # of one command
_BEFORE = 0.3  # seconds of an utterance that may pass before the listener notices it

Question = tuple[Situation, int]  # what she listens for, and the snapshot's ticket


class Ear:
    """Not for two threads at once, except `script` and what is only read."""

    def __init__(
        self,
        listener: Listener,
        mode: Mode,
        question: Callable[[], Question],
        post: Callable[[Input], None],
    ) -> None:
        self._listener, self._question, self._post = listener, question, post
        self.echo, self.script = EchoFilter(mode), Script()
        self.level = SILENCE_DB
        self.talking = False
        self._deaf = False
        self._fed = self._began = self._ticket = 0

    @property
    def clock(self) -> int:
        return self.echo.alignment.played.total

    def restart(self) -> None:
        """The devices were opened again, and may be other ones in another place."""
        self.echo, self.script = EchoFilter(self.echo.mode), Script()
        self._listener.reset()
        self._set_talking(False)

    def played(self, samples: Samples) -> None:
        self.echo.played(samples)

    def heard(self, samples: Samples) -> None:
        self.level = max(level(samples), self.level - 60 * len(samples) / RATE)
        for piece in self.echo.heard(samples):
            if piece is not None:
                self._feed(piece)
            elif not self._deaf:
                self._listener.reset()
                self._set_talking(False)
            self._deaf = piece is None

    def _feed(self, samples: Samples) -> None:
        situation, ticket = self._question()
        if not self.talking:
            self._began, self._ticket = self._fed, ticket
        self._fed += len(samples)
        for reading in self._listener.feed(samples, situation):
            # An answer belongs to the question that was open when it began, unless it
            # was picked out of talk that has run on since.
            late = self._fed - self._began < _LONGEST
            self._post(Heard(self._unless_hers(reading), self._ticket if late else ticket))
        self._set_talking(self._listener.talking)

    def _unless_hers(self, reading: Reading) -> Reading:
        seconds = min(self._fed - self._began, _LONGEST) / RATE + _BEFORE
        likeness = self.echo.likeness(seconds)
        quoted = self.script.quotes(reading.text, self.echo.moment(seconds))
        if likeness > (_HERS_IF_QUOTED if quoted else _HERS):
            return Ignored(Why.OWN_VOICE, reading.text)
        return reading

    def _set_talking(self, talking: bool) -> None:
        if talking != self.talking:
            self.talking = talking
            self._post(Talking(talking))
