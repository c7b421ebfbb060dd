"""What Whisper's adapter learns from: her grammar and common words, read by made-up voices.

None of these voices is in the scorer's scenes, so the scorer learns how it does on strangers.
"""

from random import Random

from rapidfuzz import fuzz, process
from spellchecker import SpellChecker

from benchmarks.hearing.voices import KOKORO
from voicemaster.rules.moves import Move
from voicemaster.understanding.phrases import load_phrases
from voicemaster.understanding.sentences import sentences

COUNT, DRAWN = 1700, 2400  # readings by Kokoro, with as many by Piper; texts of each kind
PIPER = tuple(f"piper en_US-{name}-medium" for name in ("bryce", "kristin", "norman"))
ESPEAK = tuple(f"espeak en-us+{name}" for name in ("m1", "m7", "f2", "f5"))
STYLES = (
    *(voice.split()[1] for voice in KOKORO if voice.split()[1][0] in "ab"),
    *(voice.split()[1] for voice in KOKORO),
    *("if_sara", "pm_santa", "jf_alpha", "zf_xiaoxiao", "zm_yunjian", "zm_yunyang"),
)


def readings():
    """Each text and its voice. Kokoro is slow, so Piper reads the longer ones."""
    chance, said = Random(0), list(sentences(load_phrases("en")))
    common = [word for word, _ in SpellChecker("en").word_frequency.dictionary.most_common(9000)]
    short = [one for one in said if one.meaning and " " not in one.text]

    def drawn(wanted):
        own = [one for one in said if wanted(one, len(one.text.split()))]
        return iter(chance.choices([one.text for one in own], [one.weight for one in own], k=DRAWN))

    def alike():
        (one,) = chance.choices(short, [one.weight for one in short])
        return chance.choice(process.extract(one.text, common, scorer=fuzz.ratio, limit=25))[0]

    calls = drawn(lambda one, words: isinstance(one.meaning, Move) and words == 1)
    moves = drawn(lambda one, words: isinstance(one.meaning, Move) and words > 1)
    requests = drawn(lambda one, words: one.meaning and not isinstance(one.meaning, Move))
    remarks = drawn(lambda one, words: not one.meaning and 1 < words <= 6)
    talk = drawn(lambda one, words: not one.meaning and words > 3)
    kokoro = (
        *(calls.__next__, moves.__next__, remarks.__next__, alike) * 2,
        *(requests.__next__, lambda: f"Genevieve, {next(requests)}", remarks.__next__),
        lambda: " ".join(chance.sample(common, chance.choice((1, 1, 2)))),
    )
    piper = (*kokoro, *(talk.__next__, lambda: " ".join(chance.sample(common, 5))) * 4)
    for number in range(COUNT):
        for kinds, voice in (
            (kokoro, "kokoro " + "/".join(chance.sample(STYLES, 3))),
            (piper, PIPER[number % len(PIPER)]),
        ):
            text = chance.choice(kinds)().replace("geneviève", "genevieve")
            yield text[0].upper() + text[1:] + chance.choice("..!"), voice
        if number % 6 == 0:
            yield text, ESPEAK[number // 6 % len(ESPEAK)]
