"""Runs the ear on a thread of its own, so that no fault in decoding reaches the speaker."""

import logging
import math
import queue
import threading
import time
from collections.abc import Callable
from functools import partial

from voicemaster.audio.samples import Samples
from voicemaster.frontends.voice.ear import Ear
from voicemaster.listening.listener import Listener

BACKLOG = 3000  # blocks of sound that may wait: half a minute
RETRY_SECONDS = 3.0  # between listeners, while they keep failing
CALM_SECONDS = 10.0  # without a fault, before she says that she hears again
_RELAPSE_SECONDS = 60.0  # a second fault this soon is no accident

Builder = Callable[[], Listener]


class EarThread:
    def __init__(self, ear: Ear, changed: Callable[[], None]) -> None:
        """`changed` is called when `problem` changes, and after a fault that was mended at once."""
        self.ear = ear
        self.problem: str | None = None  # why she cannot decode
        self._changed = changed
        self._build: Builder | None = None
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._failed_at = self._rebuild_at = -math.inf
        self._behind = False
        self._thread = threading.Thread(target=self._run, name="ear", daemon=True)

    @property
    def has_model(self) -> bool:
        return self._build is not None

    def load(self, build: Builder) -> None:
        """Before `start`, and on the caller's thread, so that a bad model is its to report."""
        self.ear.use(build())
        self._build = build

    def start(self) -> None:
        self._thread.start()

    def change(self, build: Builder) -> None:
        """The old listener goes first, so that two models are never in memory."""
        self._build = build
        self._jobs.put(partial(self.ear.use, None))

    def close(self) -> None:
        self._jobs.put(None)

    def healthy(self) -> bool:
        """A listener that is slow to build is no reason to restart her: it would be again."""
        return self._thread.is_alive() and not (self._behind and self.ear.listener)

    def restart(self) -> None:
        """The devices were opened again, and may be other ones in another place."""
        self.ear.forget_room()
        self._jobs.put(self.ear.drop_utterance)

    def heard(self, samples: Samples) -> None:
        self._offer(partial(self.ear.heard, samples))

    def played(self, samples: Samples) -> None:
        self._offer(partial(self.ear.played, samples))

    def _offer(self, job: Callable[[], None]) -> None:
        if not self._thread.is_alive():
            return
        if self._jobs.qsize() < BACKLOG and not self._behind:
            self._jobs.put(job)
        elif not self._behind:
            self._behind = True
            self._jobs.put(self._give_up)
            self._report("Decoding cannot keep up with the microphone. Close other programs.")

    def _give_up(self) -> None:
        self._behind = False
        raise TimeoutError("decoding fell half a minute behind")

    def _run(self) -> None:
        while job := self._jobs.get():
            try:
                if self._behind and job != self._give_up:
                    continue  # an answer that old is of no use
                job()
                now = time.monotonic()
                if self._build and not self.ear.listener and now >= self._rebuild_at:
                    self.ear.use(self._build())
                if self.problem and self.ear.listener and now > self._failed_at + CALM_SECONDS:
                    self._report(None)
            except Exception as error:
                self._fail(error)

    def _fail(self, error: Exception) -> None:
        now = time.monotonic()
        relapse, self._failed_at = now < self._failed_at + _RELAPSE_SECONDS, now
        if not self.problem:
            logging.getLogger(__name__).exception("Listening failed, and starts afresh.")
        self.ear.use(None)
        self.ear.forget_room()
        self._rebuild_at = now + RETRY_SECONDS * relapse
        remedy = "`voicemaster doctor` checks the model."
        self._report(f"Decoding fails ({error!s:.200}). {remedy}" if relapse else self.problem)

    def _report(self, problem: str | None) -> None:
        self.problem = problem
        self._changed()
