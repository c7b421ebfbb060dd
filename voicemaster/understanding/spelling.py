"""Tells a slip of the finger from another word."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.tokens import WORD, fold


def respell(text: str, phrases: Phrasebook, is_sound: Callable[[str], bool]) -> str:
    """Each slip becomes the closest word of the phrases. A real word is never a slip."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    def mended(found: re.Match[str]) -> str:
        if is_sound(word := fold(found[0])):
            return found[0]
        near = process.extract(word, phrases.vocabulary, scorer=OSA.distance, score_cutoff=2)
        slips = [meant for meant, edits, _ in near if _is_slip(word, meant, edits)]
        return slips[0] if slips and not is_real(word, phrases.dictionaries) else found[0]

    return WORD.sub(mended, text)


@lru_cache(maxsize=1024)
def is_real(word: str, dictionaries: tuple[str, ...]) -> bool:
    return any(f" {word} " in _dictionary(language) for language in dictionaries)


def _is_slip(word: str, meant: str, edits: int) -> bool:
    """The shorter the word, the less may differ: "uncapture" and "tass" are other words."""
    if edits > 1:
        return len(meant) >= 7 and len(word) >= 6 and word[0] == meant[0]
    same_letters = set(word) == set(meant)
    if len(meant) < 4:
        return same_letters and len(word) >= 3
    return same_letters or word[0] == meant[0] or len(meant) >= 6


@cache
def _dictionary(language: str) -> str:
    """As one text, it takes little memory. Empty for a language that the checker lacks."""
    from spellchecker import SpellChecker

    known = SpellChecker(language) if language in SpellChecker.languages() else ()
    return fold(f" {' '.join(known)} ")
