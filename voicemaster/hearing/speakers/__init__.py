"""Who spoke. Only `encoder` and what it imports need NumPy, so a typed game starts without it."""

from voicemaster.hearing.speakers.embedding import Embedding
from voicemaster.hearing.speakers.match import Match
from voicemaster.hearing.speakers.voices import Voices

__all__ = ["Embedding", "Match", "Voices"]
