"""A model or a voice named in the settings is for the language of the settings alone."""

from collections.abc import Mapping
from typing import Any

from voicemaster.settings.config import Config, override
from voicemaster.settings.preferences import Preferences
from voicemaster.system.streams import warn


def for_language(config: Config, configured: str) -> Config:
    """Without what was chosen for the `configured` language, if she is to speak another."""
    if config.language == configured:
        return config
    engine = config.voice.engine.replace("piper", "auto")
    return override(config, {"hearing.model": "", "voice.name": "", "voice.engine": engine})


def as_in_play(filed: Config, flags: Mapping[str, Any]) -> Config:
    """The settings that a game would start with, in the language that the table last chose."""
    preferences = Preferences(filed, flags)
    if preferences.damaged:
        warn(f"{preferences.damaged} is damaged. The next game sets it aside.")
    configured = preferences.config if flags.get("hearing.model") else preferences.configured
    return for_language(preferences.config, configured.language)
