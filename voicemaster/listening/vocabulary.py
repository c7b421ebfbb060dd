"""Makes the recogniser's grammar from what she understands, and from the people's names."""

import hashlib
import inspect
import json
from contextlib import suppress
from pathlib import Path
from typing import cast

import platformdirs

from voicemaster.hearing.grammar import Grammar, decoys, listed
from voicemaster.hearing.lexicon import Lexicon, words_of
from voicemaster.hearing.recogniser import Recogniser, SpeechModel
from voicemaster.language.context import ANYTIME, Context
from voicemaster.language.meanings import MEANINGS, Reply
from voicemaster.system import writing
from voicemaster.understanding.examples import sample
from voicemaster.understanding.labels import Cue
from voicemaster.understanding.phrases import Phrasebook
from voicemaster.understanding.sentences import names, sentences

Listed = tuple[dict[str, int], dict[str, str], list[str]]  # listings, aliases, her own words


class Vocabulary:
    """One grammar serves every prompt: a command out of turn must not be forced onto another."""

    def __init__(self, model: SpeechModel, phrases: Phrasebook) -> None:
        self.model, self.phrases = model, phrases
        self._lexicon = _lexicon(model, phrases)
        listings, aliases, own = _cached(model, phrases)
        self._base, self._own = Grammar(listings, aliases), set(own)
        self._built: tuple[object, Recogniser] | None = None

    def recogniser(self, context: Context) -> Recogniser:
        """The same one, until the names change."""
        key = context.names, context.past_names, context.naming
        if self._built is None or self._built[0] != key:
            self._built = None  # so that two are never in memory
            self._built = key, Recogniser(self.model, self.grammar(context))
        return self._built[1]

    def grammar(self, context: Context) -> Grammar:
        people = [*(name for _, name in context.names), *context.past_names]
        spelt = {word: self._spelt(word) for name in people for word in words_of(name.lower())}
        others = {word: other for word, other in spelt.items() if other and other != word}
        said = (
            (" ".join(others.get(word, word) for word in words_of(one.text)), one.weight)
            for one in names(self.phrases, context)
        )
        listings, aliases = listed(self._lexicon, said)
        return self._base.plus(listings, aliases | {other: word for word, other in others.items()})

    def can_hear(self, name: str) -> bool:
        return all(map(self._spelt, words_of(name.lower())))

    def _spelt(self, word: str) -> str | None:
        """A word that sounds like a name must not be one of hers: "Pas" is no pass."""
        alike = (one for one in self._lexicon.homophones(word) if one not in self._own)
        return word if self._lexicon.spell(word) else next(alike, None)


def check(model: SpeechModel, phrases: Phrasebook) -> tuple[list[str], list[str]]:
    """The words that the model lacks, and the meanings that this leaves with no spoken phrase."""
    spell = _lexicon(model, phrases).spell
    spoken = [phrase for phrase in phrases.phrases if phrase.share]
    words = {
        word for text in (phrases.name, *(one.text for one in spoken)) for word in words_of(text)
    }
    lost = MEANINGS - {phrase.meaning for phrase in spoken if spell(phrase.text)}
    lost = lost if spell(phrases.name) else lost | ANYTIME | {Reply.WAKE}
    return sorted(word for word in words if not spell(word)), sorted(map(str, lost))


def _cached(model: SpeechModel, phrases: Phrasebook) -> Listed:
    """It takes seconds to work out, so the last one of each language is kept, if it can be."""
    code = (Path(inspect.getfile(one)) for one in (sentences, sample, listed, Lexicon, Vocabulary))
    digest = hashlib.sha256(model.identity.encode())
    for file in (*code, *(one.path for one in phrases.files), *phrases.example_paths):
        digest.update(file.read_bytes())
    folder = platformdirs.user_cache_path("voicemaster", appauthor=False) / "grammars"
    path = folder / f"{phrases.language}.json"
    with suppress(OSError, ValueError, KeyError, TypeError):
        return cast(Listed, json.loads(path.read_bytes())[digest.hexdigest()])
    lexicon, said = _lexicon(model, phrases), list(sentences(phrases))
    listings, aliases = listed(lexicon, (one[:2] for one in said))
    first_names = {*phrases.keys.get(Cue.FIRST_NAME, ())}  # the examples have some
    own = sorted({word for text in listings for word in text.split()} - first_names)
    short = [one.text for one in said if one.meaning and " " not in one.text]
    for language in phrases.dictionaries[:1]:
        listings |= decoys(lexicon, language, short, listings)
    with suppress(OSError):
        writing.replace(path, json.dumps({digest.hexdigest(): (listings, aliases, own)}).encode())
    return listings, aliases, own


def _lexicon(model: SpeechModel, phrases: Phrasebook) -> Lexicon:
    return Lexicon(model.knows, phrases.name, phrases.same_endings)
