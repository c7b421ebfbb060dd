"""Tells from her name, and where it stands, whether words are meant for her."""

from collections.abc import Sequence

from voicemaster.understanding.parse import Address
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.tokens import Words, split

_EARLY = 2  # words before her name, for it still to open a command


def is_wake_word(phrases: Phrasebook, word: str) -> bool:
    return split(word) in phrases.expressions["name"]


def after_name(phrases: Phrasebook, words: Words) -> Words | None:
    """What follows her name, however often it is said; None unless the words begin with it."""
    rest = None
    while length := phrases.expressions["name"].opening(words) or phrases.expressions[
        "before"
    ].opening(words):
        named, words = words[:length] in phrases.expressions["name"], words[length:]
        rest = words if named else rest
    return rest


def address(calls: Sequence[bool | None], opens: bool) -> Address:
    """For each token, whether it calls her, or None if it is not her name.

    `opens` says that only fillers come before her name.
    """
    if True not in calls:
        return Address.MENTIONED if False in calls else Address.NONE
    at = calls.index(True)
    return Address.FIRST if opens or at <= min(_EARLY, len(calls) - 2) else Address.LAST
