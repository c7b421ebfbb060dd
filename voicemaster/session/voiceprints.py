"""The voices of this evening: learned from the calls that stand, and kept across a restart."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from voicemaster.hearing.speakers import Embedding, Voices, evening
from voicemaster.rules.moves import CALLS, VERDICTS
from voicemaster.system.errors import BadInput
from voicemaster.table.table import Step, Table


class _Sample(NamedTuple):
    step: Step
    at: int  # its place among the table's steps
    voice: Embedding

    def stands(self, table: Table) -> bool:
        return len(table.steps) > self.at and table.steps[self.at].before is self.step.before

    def age(self, table: Table) -> int:
        """In cards shown since."""
        return len(table.position.game.state.past) - len(self.step.before.game.state.past)


class Voiceprints:
    def __init__(self, folder: Path | None, wanted: bool, clock: Callable[[], float]) -> None:
        """Unless they are `wanted`, any that were kept are deleted."""
        self.voices = self._settled = Voices()
        self.trouble: BadInput | None = None  # with their file, until the table is told
        self._folder, self._clock = folder, clock
        self._samples: list[_Sample] = []  # so recent that an undo may yet take them back
        self._moved, self._kept = clock(), True
        try:
            if folder and wanted:
                self.voices, last_move = evening.recall(folder, time.time())
                self._settled, self._moved = self.voices, clock() - (time.time() - last_move)
        except BadInput as error:
            self.trouble = error
        if not wanted:
            self.set(Voices())

    @property
    def stale(self) -> bool:
        return self._clock() - self._moved >= evening.EVENING

    def set(self, voices: Voices) -> None:
        self.voices = self._settled = voices
        self._samples = []
        self._keep()

    def hear(self, table: Table, voice: Embedding) -> None:
        """The table's latest call or verdict was said in this voice."""
        for at in reversed(range(len(table.steps))):
            if (step := table.steps[at]).move in (*CALLS, *VERDICTS):
                self._samples.append(_Sample(step, at, voice))
                return

    def follow(self, table: Table) -> None:
        """After each change. A call is learned once its card is shown, and unlearned if undone."""
        standing = [one for one in self._samples if one.stands(table)]
        self._settled = _learned(self._settled, [one for one in standing if one.age(table) > 2])
        self._samples = [one for one in standing if one.age(table) <= 2]
        knew, shown = self.voices, [one for one in self._samples if one.age(table)]
        self.voices, self._moved = _learned(self._settled, shown), self._clock()
        if knew or self.voices:
            self._keep()

    def _keep(self) -> None:
        self._moved = self._clock()
        try:
            if self._folder:
                evening.keep(self._folder, self.voices, time.time())
            self._kept = True
        except BadInput as error:
            self.trouble, self._kept = error if self._kept else self.trouble, False


def _learned(voices: Voices, samples: list[_Sample]) -> Voices:
    for step, _, voice in samples:
        voices = voices.learn(step.before.game.state.responder, voice)
    return voices
