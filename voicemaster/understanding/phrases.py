"""All that she understands in one language: one table for typed text and for the recogniser."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from voicemaster.language import folders
from voicemaster.language.meanings import MEANINGS, Meaning, parse
from voicemaster.rules.cards import Card
from voicemaster.understanding.examples import Example, ExampleFile, read_examples, sample
from voicemaster.understanding.phrase_file import NAMES, WORD_LISTS, PhraseFile
from voicemaster.understanding.templates import Expander
from voicemaster.understanding.words import Expressions, Names, key, split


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

    def __init__(self, language: str, source: PhraseFile, example_paths: list[Path]) -> None:
        self.language, self.source, self.example_paths = language, source, example_paths

    @property
    def dictionaries(self) -> tuple[str, ...]:
        return tuple(self.source.words.get("dictionaries", ()))

    @property
    def same_endings(self) -> list[list[str]]:
        """Groups of word endings that sound the same."""
        return [group.split("/") for group in self.source.words.get("same_endings", ())]

    @cached_property
    def near_openings(self) -> dict[str, list[str]]:
        """For the first word of an answer, what sounds much like it and makes it talk."""
        groups = (group.split("/") for group in self.source.words.get("near_openings", ()))
        return {first: others for first, *others in groups}

    @cached_property
    def words(self) -> dict[str, Expressions]:
        """The lists under [words]."""
        lists = self.source.words
        return {name: Expressions(self._all(lists.get(name, []))) for name in WORD_LISTS}

    @cached_property
    def names(self) -> dict[str, Names[str]]:
        """By section. The cards' nicknames come with their names."""
        written = {
            section: {value: self._all(texts) for value, texts in names.items()}
            for section, names in self.source.names.items()
        }
        nicknames = written["nicknames"]
        written["nicknames"] = {
            card: [*names, *nicknames.get(card, ())] for card, names in written["cards"].items()
        }
        return {section: Names(written[section]) for section in NAMES}

    @cached_property
    def cards(self) -> dict[Card, Expressions]:
        """The names that make a claim wherever they stand in a sentence."""
        return {Card(card): names for card, names in self.names["cards"].of.items()}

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
    def example_files(self) -> list[ExampleFile]:
        return [read_examples(path) for path in self.example_paths]

    @cached_property
    def examples(self) -> tuple[Example, ...]:
        """A few ways of each template, with its slots filled."""
        return tuple(one for file in self.example_files for one in sample(file, self.names))

    @cached_property
    def vocabulary(self) -> tuple[str, ...]:
        """Every word that a typo could stand for."""
        lists = (self.words[name].written for name in ("name", "before", "after", "polite"))
        texts = [phrase.text for phrase in self.phrases] + [text for one in lists for text in one]
        texts += [text.replace("'", "") for text in self.words["negations"].written]
        return tuple(sorted(set(split(" ".join(texts)))))

    def _written(self) -> Iterator[Phrase]:
        for group in self.source.templates:
            for meaning_id, templates in group.filled():
                meaning = parse(meaning_id)
                assert meaning is not None
                for template in templates:
                    ways = self._expander.ways(template, group.file)
                    # Of a template's ways, people choose the short ones.
                    weights = [0.4 ** way.count(" ") for way in ways]
                    total, first = sum(weights), template == templates[0]
                    for way, weight in zip(ways, weights, strict=True):
                        share = weight / total
                        yield Phrase(
                            way, meaning, group.named, group.prompt, share, first, group.file
                        )

    def _all(self, templates: list[str]) -> list[str]:
        return self._expander.all(templates, self.source.files[-1])

    @cached_property
    def _expander(self) -> Expander:
        parts = dict(self.source.parts)
        for section in ("cards", "nicknames", "nations", "factions"):
            for value, texts in self.source.names[section].items():
                parts[f":{value}"] = parts.get(f":{value}", []) + texts
        return Expander(parts, self.source.files[-1])


@folders.forgiving
def load_phrases(language: str, own: Path | None = None) -> Phrasebook:
    """The built-in phrases and examples, and those of the user's `own` folder."""
    path = folders.root() / language / "phrases.toml"
    source = PhraseFile()
    source.add(path)
    source.check_complete(path)
    added = folders.users(language, own, "examples/*.toml")
    examples = folders.built_in(language, "examples/*.toml") + added
    book = Phrasebook(language, source, examples)
    # What only expanding can find must stop the start, not the middle of a game.
    for file in folders.users(language, own, "phrases.toml"):
        source.add(file)
        book = Phrasebook(language, source, examples)
        _ = book.table, book.words, book.names
    for theirs in map(read_examples, added):
        _ = theirs.key_words(), list(sample(theirs, book.names))
    return book
