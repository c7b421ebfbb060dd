"""Model, voice and devices wired together, and the news of each that comes and goes."""

import threading
from collections.abc import Callable

from voicemaster.audio.devices import Device, Devices, Missing, SoundCard
from voicemaster.audio.pronounce import load_pronunciation
from voicemaster.audio.renderer import Renderer
from voicemaster.audio.samples import Samples
from voicemaster.audio.synthesiser import Synthesiser, choices
from voicemaster.config import Config
from voicemaster.frontends.voice.ear import Ear
from voicemaster.frontends.voice.mouth import Mouth
from voicemaster.frontends.voice.mute import MuteWatch
from voicemaster.session.inputs import Hearing, Input, Notice
from voicemaster.session.ports import Voice


class Rig:
    """`open`, load the model meanwhile, then `begin`: nothing is posted before that."""

    def __init__(
        self,
        config: Config,
        post: Callable[[Input], None],
        give_voice: Callable[[Voice | None], None],
        microphone: bool,
    ) -> None:
        self.ear: Ear | None = None
        self.devices = Devices()
        self._post, self._give_voice = post, give_voice
        pronunciation = load_pronunciation(config.language, config.own_lines)
        engines = [Synthesiser(choice, pronunciation) for choice in choices(config)]
        limit = config.voice.cache_mb * 1_000_000
        self.renderer = Renderer(engines, pronunciation.probe, limit, self._rendered)
        names = {"speaker": config.devices.speaker}
        if microphone:
            names["microphone"] = config.devices.microphone
        self.card = SoundCard(names, self)
        self.mouth = Mouth(self.card, self.renderer, pronunciation, post)
        self.mouth.adjust(config.voice.speed, config.voice.volume)
        self._mute = MuteWatch()
        self._first_opened = threading.Event()
        self._telling = threading.RLock()
        self._begun = self._spoke = False
        self._lost: set[str] = set()

    def open(self) -> None:
        self.card.start()
        self.renderer.start()
        self.mouth.start()

    def begin(self, ear: Ear | None) -> None:
        self.renderer.wait()
        self._first_opened.wait()
        with self._telling:
            self.ear = self.mouth.ear = ear
            self._begun = True
            self._tell(reopened=False)

    def close(self) -> None:
        self._begun = False
        self.mouth.close()
        self.card.close()
        self.renderer.close()

    def healthy(self) -> bool:
        return self.card.healthy() and self.renderer.healthy() and self.mouth.healthy()

    @property
    def hears(self) -> bool:
        return self.ear is not None and isinstance(self.devices.microphone, Device)

    @property
    def speaks(self) -> bool:
        return isinstance(self.devices.speaker, Device) and not self.renderer.problem

    def opened(self, devices: Devices) -> None:
        with self._telling:
            self.devices = devices
            if self.ear:
                self.ear.restart()
            self._mute = MuteWatch()
            self.mouth.reopened(isinstance(devices.speaker, Device))
            self._tell(reopened=True)
            self._first_opened.set()

    def heard(self, samples: Samples) -> None:
        if not self.ear:
            return
        self.ear.heard(samples)
        if notice := self._mute.hear(samples, self.mouth.speaking, self.ear.talking):
            self._post(notice)

    def played(self, samples: Samples) -> None:
        if self.ear:
            self.ear.played(samples)

    def reached(self, mark: int) -> None:
        self.mouth.reached(mark)

    def _rendered(self) -> None:
        self.mouth.rendered()
        with self._telling:
            if bool(self.renderer.problem) != ("voice" in self._lost):
                self._tell(reopened=False)

    def _tell(self, reopened: bool) -> None:
        if not self._begun:
            return
        problems: dict[str, object] = {"voice": self.renderer.problem}
        if isinstance(self.devices.speaker, Missing):
            problems["speaker"] = self.devices.speaker
        if self.ear and isinstance(self.devices.microphone, Missing):
            problems["microphone"] = self.devices.microphone
        lost = {part for part, problem in problems.items() if problem}
        back, gone = self._lost - lost, lost - self._lost
        if reopened and self.hears and not self._lost and not lost:
            back = {"microphone"}  # a break too short to announce still lost what was said in it
        if {"microphone", "speaker"} <= back:
            back.remove("speaker")  # that she is heard says as much
        self._lost = lost
        if self.speaks != self._spoke:
            self._spoke = self.speaks
            self._give_voice(self.mouth if self.speaks else None)
        self._post(Hearing(self.hears))
        for part in sorted(gone):
            self._post(Notice(f"no_{part}", str(problems[part])))
        for part in sorted(back):
            self._post(Notice(f"{part}_back", repeat_prompt=part == max(back)))
