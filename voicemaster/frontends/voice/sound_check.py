"""The doctor's sound check: she speaks, asks for a few commands, and measures the room.

It runs on the same rig as a game. Every wait in it has a limit.
"""

import contextlib
import queue
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

from pydantic import BaseModel, ValidationError

from voicemaster.frontends.voice.ear import Question
from voicemaster.frontends.voice.ear_thread import Builder
from voicemaster.frontends.voice.rig import Rig
from voicemaster.language import folders
from voicemaster.language.context import ANSWERS, Context
from voicemaster.listening.decision import Act, Ask, Ignore, Why
from voicemaster.narration.line import Line
from voicemaster.session.inputs import Heard, Input, Spoken
from voicemaster.settings.config import Config
from voicemaster.system.errors import BadInput
from voicemaster.system.files import read_toml

_NOISE_SECONDS = 1.0
_ANSWER_SECONDS = 5.0
_LINE_SECONDS = 30.0


class Probe(BaseModel, extra="forbid"):
    say: str
    prompt: str
    meaning: str


class Words(BaseModel, extra="forbid"):
    intro: str
    good: str
    poor: str
    nobody: str
    ask: list[Probe]


@folders.forgiving
def load_words(config: Config) -> Words:
    settings: dict[str, Any] = {}
    language, name = config.language, "doctor.toml"
    for path in (
        folders.root() / language / name,
        *folders.users(language, config.own_lines, name),
    ):
        settings |= read_toml(path)
        try:
            words = Words.model_validate(settings)
            fits = all(ask.prompt in ANSWERS for ask in words.ask)
        except ValidationError:
            fits = False
        if not fits:
            remedy = "Lay it out like the one that came with voicemaster."
            raise BadInput(path, "has a missing or mistyped entry", remedy)
    return words


class SoundCheck:
    def __init__(self, config: Config, build: Builder, show: Callable[[str], None]) -> None:
        self._words, self._show = load_words(config), show
        self._inputs: queue.SimpleQueue[Input] = queue.SimpleQueue()
        self._context = Context("paused")
        self._build = build
        self._rig = Rig(
            config,
            lambda: Question(self._context),
            self._inputs.put,
            lambda _: None,
            microphone=True,
        )
        self._ear = self._rig.ear
        self._levels: list[float] = []
        self._lines = 0

    def run(self) -> dict[str, Any] | None:
        """The figures, levels in dBFS. None if a device or the voice was not there."""
        try:
            self._rig.open()
            self._rig.ears.load(self._build)
            self._rig.begin()
            return self._measure() if self._rig.hears and self._rig.speaks else None
        finally:
            self._rig.close()

    def _measure(self) -> dict[str, Any]:
        for _ in self._wait(_NOISE_SECONDS):
            pass
        noise = statistics.median(self._levels)
        self._say(self._words.intro)
        answers = []
        for ask in self._words.ask:
            answers.append(self._ask(ask))
            if len(answers) >= 2 and not any(answer["heard"] for answer in answers):
                break
        heard = [answer for answer in answers if answer["heard"]]
        right = all(answer["meaning"] == answer["expected"] for answer in answers)
        self._say(self._words.good if right else self._words.poor if heard else self._words.nobody)
        echo = self._ear.echo
        found = echo.alignment.locked
        return {
            "noise": round(noise),
            "level": round(statistics.median(a["level"] for a in heard)) if heard else None,
            "echo": round(echo.suppressor.echo_db) if found else None,
            "echo_left": round(echo.suppressor.left_db) if found else None,
            "echo_delay_ms": round(echo.delay * 1000) if found else None,
            "clock_drift_ppm": round(echo.alignment.drift * 1e6) if found else None,
            "can_interrupt": echo.over_her,
            "answers": answers,
        }

    def _ask(self, ask: Probe) -> dict[str, Any]:
        self._say(ask.say, then=Context(ask.prompt))
        text: str | None = None
        meaning: str | None = None
        for posted in self._wait(_ANSWER_SECONDS):
            match posted:
                case Heard(Act() as command):
                    text, meaning = command.text, str(command.steps[0])
                    break
                case Heard(Ask(text=words)):
                    text = words
                case Heard(Ignore(why, text=words)) if why is not Why.OWN_VOICE:
                    text = words or "?"
        level = round(max(self._levels))
        return {"expected": ask.meaning, "heard": text, "meaning": meaning, "level": level}

    def _say(self, text: str, then: Context | None = None) -> None:
        self._show(text)
        self._lines += 1
        self._context = then or Context("paused")
        self._rig.mouth.say(Line("doctor", text), self._lines)
        any(posted == Spoken(self._lines) for posted in self._wait(_LINE_SECONDS))

    def _wait(self, seconds: float) -> Iterator[Input]:
        self._levels = [self._ear.level]
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and self._rig.speaks:
            with contextlib.suppress(queue.Empty):
                yield self._inputs.get(timeout=0.05)
            self._levels.append(self._ear.level)
