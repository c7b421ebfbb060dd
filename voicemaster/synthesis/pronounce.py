"""From a written line to the sentences that an engine is given."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from anyascii import anyascii

from voicemaster.language import folders
from voicemaster.system.errors import BadInput
from voicemaster.system.files import read_toml

MAX_SENTENCE = 200  # characters: a longer one is cut at a space
# Piper's time and memory grow with what it is given, and nothing else is rendered meanwhile.
_LONG, _CLAUSE = 60, 20  # characters: a long sentence is cut into clauses no shorter than this
_CLAUSE_END = re.compile(rf".{{{_CLAUSE - 1},}}?[,;:](?= .{{{_CLAUSE}}})")
_FILE = "pronounce.toml"
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+(?![»”\s])|(?<=[.!?…][»”\"])\s+|(?<=[.!?…]\s»)\s+")
# eSpeak and Piper would read [[...]] as phonemes, and SAPI <...> as markup.
_UNSPOKEN = re.compile(r"[\[\]<>«»“”\"*_\x00-\x1f]")


@dataclass(frozen=True)
class Pronunciation:
    espeak: str  # eSpeak's voice and variant for the language
    probe: str  # a short sentence to try an engine with
    words: dict[str, str]
    alphabet: str = ""  # "latin" has letters of any other spelt in it

    def sentences(self, text: str) -> list[str]:
        """Respelt, and split so that she can begin before the rest is rendered."""
        text = unicodedata.normalize("NFC", text).replace("’", "'")
        found: list[str] = []
        for sentence in _SENTENCE_END.split(text):
            plain = _UNSPOKEN.sub(" ", "".join(map(self._sayable, self._respell(sentence))))
            found += _pieces(" ".join(plain.split()))
        return [sentence for sentence in found if any(map(str.isalnum, sentence))]

    def _sayable(self, char: str) -> str:
        """Names come in any script. eSpeak would say "Chinese letter", or name an emoji."""
        kind = unicodedata.category(char)
        if char <= "\u017f" or kind[0] in "PZ":
            return char
        if kind[0] in "LMN":
            return anyascii(char) if self.alphabet == "latin" else char
        return "" if kind == "Cf" else " "

    def _respell(self, sentence: str) -> str:
        if not self.words:
            return sentence
        choices = "|".join(map(re.escape, sorted(self.words, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{choices})(?!\w)", lambda m: self.words[m[0]], sentence)


def _pieces(sentence: str) -> Iterator[str]:
    while len(sentence) > _LONG:
        head = sentence[:MAX_SENTENCE]
        if clause := _CLAUSE_END.match(head):
            cut = clause.end()
        elif head != sentence:
            cut = head.rfind(" ") + 1 or MAX_SENTENCE
        else:
            break
        yield sentence[:cut].strip()
        sentence = sentence[cut:].strip()
    yield sentence


@folders.forgiving
def load_pronunciation(language: str, own: Path | None = None) -> Pronunciation:
    """The built-in lines/LANGUAGE/pronounce.toml, under the one in `own` if there is one."""
    settings = {"espeak": f"{language}+f3", "probe": "1, 2, 3.", "alphabet": "any"}
    words: dict[str, str] = {}
    for path in (*folders.built_in(language, _FILE), *folders.users(language, own, _FILE)):
        layer = read_toml(path)
        respellings = layer.pop("words", {})
        if not isinstance(respellings, dict) or not layer.keys() <= settings.keys():
            remedy = "It takes espeak, probe, alphabet and a [words] section."
            raise BadInput(path, "has a setting that is unknown or misplaced", remedy)
        for key, value in (layer | respellings).items():
            if not (key.strip() and isinstance(value, str) and value.strip()):
                remedy = 'Write it as "word" = "how it sounds".'
                raise BadInput(path, f"{key!r:.60} is not given a text", remedy)
        settings |= layer
        words |= respellings
    return Pronunciation(settings["espeak"], settings["probe"], words, settings["alphabet"])
