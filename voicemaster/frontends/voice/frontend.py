"""The voice front end: the rig, tied to one session."""

import contextlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from voicemaster.frontends.voice.ear import Question
from voicemaster.frontends.voice.ear_thread import Builder
from voicemaster.frontends.voice.rig import Rig
from voicemaster.hearing.recogniser import SpeechModel
from voicemaster.hearing.speakers.encoder import Encoder
from voicemaster.hearing.whisper import Whisper
from voicemaster.listening.listener import Listener
from voicemaster.listening.vocabulary import Vocabulary
from voicemaster.models import rescoring_model, speaker_model, speech_model
from voicemaster.models.store import installed_speech_model
from voicemaster.session.inputs import Notice, SpeakerModel
from voicemaster.settings.config import Config
from voicemaster.settings.per_language import for_language
from voicemaster.synthesis.synthesiser import fetch_voice, lacking_voice
from voicemaster.system.errors import BadInput, or_unusable
from voicemaster.system.files import is_there
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.weights import prepare

if TYPE_CHECKING:
    from voicemaster.session.session import Session


class VoiceFrontend:
    def __init__(
        self, session: "Session", config: Config, phrases: Phrasebook, configured: str = ""
    ) -> None:
        """`configured` is the language that the settings' model and voice are for, if another."""
        self._session, self._config, self._phrases = session, config, phrases
        self._configured = configured or config.language
        self._rig: Rig | None = None
        self._encoder: Encoder | None = None

    def start(self) -> None:
        """Raises BadInput only for a model or a voice that was asked for by name."""
        session, config = self._session, for_language(self._config, self._configured)
        folder = None
        with self._or_notice("no_model"):
            folder = speech_model(config.language, config.hearing.model)
        with self._or_notice("no_speaker_model"):
            if folder and config.hearing.voices:
                self._encoder = Encoder(speaker_model())
                session.post(SpeakerModel())
        with self._or_notice("plain_voice"):
            fetch_voice(config)
        self._rig = rig = Rig(
            config, self._question, session.post, session.give_voice, folder is not None
        )
        try:
            rig.open()
            try:
                if folder:
                    rig.ears.load(self._listening(folder, config, self._phrases, download=True))
            except BadInput as error:
                if config.hearing.model and error.thing != "vosk":
                    raise
                session.post(Notice("no_model", str(error)))
            rig.begin()
        except BaseException:
            rig.close()
            raise

    def can_speak(self, language: str) -> bool:
        """Whether she could play in it now. Nothing is downloaded in the middle of a game."""
        return self._model(language) is not None

    def change_language(self, config: Config, phrases: Phrasebook) -> None:
        """Returns before the model is loaded. With no model, or on BadInput, nothing changes."""
        config = for_language(config, self._configured)
        if self._rig and (folder := self._model(config.language)):
            self._rig.change(config, self._listening(folder, config, phrases, download=False))
            if lacking_voice(config):
                self._session.post(Notice("plain_voice"))

    def close(self) -> None:
        if self._rig:
            self._rig.close()

    @property
    def level(self) -> float | None:
        """In dBFS. None with no microphone."""
        return self._rig.ear.level if self._rig and self._rig.hears else None

    def healthy(self) -> bool:
        return self._rig is not None and self._rig.healthy()

    @contextlib.contextmanager
    def _or_notice(self, name: str) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self._session.post(Notice(name, str(error)))

    def _listening(
        self, folder: Path, config: Config, phrases: Phrasebook, download: bool
    ) -> Builder:
        @cache  # a listener is built again after a fault, and she has said what she lacks
        def whisper() -> Whisper | None:
            with self._or_notice("no_rescoring_model"):
                wanted = config.hearing.second_opinion
                if wanted and (found := rescoring_model(config.language, download)):
                    return Whisper(found)
            return None

        def build() -> Listener:
            prepare(phrases)
            with or_unusable(folder):
                is_there(folder / "am")  # raises for a closed folder, which would pass for empty
                return Listener(Vocabulary(SpeechModel(folder), phrases), whisper(), self._encoder)

        return build

    def _model(self, language: str) -> Path | None:
        given = self._config.hearing.model if language == self._configured else ""
        with contextlib.suppress(OSError):
            folder = Path(given) if given else installed_speech_model(language)
            return folder if folder and is_there(folder / "graph") else None
        return None

    def _question(self) -> Question:
        snapshot = self._session.snapshot
        if self._rig:
            self._rig.card.doze(snapshot.context.prompt == "asleep")
        return Question(snapshot.context, snapshot.ticket, snapshot.voices)
