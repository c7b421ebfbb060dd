"""Renders sentences before they are needed, keeps them, and keeps an engine alive."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable, Sequence

import numpy as np
from cachetools import LRUCache

from voicemaster.audio.samples import Samples, from_pcm, to_pcm
from voicemaster.synthesis.synthesiser import NoVoice, Synthesiser
from voicemaster.system.errors import BadInput

RETRY_SECONDS = 2.0
_STUCK_SECONDS = 120.0
_QUICK_ENGINE_BYTES = 2_000_000  # pyttsx3 renders in a few hundredths of a second anyway
_PATIENCE = 3  # sentences in a row without sound, before the engine is blamed

Key = tuple[str, float]  # a sentence and its speed


class Renderer:
    def __init__(
        self, engines: Sequence[Synthesiser], probe: str, limit: int, changed: Callable[[], None]
    ) -> None:
        """`changed` is called, on the renderer's thread, for each new sentence or `problem`."""
        self.problem: str | None = None  # why she has no voice
        self.given_up: list[str] = []  # why each engine gave way to the next; for the caller to pop
        self._dumb = 0
        self._engines, self._probe, self._changed = list(engines), probe, changed
        self._limit = limit
        self._cache = self._new_cache()
        self._urgent: list[Key] = []
        self._ahead: list[Key] = []
        self._wanted = threading.Condition()
        self._tried, self._closed = threading.Event(), threading.Event()
        self._refusal: BadInput | None = None
        self._turned = time.monotonic()
        self._thread = threading.Thread(target=self._run, name="renderer", daemon=True)

    @property
    def engine(self) -> Synthesiser:
        return self._engines[0]

    def start(self) -> None:
        self._thread.start()

    def wait(self) -> None:
        """Until the engine has been tried. Raises BadInput for a voice that does not exist."""
        self._tried.wait()
        if self._refusal:
            raise self._refusal

    def close(self) -> None:
        self._closed.set()
        with self._wanted:
            self._wanted.notify()
        self.engine.interrupt()
        if self._thread.is_alive():
            self._thread.join(3)

    def healthy(self) -> bool:
        return self._thread.is_alive() and time.monotonic() - self._turned < _STUCK_SECONDS

    def get(self, key: Key) -> Samples | None:
        with self._wanted:
            sound = self._cache.get(key)
        return None if sound is None else from_pcm(sound)

    def need(self, keys: Sequence[Key]) -> None:
        """The rest of the line being said."""
        with self._wanted:
            self._urgent = list(keys)
            self._wanted.notify()

    def expect(self, keys: Sequence[Key]) -> None:
        with self._wanted:
            self._ahead = list(keys)
            self._wanted.notify()

    def _new_cache(self) -> LRUCache[Key, bytes]:
        """In memory, to spare a box's SD card."""
        limit = self._limit if self.engine.choice.model else min(self._limit, _QUICK_ENGINE_BYTES)
        return LRUCache(limit, lambda sound: min(len(sound), limit))

    def _run(self) -> None:
        try:
            self._revive()
            self._tried.set()
            while not self._closed.is_set():
                self._turned = time.monotonic()
                if self.problem:
                    if not self._closed.wait(RETRY_SECONDS):
                        self._revive()
                elif key := self._next():
                    self._render(key)
        finally:
            self._tried.set()
            self.engine.close()

    def _next(self) -> Key | None:
        with self._wanted:
            for queue in (self._urgent, self._ahead):
                while queue:
                    if self._cache.get(key := queue.pop(0)) is None:
                        return key
            if not self._closed.is_set():
                self._wanted.wait(10)
        return None

    def _render(self, key: Key) -> None:
        samples = self._attempt(key)
        if samples is None:
            # An engine that passes its probe may still be dumb for all else: try it on this.
            self._dumb += 1
            engine = self.engine
            if self._dumb >= _PATIENCE:
                self._probe = key[0]
            if not self._revive():
                return
            if self.engine is not engine:
                self._render(key)
                return
            logging.getLogger(__name__).warning("Her voice gave no sound for %r.", key[0])
            samples = np.zeros(0, np.float32)
        else:
            self._dumb = 0
        with self._wanted:
            self._cache[key] = to_pcm(samples)
        self._changed()

    def _attempt(self, key: Key) -> Samples | None:
        """A failure ends the worker, so the second try is on a fresh one."""
        for _ in range(2):
            with contextlib.suppress(NoVoice, BadInput):
                if not self._closed.is_set():
                    return self.engine.render(*key)
        return None

    def _revive(self) -> bool:
        """Start an engine and try it. One that fails gives way to the next, if there is one."""
        while not self._closed.is_set():
            try:
                self.engine.render(self._probe)
                self.problem = None
            except (NoVoice, BadInput) as error:
                if len(self._engines) > 1:
                    del self._engines[0]
                    self.given_up.append(str(error))
                    with self._wanted:
                        self._cache, self._dumb = self._new_cache(), 0
                    continue
                self._refusal = error if isinstance(error, BadInput) else None
                self.problem = str(error)
            self._changed()
            return self.problem is None
        return False
