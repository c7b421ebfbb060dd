"""Plays her lines, one at a time, and tells the session when each has left the room."""

import contextlib
import queue
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from voicemaster.audio.cues import CHIME, TONE
from voicemaster.audio.devices import SoundCard
from voicemaster.audio.samples import VOICE_RATE, Samples
from voicemaster.frontends.voice.ear import Ear
from voicemaster.narration.line import Line
from voicemaster.session.inputs import Input, Spoken
from voicemaster.synthesis.pronounce import Pronunciation
from voicemaster.synthesis.renderer import Key, Renderer

_BREATH = 0.22  # seconds between sentences, and half that between clauses
_NO_EAR_SETTLE = 0.1
_STUCK_SECONDS = 30.0


@dataclass
class _Speech:
    line: Line
    number: int
    sentences: list[Key]
    sent: int = 0  # sentences handed to the speaker
    marked: bool = False
    over_at: float | None = None


class Mouth:
    """A session's Voice. Every public method only queues work for the mouth's own thread."""

    def __init__(
        self,
        card: SoundCard,
        renderer: Renderer,
        pronunciation: Pronunciation,
        ear: Ear,
        post: Callable[[Input], None],
    ) -> None:
        self._card, self._renderer, self._pronunciation = card, renderer, pronunciation
        self._ear, self._post = ear, post
        self._speed = self._volume = 1.0
        self._speaker = False
        self._speech: _Speech | None = None
        self._last_word = 0.0
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._turned = time.monotonic()
        self._thread = threading.Thread(target=self._run, name="mouth", daemon=True)

    @property
    def speaking(self) -> bool:
        return self._speech is not None

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._jobs.put(None)

    def healthy(self) -> bool:
        return self._thread.is_alive() and time.monotonic() - self._turned < _STUCK_SECONDS

    def say(self, line: Line, number: int) -> None:
        self._jobs.put(partial(self._begin, line, number))

    def hush(self) -> None:
        self._jobs.put(self._stop)

    def chime(self) -> None:
        self._jobs.put(lambda: self._card.cue(self._louder(CHIME)))

    def prepare(self, texts: Sequence[str]) -> None:
        self._jobs.put(partial(self._expect, tuple(texts)))

    def adjust(self, speed: float, volume: float) -> None:
        self._jobs.put(partial(self._adjust, speed, volume))

    def change(self, renderer: Renderer, pronunciation: Pronunciation) -> None:
        self._jobs.put(partial(self._change, renderer, pronunciation))

    def rendered(self) -> None:
        self._jobs.put(lambda: None)

    def reopened(self, speaker: bool) -> None:
        self._jobs.put(partial(self._start_again, speaker))

    def reached(self, mark: int) -> None:
        self._jobs.put(partial(self._let_settle, mark))

    def _run(self) -> None:
        while True:
            self._turned = time.monotonic()
            over_at = self._speech and self._speech.over_at
            with contextlib.suppress(queue.Empty):
                job = self._jobs.get(timeout=max(0, over_at - self._turned) if over_at else 5)
                if job is None:
                    return
                job()
            if self._speech:
                self._go_on(self._speech)

    def _keys(self, text: str) -> list[Key]:
        return [(sentence, self._speed) for sentence in self._pronunciation.sentences(text)]

    def _expect(self, texts: Sequence[str]) -> None:
        lines = [self._keys(text) for text in texts]
        # First sentences first: each buys the time to render the rest of its line.
        keys = [key for line in lines for key in line[:1]]
        self._renderer.expect(keys + [key for line in lines for key in line[1:]])

    def _adjust(self, speed: float, volume: float) -> None:
        self._speed, self._volume = speed, volume

    def _change(self, renderer: Renderer, pronunciation: Pronunciation) -> None:
        self._renderer, self._pronunciation = renderer, pronunciation

    def _begin(self, line: Line, number: int) -> None:
        self._speech = _Speech(line, number, [] if line.tone else self._keys(line.text))

    def _stop(self) -> None:
        self._speech, self._last_word = None, 0.0
        self._renderer.need([])
        self._card.hush()
        self._ear.own_words.cut(self._ear.clock)

    def _start_again(self, speaker: bool) -> None:
        self._speaker = speaker
        if self._speech and not self._speech.over_at:
            self._card.hush()
            self._begin(self._speech.line, self._speech.number)

    def _let_settle(self, mark: int) -> None:
        if self._speech and self._speech.number == mark:
            self._last_word = time.monotonic()
            settle = self._ear.echo.settle if self._ear.listener else _NO_EAR_SETTLE
            self._speech.over_at = self._last_word + settle

    def _go_on(self, speech: _Speech) -> None:
        if speech.over_at and time.monotonic() >= speech.over_at:
            self._speech = None
            self._post(Spoken(speech.number))
            return
        # With no speaker or no engine the line waits: the session is about to take it back.
        if speech.marked or not self._speaker:
            return
        while speech.sent < len(speech.sentences):
            key = speech.sentences[speech.sent]
            samples = self._renderer.get(key)
            if samples is None:
                self._renderer.need(speech.sentences[speech.sent :])
                return
            rested = 0 if speech.sent else time.monotonic() - self._last_word
            goes_on = speech.sent and speech.sentences[speech.sent - 1][0].endswith(",")
            pause = max(0, _BREATH / self._speed / (2 if goes_on else 1) - rested)
            self._play("", np.zeros(round(pause * VOICE_RATE), np.float32))
            self._play(key[0], samples)
            speech.sent += 1
        if speech.line.tone:
            self._play("", TONE)
        self._card.mark(speech.number)
        speech.marked = True

    def _play(self, sentence: str, samples: Samples) -> None:
        if len(samples):
            self._ear.own_words.add(sentence, len(samples) / VOICE_RATE, self._ear.clock)
            self._card.play(self._louder(samples))

    def _louder(self, samples: Samples) -> Samples:
        # The ear hears loudness by ratios, so a plain product would leave most steps unheard.
        return samples * np.float32(self._volume**1.5)
