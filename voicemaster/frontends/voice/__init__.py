"""Her ears and her voice, plugged into a session."""

from voicemaster.frontends.voice.frontend import VoiceFrontend

__all__ = ["VoiceFrontend"]
