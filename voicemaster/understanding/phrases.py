"""All that she understands in one language: one source for typed text and for the recogniser."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from voicemaster.language import folders
from voicemaster.language.meanings import MEANINGS, Meaning, Reply, Steer, parse
from voicemaster.rules.cards import CARDS
from voicemaster.rules.moves import CALLS, Move
from voicemaster.system.errors import BadInput
from voicemaster.understanding import examples
from voicemaster.understanding.examples import Template
from voicemaster.understanding.files import (
    FORMER_LISTS,
    NAMES,
    SLOTS,
    WORD_LISTS,
    ExampleFile,
    Lists,
    PhraseFile,
    read,
)
from voicemaster.understanding.labels import Cue
from voicemaster.understanding.templates import Expander
from voicemaster.understanding.tokens import Gazetteer, key, split


class Phrase(NamedTuple):
    text: str
    meaning: Meaning
    named: bool = False  # spoken, it counts only after her name
    prompt: str | None = None  # the only prompt at which it counts
    share: float = 0  # how much of its meaning's use to expect; 0 if it is only ever typed
    first: bool = False  # from the first template of its list
    file: Path | None = None

    @property
    def asks(self) -> bool:
        return self.text.endswith("?")


class Phrasebook:
    """Everything is worked out at first use, so that she starts at once."""

    def __init__(self, language: str, files: list[PhraseFile], example_paths: list[Path]) -> None:
        self.language, self.files, self.example_paths = language, files, example_paths

    @property
    def name(self) -> str:
        return self.lists["name"][0]

    @property
    def dictionaries(self) -> tuple[str, ...]:
        return tuple(self._merged("words").get("dictionaries", ()))

    @property
    def same_endings(self) -> list[list[str]]:
        """Groups of word endings that sound the same."""
        return [group.split("/") for group in self._merged("words").get("same_endings", ())]

    @cached_property
    def lists(self) -> Lists:
        """Those under [words]. Any that is not in WORD_LISTS holds key words."""
        lists: Lists = {name: [] for name in WORD_LISTS}
        for name, texts in self._merged("words").items():
            if name != "same_endings":
                ways = self._all(part for text in texts for part in text.split("/") if part)
                lists.setdefault(FORMER_LISTS.get(name, name), []).extend(ways)
        return lists

    @cached_property
    def expressions(self) -> dict[str, Gazetteer[str]]:
        return {name: Gazetteer((one, name) for one in self.lists[name]) for name in WORD_LISTS}

    @cached_property
    def names(self) -> dict[str, Lists]:
        """By section, then by what they name."""
        return {
            section: {value: self._all(texts) for value, texts in self._merged(section).items()}
            for section in NAMES
        }

    @cached_property
    def card_names(self) -> Gazetteer[str]:
        names = (*self.names["cards"].items(), *self.names["nicknames"].items())
        return Gazetteer((text, card) for card, texts in names for text in texts)

    @cached_property
    def phrases(self) -> tuple[Phrase, ...]:
        ids = (Phrase(str(meaning), meaning) for meaning in sorted(MEANINGS, key=str))
        return (*self._written(), *ids)

    @cached_property
    def table(self) -> dict[str, list[Phrase]]:
        table: dict[str, list[Phrase]] = {}
        for phrase in self.phrases:
            table.setdefault(key(phrase.text), []).append(phrase)
        return table

    @cached_property
    def vocabulary(self) -> tuple[str, ...]:
        """Every word that a typo could stand for."""
        texts = [phrase.text for phrase in self.phrases]
        texts += [text for name in ("name", "before", "after") for text in self.lists[name]]
        texts += [text.replace("'", "") for text in self.lists["unfinished"]]
        return tuple(sorted(set(split(" ".join(texts)))))

    @cached_property
    def templates(self) -> list[Template]:
        return [one for pair in self._example_files for one in examples.templates(*pair)]

    @cached_property
    def keys(self) -> Lists:
        """Key words, by label or cue."""
        keys = {str(name): [*texts] for name, texts in self.lists.items() if name not in WORD_LISTS}
        for file, expander in self._example_files:
            for name, texts in file.keys.items():
                keys.setdefault(examples.label_of(name), []).extend(expander.all(texts, file.path))
        return keys

    @cached_property
    def fillers(self) -> dict[str, Lists]:
        """What may stand in the slots of examples."""
        moves = [one.text for one in self.phrases if one.first and isinstance(one.meaning, Move)]
        return {
            **self.names,
            "moves": {"": moves},
            "calls": {call: self.keys.get(call, [])[:1] for call in CALLS[:3]},
            "requests": {one: self.keys.get(one, [])[:1] for one in Steer},
            Cue.FIRST_NAME: {"": self.keys.get(Cue.FIRST_NAME, [])},
        }

    @cached_property
    def _example_files(self) -> list[tuple[ExampleFile, Expander]]:
        files = (read(ExampleFile, path) for path in self.example_paths)
        return [(file, Expander(file.parts, file.path)) for file in files]

    def _written(self) -> Iterator[Phrase]:
        for file in self.files:
            for meaning, templates, named, prompt in _groups(file):
                for template in templates:
                    ways = self._expander.ways(template, file.path)
                    # Of a template's ways, people choose the short ones.
                    weights = [0.4 ** way.count(" ") for way in ways]
                    total, first = sum(weights), template == templates[0]
                    for way, weight in zip(ways, weights, strict=True):
                        yield Phrase(way, meaning, named, prompt, weight / total, first, file.path)

    def _merged(self, section: str) -> Lists:
        merged: Lists = {}
        for file in self.files:
            for name, texts in getattr(file, section).items():
                merged[name] = merged.get(name, []) + texts
        return merged

    def _all(self, templates: Iterator[str] | list[str]) -> list[str]:
        return self._expander.all(templates, self.files[-1].path)

    @cached_property
    def _expander(self) -> Expander:
        parts = self._merged("parts")
        for section in ("cards", "nicknames", "nations", "factions"):
            for value, texts in self._merged(section).items():
                parts[f":{value}"] = parts.get(f":{value}", []) + texts
        return Expander(parts, self.files[-1].path)


def _groups(file: PhraseFile) -> Iterator[tuple[Meaning, list[str], bool, str | None]]:
    """Each meaning's templates, with a part in place of the slot."""
    tables = [(file.phrases, False, None), (file.named, True, None)]
    for table, named, prompt in [*tables, *((table, False, at) for at, table in file.at.items())]:
        for name, texts in table.items():
            slot = next((slot for slot in SLOTS if slot in name), "{}")
            for value in SLOTS.get(slot, ("",)):
                meaning = parse(name.replace(slot, value))
                assert meaning is not None
                yield meaning, [text.replace(slot, f"<:{value}>") for text in texts], named, prompt


def check_complete(file: PhraseFile) -> None:
    """Only what a game cannot do without, so that a language outlives its release."""
    said = {meaning for meaning, texts, *_ in _groups(file) if texts} | {Reply.FOLLOW}
    missing = [f"cards.{card}" for card in CARDS if not file.cards.get(card)]
    missing += [] if file.words.get("name") else ["words.name"]
    missing += [f"phrases.{meaning}" for meaning in (*Move, *Reply) if meaning not in said]
    if missing:
        raise BadInput(file.path, f"has no {missing[0]}", "Add it, or restore the original file.")


@folders.forgiving
def load_phrases(language: str, own: Path | None = None) -> Phrasebook:
    """The built-in phrases and examples, and those of the user's `own` folder."""
    files = [read(PhraseFile, folders.root() / language / "phrases.toml")]
    check_complete(files[0])
    added = folders.users(language, own, "examples/*.toml")
    paths = folders.built_in(language, "examples/*.toml") + added
    book = Phrasebook(language, files, paths)
    # What only expanding can find must stop the start, not the middle of a game.
    for path in folders.users(language, own, "phrases.toml"):
        files = [*files, read(PhraseFile, path, [part for one in files for part in one.parts])]
        book = Phrasebook(language, files, paths)
        _ = book.table, book.lists, book.names
    if added:
        theirs = Phrasebook(language, files, added)
        _ = theirs.keys, list(examples.sample(theirs.templates))
    return book
