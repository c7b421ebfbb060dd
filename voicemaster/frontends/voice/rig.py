"""Model, voice and devices wired together, and the news of each that comes and goes."""

import threading
from collections.abc import Callable

from voicemaster.audio.devices import Device, Devices, Missing, SoundCard
from voicemaster.audio.samples import Samples
from voicemaster.frontends.voice.ear import Ear, Question
from voicemaster.frontends.voice.ear_thread import Builder, EarThread
from voicemaster.frontends.voice.mouth import Mouth
from voicemaster.frontends.voice.mute import MuteWatch
from voicemaster.session.inputs import Hearing, Input, Notice
from voicemaster.session.ports import Voice
from voicemaster.settings.config import Config
from voicemaster.synthesis.pronounce import Pronunciation, load_pronunciation
from voicemaster.synthesis.renderer import Renderer
from voicemaster.synthesis.synthesiser import Synthesiser, choices

# The notices for a part that is lost, and back.
_NEWS = {
    "hearing": ("no_hearing", "microphone_back"),
    "microphone": ("no_microphone", "microphone_back"),
    "speaker": ("no_speaker", "speaker_back"),
    "voice": ("no_voice", "voice_back"),
}


class Rig:
    """`open`, have `ears` load the model meanwhile, then `begin`: nothing is posted before that."""

    def __init__(
        self,
        config: Config,
        question: Callable[[], Question],
        post: Callable[[Input], None],
        give_voice: Callable[[Voice | None], None],
        microphone: bool,
    ) -> None:
        self.devices = Devices()
        self._post, self._give_voice = post, give_voice
        self._microphone = config.devices.microphone
        self.ear = Ear(None, config.hearing.echo_cancelling, question, post)
        self.ears = EarThread(self.ear, lambda: self._tell(interrupted=True))
        self.renderer, pronunciation = self._voice(config)
        names = {"speaker": config.devices.speaker}
        if microphone:
            names["microphone"] = self._microphone
        self.card = SoundCard(names, self, config.devices.rate)
        self.mouth = Mouth(self.card, self.renderer, pronunciation, self.ear, post)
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

    def begin(self) -> None:
        self.renderer.wait()
        self._first_opened.wait()
        self.ears.start()
        self._begun = True
        self._tell()

    def change(self, config: Config, build: Builder) -> None:
        """Another voice and another listener, on the same devices."""
        old, (self.renderer, pronunciation) = self.renderer, self._voice(config)
        self.mouth.change(self.renderer, pronunciation)
        old.close()
        self.renderer.start()
        self.ears.change(build)
        self.card.want("microphone", self._microphone)
        self._tell()

    def close(self) -> None:
        self._begun = False
        self.mouth.close()
        self.card.close()
        self.ears.close()
        self.renderer.close()

    def healthy(self) -> bool:
        return all(part.healthy() for part in (self.card, self.ears, self.renderer, self.mouth))

    @property
    def hears(self) -> bool:
        decodes = self.ears.has_model and not self.ears.problem
        return decodes and isinstance(self.devices.microphone, Device)

    @property
    def speaks(self) -> bool:
        return isinstance(self.devices.speaker, Device) and not self.renderer.problem

    def opened(self, devices: Devices) -> None:
        with self._telling:
            self.devices = devices
            self.ears.restart()
            self._mute = MuteWatch()
            self.mouth.reopened(isinstance(devices.speaker, Device))
            self._tell(interrupted=True)
            self._first_opened.set()

    def heard(self, samples: Samples) -> None:
        if not (self._begun and self.ears.has_model):
            return
        self.ears.heard(samples)
        if notice := self._mute.hear(samples, self.mouth.speaking, self.ear.talking):
            self._post(notice)

    def played(self, samples: Samples) -> None:
        if self.ears.has_model:
            self.ears.played(samples)

    def reached(self, mark: int) -> None:
        self.mouth.reached(mark)

    def _voice(self, config: Config) -> tuple[Renderer, Pronunciation]:
        pronunciation = load_pronunciation(config.language, config.own_lines)
        engines = [Synthesiser(choice, pronunciation) for choice in choices(config)]
        limit = config.voice.cache_mb * 1_000_000
        return Renderer(engines, pronunciation.probe, limit, self._rendered), pronunciation

    def _rendered(self) -> None:
        self.mouth.rendered()
        with self._telling:
            if self.renderer.given_up or bool(self.renderer.problem) != ("voice" in self._lost):
                self._tell()

    def _problems(self) -> dict[str, str]:
        found = {"voice": self.renderer.problem, "hearing": self.ears.problem}
        if isinstance(self.devices.speaker, Missing):
            found["speaker"] = str(self.devices.speaker)
        if self.ears.has_model and isinstance(self.devices.microphone, Missing):
            found["microphone"] = str(self.devices.microphone)
        return {part: problem for part, problem in sorted(found.items()) if problem}

    def _tell(self, interrupted: bool = False) -> None:
        with self._telling:
            if not self._begun:
                return
            lost = self._problems()
            gone = [part for part in lost if part not in self._lost]
            back = {_NEWS[part][1] for part in self._lost - lost.keys()}
            if interrupted and not self._lost and not lost:
                back.add("microphone_back")  # a break too short to announce still lost words
            if not self.hears:
                back.discard("microphone_back")
            if "microphone_back" in back:
                back.discard("speaker_back")  # that she is heard says as much
            self._lost = set(lost)
            if self.speaks != self._spoke:
                self._spoke = self.speaks
                self._give_voice(self.mouth if self.speaks else None)
            self._post(Hearing(self.hears))
            for part in gone:
                self._post(Notice(_NEWS[part][0], lost[part]))
            while self.renderer.given_up and not self.renderer.problem:
                self._post(Notice("other_voice", self.renderer.given_up.pop(0)))
            for news in sorted(back):
                self._post(Notice(news, repeat_prompt=news == max(back)))
