"""Fits sentences to the words that a speech model has."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise, permutations
from string import ascii_lowercase

from anyascii import anyascii


class Lexicon:
    def __init__(
        self, knows: Callable[[str], bool], wake_word: str, same_endings: Iterable[Sequence[str]]
    ) -> None:
        """Each group of `same_endings` sounds the same at the end of a word."""
        self.knows, self._wake_word = knows, wake_word
        self._swaps = [pair for group in same_endings for pair in permutations(group, 2)]
        self._word = cache(self._spell_word)

    def spell(self, text: str) -> str | None:
        """The text in the model's words. None if it lacks one: Vosk would keep the rest of it."""
        spelt = [self._word(word) for word in words_of(text)]
        return " ".join(filter(None, spelt)) if all(spelt) else None

    def stand_ins(self, text: str) -> Iterator[tuple[str, str]]:
        """Each pair of words that `spell` wrote for something else, and what that was."""
        for before, word in pairwise([self._wake_word, *words_of(text)]):
            spelt = self._word(word) or word
            if _letters(spelt) == _letters(word):
                continue
            if " " not in spelt:
                # By itself the stand-in may be a word of hers too: "il bluff", but "du bluff".
                last = (self._word(before) or before).split()[-1]
                yield f"{last} {spelt}", f"{last} {word}"
            for first, second in pairwise(spelt.split()):
                if anyascii(elided := f"{first[:-1]}'{second}") in anyascii(word):
                    yield f"{first} {second}", elided

    def homophones(self, name: str) -> list[str]:
        """The model's words that spell a name another way, the nearest first."""
        found, sound = {_letters(name): None}, _sound(name)
        for _ in range(2 * (len(name) < 16)):
            found |= {one: None for word in found for one in _edits(word) if _sound(one) == sound}
        return [word for word in found if word and self.knows(word)]

    def _spell_word(self, word: str, whole: bool = True) -> str | None:
        knows = self.knows
        for form in (word, anyascii(word).lower()):
            if knows(form):
                return form
        for joint in re.finditer(r"(?<=\w')|-", word):  # l'|arme, contre|espion
            head, tail = word[: joint.start()], word[joint.end() :]
            # A model may have only some elisions, as whole words: "je annule" is near enough.
            for form in (head, head.replace("'", "e")):
                if head and tail and knows(form) and (rest := self._spell_word(tail, False)):
                    return f"{form} {rest}"
        for ending, other in self._swaps if whole else ():
            stem = word.removesuffix(ending)
            if word.endswith(ending) and len(stem) > 3 and knows(stem + other):
                return stem + other
        return None


def words_of(text: str) -> list[str]:
    return re.findall(r"[\w'-]+", text.replace("’", "'"))


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", anyascii(text).lower())


def _sound(name: str) -> str:
    """Roughly, in the spelling that English and French share."""
    sound = _letters(name)
    for written, said in (
        ("ph", "f"), ("c(?=[eiy])|z", "s"), ("ck|c(?!h)|qu?", "k"), ("(?<![cst])h", ""),
        ("(ie|ey|ee|y)$|y", "i"), (r"(.)\1", r"\1"),
    ):  # fmt: skip
        sound = re.sub(written, said, sound)
    return sound


def _edits(word: str) -> Iterator[str]:
    for at in range(len(word) + 1):
        for new in (*ascii_lowercase, "", "ph", "ie"):
            yield from (word[:at] + new + word[at + gone :] for gone in (0, 1, 2))
