"""What she has yet to say, and the window in which the table may object."""

from collections import deque
from collections.abc import Callable, Sequence

from voicemaster.narration.line import Line
from voicemaster.session.ports import Voice

SHORT_UTTERANCE = 2.0  # seconds past the window that she will wait for one to end
UNSPOKEN = "notice.detail"


class SpeechQueue:
    """Hands the voice one line at a time. With no voice, a line is over as soon as it is given."""

    def __init__(self, clock: Callable[[], float], window: float) -> None:
        self.voice: Voice | None = None
        self.talking = False  # someone at the table is
        self.windows = False  # somebody could object aloud, so it is worth waiting
        self.owed: list[Line] = []  # essential lines that found no voice
        self._clock, self._window = clock, window
        self._queue: deque[Line] = deque()
        self._playing: Line | None = None
        self._number = 0
        self._window_ends: float | None = None

    @property
    def busy(self) -> bool:
        return bool(self._playing or self._queue)

    @property
    def window_open(self) -> bool:
        """From the moment that she has something to read back, since a player may cut in."""
        pending = (self._playing, *self._queue)
        return self._window_ends is not None or any(line and line.window for line in pending)

    @property
    def upcoming(self) -> list[str]:
        return [line.text for line in self._queue if not line.tone]

    @property
    def unsaid(self) -> tuple[Line, ...]:
        return tuple(line for line in (self._playing, *self._queue) if line)

    @property
    def dispensable(self) -> tuple[Line, ...]:
        """What an interruption would drop."""
        return tuple(line for line in self.unsaid if not line.essential)

    @property
    def deadline(self) -> float | None:
        if self._window_ends is None:
            return None
        return self._window_ends + SHORT_UTTERANCE * self.talking

    def say(self, lines: Sequence[Line]) -> None:
        self._queue.extend(line for line in lines if line.id != UNSPOKEN)
        self.advance()

    def interrupt(self) -> None:
        """Drop all but what the table needs to keep its cards and points right."""
        self._queue = deque(line for line in self._queue if line.essential)
        self._window_ends = None
        if self._playing and not self._playing.essential:
            self._hush()

    def skip(self) -> None:
        """A key cuts everything: whoever pressed it has the screen to read."""
        self._queue.clear()
        self._window_ends = None
        self._hush()

    def spoken(self, number: int) -> None:
        if self._playing and number == self._number:
            self._finish(self._playing)
            self.advance()

    def change_voice(self, voice: Voice | None) -> None:
        line = self._playing
        self._hush()
        self.voice = voice
        if line:
            self._queue.appendleft(line)
        self.advance()

    def advance(self) -> None:
        deadline = self.deadline
        if deadline is not None and self._clock() >= deadline:
            self._window_ends = None
        while self._queue and not self._playing and self._window_ends is None:
            line = self._queue.popleft()
            if self.voice:
                self._playing, self._number = line, self._number + 1
                self.voice.say(line, self._number)
            else:
                self.owed += [line] * line.essential
                self._finish(line)

    def _finish(self, line: Line) -> None:
        self._playing = None
        if line.window and self.windows:
            self._window_ends = self._clock() + self._window

    def _hush(self) -> None:
        if self._playing and self.voice:
            self.voice.hush()
        self._playing = None
