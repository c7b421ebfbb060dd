"""Turns text into what the models see: words, with each card, nation or person as one token."""

import re
from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from voicemaster.rules.cards import Nation
from voicemaster.understanding.files import Lists
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.tokens import QUESTION_MARK, WORD, Gazetteer, Words, split

CARD, NATION, FACTION, HER = "#card", "#nation", "#faction", "#her"
PERSON, PAUSE, QUESTION, CAPITAL = "person", ",", "?", "capital"

# Names that the models know only by their type. Others keep their words.
_MASKS = {
    **dict.fromkeys(("cards", "nicknames", "suits"), CARD),
    **dict.fromkeys(("nations", PERSON), NATION),
    "factions": FACTION,
    "name": HER,
}
_PAUSE = re.compile("[,.;:!…—–]")
People = tuple[tuple[Nation, str], ...]


class Token(NamedTuple):
    word: str  # or the type of a name
    start: int  # in the text
    end: int
    marks: frozenset[str]  # the labels whose key word it is, and its punctuation
    section: str = ""  # of phrases.toml, if it is or ends a name there
    value: str = ""  # what it names


class Lexicon:
    def __init__(self, phrases: Phrasebook, keys: Lists) -> None:
        self._keys = Gazetteer((text, name) for name, texts in keys.items() for text in texts)
        sections = {**phrases.names, "name": {"": phrases.lists["name"]}}
        self._names = Gazetteer(
            (text, (section, value))
            for section, names in sections.items()
            for value, texts in names.items()
            for text in texts
        )

    @staticmethod
    @lru_cache(maxsize=2)
    def of_names(phrases: Phrasebook) -> "Lexicon":
        """One without key words, which needs no examples read."""
        return Lexicon(phrases, {})

    def tokens(self, text: str, people: People = (), usual: Container[str] = ()) -> list[Token]:
        """In the `usual` pairs of words, a person's name is only a word: "I will"."""
        found, words = list(WORD.finditer(text)), split(text)
        marks = self._marks(text, found, words)
        tokens: list[Token] = []
        at, within = 0, 0
        ending: dict[int, tuple[str, str]] = {}
        while at < len(words):
            names = [*self._names.at(words, at)]
            for end, nation in _people(people).at(words, at):
                if not any(" ".join(words[one : one + 2]) in usual for one in (at - 1, at)):
                    names.append((end, (PERSON, nation)))
            end, (section, value) = max(names, key=lambda one: one[0], default=(0, ("", "")))
            if section in _MASKS:
                counted = {number for _, (of, number) in names if of == "numbers"}  # "une arme"
                own = frozenset({section, value, *counted}.union(*marks[at:end]) - {CAPITAL, ""})
                span = found[at].start(), found[end - 1].end()
                tokens.append(Token(_MASKS[section], *span, own, section, value))
                at = end
                continue
            if end > within:
                ending[end - 1], within = (section, value), end
            section, value = ("numbers", words[at]) if _is_digits(words[at]) else ("", "")
            section, value = ending.get(at, (section, value))
            own = frozenset(marks[at] | {section} - {""})
            tokens.append(Token(words[at], *found[at].span(), own, section, value))
            at += 1
        return tokens

    def _marks(self, text: str, found: list[re.Match[str]], words: Words) -> list[set[str]]:
        marks: list[set[str]] = [set() for _ in words]
        for at, word in enumerate(found):
            for end, name in self._keys.at(words, at):
                for covered in marks[at:end]:
                    covered.add(f"@{name}")
            gap = text[word.end() : found[at + 1].start() if at + 1 < len(found) else None]
            if gap != " " and QUESTION_MARK.search(gap):
                marks[at].add(QUESTION)
            elif gap != " " and at + 1 < len(found) and _PAUSE.search(gap):
                marks[at].add(PAUSE)
            if at and len(word[0]) > 1 and word[0].istitle() and PAUSE not in marks[at - 1]:
                marks[at].add(CAPITAL)
        return marks


def _is_digits(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) <= 4


@lru_cache(maxsize=64)
def _people(people: People) -> Gazetteer[str]:
    """Each by the whole name and by its first word. One that two nations share names both."""
    holders: dict[Words, list[str]] = {}
    for nation, name in people:
        for words in {split(name), split(name)[:1]}:
            holders.setdefault(words, []).append(nation)
    return Gazetteer((" ".join(words), " ".join(nations)) for words, nations in holders.items())
