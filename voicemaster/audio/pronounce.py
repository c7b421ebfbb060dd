"""From a written line to the sentences that an engine is given."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from voicemaster import paths
from voicemaster.errors import BadInput
from voicemaster.files import read_toml

MAX_SENTENCE = 200  # characters: a longer one is cut at a comma or a space
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+(?![»”\s])|(?<=[.!?…][»”\"])\s+|(?<=[.!?…]\s»)\s+")
# eSpeak and Piper would read [[...]] as phonemes, and SAPI <...> as markup.
_UNSPOKEN = re.compile(r"[\[\]<>«»“”\"*_\x00-\x1f]")


@dataclass(frozen=True)
class Pronunciation:
    espeak: str  # eSpeak's voice and variant for the language
    probe: str  # a short sentence to try an engine with
    words: dict[str, str]

    def sentences(self, text: str) -> list[str]:
        """Respelt, and split so that she can begin before the rest is rendered."""
        text = unicodedata.normalize("NFC", text).replace("’", "'")
        found = []
        for sentence in _SENTENCE_END.split(text):
            sentence = " ".join(_UNSPOKEN.sub(" ", self._respell(sentence)).split())
            while len(sentence) > MAX_SENTENCE:
                head = sentence[:MAX_SENTENCE]
                cut = head.rfind(", ") + 1 or head.rfind(" ") + 1 or MAX_SENTENCE
                found.append(sentence[:cut].strip())
                sentence = sentence[cut:].strip()
            found.append(sentence)
        return [sentence for sentence in found if any(map(str.isalnum, sentence))]

    def _respell(self, sentence: str) -> str:
        if not self.words:
            return sentence
        choices = "|".join(map(re.escape, sorted(self.words, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{choices})(?!\w)", lambda m: self.words[m[0]], sentence)


def load_pronunciation(language: str, own: Path | None = None) -> Pronunciation:
    """The built-in lines/LANGUAGE/pronounce.toml, under the one in `own` if there is one."""
    settings = {"espeak": f"{language}+f3", "probe": "1, 2, 3."}
    words: dict[str, str] = {}
    for folder in filter(None, (paths.data_dir() / "lines", own)):
        if not (path := folder / language / "pronounce.toml").exists():
            continue
        layer = read_toml(path)
        respellings = layer.pop("words", {})
        if not isinstance(respellings, dict) or not layer.keys() <= settings.keys():
            remedy = "It takes espeak, probe and a [words] section."
            raise BadInput(path, "has a setting that is unknown or misplaced", remedy)
        for key, value in (layer | respellings).items():
            if not (key.strip() and isinstance(value, str) and value.strip()):
                remedy = 'Write it as "word" = "how it sounds".'
                raise BadInput(path, f"{key!r:.60} is not given a text", remedy)
        settings |= layer
        words |= respellings
    return Pronunciation(settings["espeak"], settings["probe"], words)
