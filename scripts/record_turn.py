"""Records docs/turn.ogg: one turn of a real game, typed to her and read out by synthetic voices.

.venv/bin/python scripts/record_turn.py      # after `scripts/setup piper`
"""

import json
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np
import soundfile

from voicemaster.audio.samples import VOICE_RATE
from voicemaster.settings.config import Config
from voicemaster.synthesis.pronounce import load_pronunciation
from voicemaster.synthesis.synthesiser import Choice, Synthesiser, choices, fetch_voice

FILE = Path(__file__).resolve().parents[1] / "docs" / "turn.ogg"
TURN = (
    ("USA", "en-us", "I'll let it... no, wait, I capture!"),
    ("USSR", "en-gb", "It's only merchandise, I swear."),
    ("USA", "en-us", "Nah, you're lying."),
    ("USSR", "en-gb", "Fine, it's a spade."),
)


def answers() -> list[list[str]]:
    """Her lines after each of the players'."""
    with tempfile.TemporaryDirectory() as state:
        flags = ("--json", "--new", "--no-interventions", "--lang", "en", "--state-dir", state)
        typed = "".join(f"{words}\n" for _, _, words in TURN)
        output = subprocess.check_output(
            [sys.executable, "-m", "voicemaster", *flags], input=typed, text=True
        )
    opening, *turn = map(json.loads, output.splitlines())
    if not all(one["heard"] for one in turn):
        sys.exit(f"She did not follow the turn: {turn}")
    return [opening["say"][-1:], *(one["say"] for one in turn)]


def main() -> None:
    fetch_voice(Config())
    pronunciation, sound = load_pronunciation("en", None), []

    def speak(who: str, voice: Choice, lines: list[str]) -> None:
        print(f"{who:<10} {' '.join(lines)}")
        with closing(Synthesiser(voice, pronunciation)) as synthesiser:
            for sentence in pronunciation.sentences(" ".join(lines)):
                sound.extend((synthesiser.render(sentence), np.zeros(VOICE_RATE // 3)))

    hers, (first, *rest) = choices(Config())[0], answers()
    speak("Geneviève", hers, first)
    for (nation, voice, words), lines in zip(TURN, rest, strict=True):
        speak(nation, Choice("en", voice), [words])
        speak("Geneviève", hers, lines)
    soundfile.write(FILE, 0.8 * np.concatenate(sound), VOICE_RATE, compression_level=0.85)


if __name__ == "__main__":
    main()
