"""Goes with the old hearing modules."""

from voicemaster.language.context import Context
from voicemaster.language.intents import is_harmless
from voicemaster.understanding import exact
from voicemaster.understanding.phrases import Phrasebook

__all__ = ["is_harmless", "match"]


def match(phrases: Phrasebook, text: str, _: object, context: Context, typed: bool) -> bool:
    return exact.match(phrases, text, context, typed) is not None
