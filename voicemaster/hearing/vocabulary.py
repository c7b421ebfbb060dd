"""Fits the phrases to the words that a speech model has."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, permutations

from voicemaster.hearing.recogniser import SpeechModel
from voicemaster.language.context import ANYTIME
from voicemaster.language.meanings import MEANINGS
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.words import fold, key

_JOINT = re.compile(r"(?<=\w')|-")  # l'|arme, contre|espion
_STEM = 4  # letters that a word must keep when its ending is swapped


def check(model: SpeechModel, phrases: Phrasebook) -> tuple[list[str], list[str]]:
    """The words that the model lacks, and the meanings that this leaves with no spoken phrase."""
    spell = Speller(model, phrases).spell
    spoken = [phrase for phrase in phrases.phrases if phrase.share]
    names = phrases.words["name"].written
    texts = [*names, *(phrase.text for phrase in spoken)]
    words = {word for text in texts for word in _words(text)}
    said = {phrase.meaning for phrase in spoken if spell(phrase.text)}
    lost = MEANINGS - said if any(map(spell, names)) else (MEANINGS - said) | ANYTIME | {"wake"}
    return sorted(word for word in words if not spell(word)), sorted(map(str, lost))


class Speller:
    def __init__(self, model: SpeechModel, phrases: Phrasebook) -> None:
        self._model, self._name = model, phrases.words["name"].written[0]
        self._swaps = [pair for group in phrases.same_endings for pair in permutations(group, 2)]
        self._word = cache(self._spell_word)

    def spell(self, text: str) -> str | None:
        """The text in the model's words. None if it lacks one: Vosk would keep the rest of it."""
        spelt = [self._word(word) for word in _words(text)]
        return " ".join(filter(None, spelt)) if all(spelt) else None

    def stand_ins(self, text: str) -> Iterator[tuple[str, str]]:
        """Each pair of words that `spell` wrote for something else, and what that was."""
        for before, word in pairwise([self._name, *_words(text)]):
            spelt = self._word(word) or word
            if spelt == word or key(spelt) == key(word):
                continue
            if " " not in spelt:
                # By itself the stand-in may be a word of hers too: "il bluff", but "du bluff".
                last = (self._word(before) or before).split()[-1]
                yield f"{last} {spelt}", f"{last} {word}"
            for first, second in pairwise(spelt.split()):
                if (elided := f"{first[:-1]}'{second}") in word or elided in fold(word):
                    yield f"{first} {second}", elided

    def _spell_word(self, word: str, whole: bool = True) -> str | None:
        knows = self._model.knows
        for form in (word, fold(word)):
            if knows(form):
                return form
        for joint in _JOINT.finditer(word):
            head, tail = word[: joint.start()], word[joint.end() :]
            # A model may have only some elisions, as whole words: "je annule" is near enough.
            for form in (head, head.replace("'", "e")):
                if head and tail and knows(form) and (rest := self._spell_word(tail, False)):
                    return f"{form} {rest}"
        for ending, other in self._swaps if whole else ():
            stem = word.removesuffix(ending)
            if word.endswith(ending) and len(stem) >= _STEM and knows(stem + other):
                return stem + other
        return None


def _words(text: str) -> list[str]:
    return re.findall(r"[\w'-]+", text.replace("’", "'"))
