"""The game as JSON lines, for programs: `--json` and `--trace`."""

import contextlib
import json
from pathlib import Path
from typing import Any, TextIO

from voicemaster.language.meanings import reported
from voicemaster.rules.moves import NAMINGS
from voicemaster.session.ports import Update
from voicemaster.system.errors import BadInput


def _write(stream: TextIO, fields: dict[str, Any]) -> None:
    stream.write(json.dumps(fields) + "\n")
    stream.flush()


def _fields(update: Update, every_chair: bool) -> dict[str, Any]:
    steps = [one["meaning"] for one in map(reported, update.steps) if one]
    if update.face_down and not every_chair:
        steps = ["card" if one in NAMINGS else one for one in steps]
    more = {"steps": steps[1:] and steps, "topic": update.topic, "advice": update.advice}
    heard = {"heard": next(iter(steps), None)} | {key: one for key, one in more.items() if one}
    said = [line.text for line in update.said]
    return {**heard, "say": said, **update.snapshot.as_json(every_chair)}


class JsonLines:
    """One object at the start, and one for each line of input."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._started = stream, False

    def show(self, update: Update) -> None:
        if update.decision or not self._started:
            self._started = True
            _write(self._stream, _fields(update, every_chair=True))


class Trace:
    """One object at the start, and one for each input that had a meaning."""

    def __init__(self, path: Path, by_voice: bool) -> None:
        try:
            self._file = path.open("a", encoding="utf-8")
        except OSError as error:
            cause = f"cannot be written ({error.strerror})"
            raise BadInput(path, cause, "Choose another file for --trace.") from None
        self._by_voice, self._started = by_voice, False

    def show(self, update: Update) -> None:
        with contextlib.suppress(OSError):  # a full disk must not end the game
            if update.heard or not self._started:
                self._started = True
                voices = {"voices": update.snapshot.voices.known} if self._by_voice else {}
                _write(self._file, _fields(update, every_chair=False) | voices)
            elif update.waiting and self._by_voice and update.snapshot.listening:
                _write(self._file, {"listening": True})

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._file.close()
