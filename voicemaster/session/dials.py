"""The settings that the table can change in play."""

from collections import deque

from voicemaster.language.meanings import Dial, Meaning, Steer
from voicemaster.narration.bank import load_bank
from voicemaster.narration.line import Line
from voicemaster.narration.narrator import Narrator
from voicemaster.session.ports import Speech, Voice
from voicemaster.settings.config import override
from voicemaster.settings.preferences import Preferences, Value, setting
from voicemaster.system.errors import BadInput
from voicemaster.understanding.phrases import Phrasebook, load_phrases
from voicemaster.understanding.weights import prepare_aside

UNDOS_TO_SUGGEST, RECENT = 3, 12  # spoken undos among the latest spoken commands

# dial: setting, step, limit
_KNOBS = {
    Dial.LOUDER: ("voice.volume", +0.2, 1.0),
    Dial.QUIETER: ("voice.volume", -0.2, 0.1),
    Dial.FASTER: ("voice.speed", +0.15, 2.0),
    Dial.SLOWER: ("voice.speed", -0.15, 0.5),
}
# dial: setting, value, line
_SWITCHES: dict[Dial, tuple[str, Value, str]] = {
    Dial.STRICT_ON: ("hearing.strict", True, "reply.strict_on"),
    Dial.STRICT_OFF: ("hearing.strict", False, "reply.strict_off"),
    Dial.BRIEF_ON: ("genevieve.brief", True, "setting.brief_on"),
    Dial.BRIEF_OFF: ("genevieve.brief", False, "setting.brief_off"),
    Dial.ENGLISH: ("language", "en", "setting.language"),
    Dial.FRENCH: ("language", "fr", "setting.language"),
    Dial.MEDDLING_ON: ("genevieve.interventions", True, "setting.meddling_on"),
    Dial.MEDDLING_OFF: ("genevieve.interventions", False, "setting.meddling_off"),
    Dial.EASY: ("computer.strength", "easy", "setting.easy"),
    Dial.MEDIUM: ("computer.strength", "medium", "setting.medium"),
    Dial.HARD: ("computer.strength", "hard", "setting.hard"),
}


class Dials:
    def __init__(self, preferences: Preferences, narrator: Narrator, phrases: Phrasebook) -> None:
        self.preferences, self.phrases = preferences, phrases
        self.speech: Speech | None = None
        self._narrator = narrator
        self._undos: deque[bool] = deque(maxlen=RECENT)
        narrator.brief = preferences.config.genevieve.brief

    @property
    def in_force(self) -> frozenset[Dial]:
        config = self.preferences.config
        return frozenset(
            dial for dial, (key, value, _) in _SWITCHES.items() if setting(config, key) == value
        )

    def turn(self, dial: Dial) -> list[Line]:
        before, say = self.preferences.config, self._narrator.line
        value: Value
        if dial in _KNOBS:
            key, step, limit = _KNOBS[dial]
            value = (min if step > 0 else max)(round(setting(before, key) + step, 2), limit)
            line_id = "reply.at_limit" if value == setting(before, key) else f"reply.{dial}"
        else:
            key, value, line_id = _SWITCHES[dial]
        if key == "language" and value != before.language and (refusal := self._speak(str(value))):
            return refusal
        kept = self.preferences.set({key: value})
        self._narrator.brief = self.preferences.config.genevieve.brief
        return [say(line_id)] if kept else [say(line_id), say("setting.unsaved")]

    def tune(self, voice: Voice | None) -> None:
        if voice:
            voice.adjust(self.preferences.config.voice.speed, self.preferences.config.voice.volume)

    def suggestion(self, spoken: Meaning) -> list[Line]:
        """Repeated undos by voice are a sign that she is taking talk for commands."""
        self._undos.append(spoken in (Steer.UNDO, Steer.UNDO_TURN))
        told = self._narrator.has_said("reply.suggest_strict")
        if told or Dial.STRICT_ON in self.in_force or sum(self._undos) < UNDOS_TO_SUGGEST:
            return []
        return [self._narrator.line("reply.suggest_strict")]

    def _speak(self, language: str) -> list[Line]:
        """Change language, or say why not."""
        config, say = override(self.preferences.config, {"language": language}), self._narrator.line
        if self.speech and not self.speech.can_speak(language):
            return [say("setting.no_model")]
        try:
            phrases = load_phrases(language, config.own_lines)
            bank = load_bank(language, config.own_lines)
            if self.speech:
                prepare_aside(phrases)
                self.speech.change_language(config, phrases)
        except BadInput as error:
            return [say("setting.bad_lines"), say("notice.detail", detail=error)]
        self.phrases, self._narrator.bank = phrases, bank
        return []
