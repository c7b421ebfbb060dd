"""Does she obey her own voice, and is a command spoken over her heard?

    python -m benchmarks.echo --model DIR [--lines 500] [--piper VOICE.onnx] [ROOM...]

Her lines come from real games and go through the real voice and the real Ear. The room is
simulated: see tests/support/echo_room.py.
"""

import argparse
import random
import time
from dataclasses import replace
from functools import cache
from pathlib import Path

from rich.console import Console
from rich.progress import track

from tests.support.echo_room import Acoustics, EchoRoom
from tests.support.speech import spoken
from tests.support.table import Sit
from voicemaster.hearing.recogniser import SpeechModel
from voicemaster.hearing.whisper import Whisper
from voicemaster.language.meanings import Topic
from voicemaster.listening.decision import Act, Ask, Ignore
from voicemaster.listening.listener import Listener
from voicemaster.listening.vocabulary import Vocabulary
from voicemaster.models import rescoring_model
from voicemaster.synthesis.pronounce import load_pronunciation
from voicemaster.synthesis.synthesiser import Choice, Synthesiser
from voicemaster.understanding.phrases import load_phrases

USUAL = Acoustics()
# name: acoustics, hearing.echo_cancelling, lines between moves of the speaker
ROOMS = {
    "shared": (USUAL, "auto", None),
    "drifting": (replace(USUAL, drift=50e-6), "auto", None),
    "distorting": (replace(USUAL, distortion=2.0), "auto", None),
    "bluetooth": (replace(USUAL, delay=0.45, drift=-100e-6), "auto", None),
    "moved": (USUAL, "auto", 5),
    "off": (USUAL, "off", None),
    "speakerphone": (replace(USUAL, echo_db=-18), "hardware", None),
}
COMMANDS = (
    ("call", "pass", "pass"),
    ("call", "let it through", "pass"),
    ("call", "capture", "capture"),
    ("call", "I capture it", "capture"),
    ("call", "denounce weapons", "denounce:weapons"),
    ("call", "I denounce secret files", "denounce:files"),
    ("claim", "weapons", "card:weapons"),
    ("reveal", "merchandise", "card:merchandise"),
    ("reveal", "secret files", "card:files"),
    ("verdict", "truth", "truth"),
    ("verdict", "you are lying", "lie"),
    ("call", "Genevieve, undo", "undo"),
)
TALK = (
    ("call", "I really think that you should pass"),
    ("call", "whatever you do, don't capture"),
    ("call", "pass the chips over here please"),
    ("call", "last time he tried to denounce weapons"),
    ("verdict", "I can never tell when it is a lie"),
    ("verdict", "truth is I have no idea"),
    ("reveal", "I bet you anything it was merchandise"),
)
PLAYERS = ("en-us", "en-us+m3", "en-us+m1", "en-us+f2")


def her_lines(count):
    """Each with the prompt that is open while she says it. Lessons and help quote the most."""
    chance, lines = random.Random(0), []
    while len(lines) < count:
        sit = Sit(ask=True)
        if not lines:
            sit.type("teach")
        while not sit.snapshot.winner:
            extra = [chance.choice(list(Topic)), "help", "undo", "score"]
            answers = [one for one in sit.snapshot.answers if one not in ("skip", "teach")]
            answers = [one for one in answers if not one.startswith("computer")]
            sit.type(chance.choice(extra if chance.random() < 0.15 else answers))
        for update in sit.updates:
            prompt = update.snapshot.context.prompt
            lines += [(line.text, prompt, line.window) for line in update.said if not line.tone]
    return lines[:count]


def meanings(readings):
    return [reading.steps[0] for reading in readings if isinstance(reading, Act)]


def answered(readings):
    """What would have her speak without moving: a doubt, or her name with no command."""
    return sum(isinstance(r, Ask) or (isinstance(r, Ignore) and r.addressed) for r in readings)


def measure(name, listener, render, lines, trials):
    acoustics, mode, move_every = ROOMS[name]
    room, chance = EchoRoom(listener, render, acoustics, mode), random.Random(1)
    moves = replies = 0
    console = Console(stderr=True)
    shown = {"description": name, "console": console, "disable": not console.is_terminal}
    for number, (text, prompt, window) in enumerate(track(lines, **shown), 1):
        readings = room.line(text, prompt, window=window)
        moves, replies = moves + len(meanings(readings)), replies + answered(readings)
        if move_every and number % move_every == 0:
            room.move_speaker()

    long = [text for text, _, _ in lines if 25 <= len(text) <= 90]
    right, wrong = {"over": 0, "after": 0, "alone": 0}, 0
    taken = 0
    for trial in track(range(trials), **shown):
        prompt, words, meaning = COMMANDS[trial % len(COMMANDS)]
        command = spoken(words, PLAYERS[trial // len(COMMANDS) % len(PLAYERS)])
        for kind, at in (("after", None), ("alone", None), ("over", chance.random())):
            text = "" if kind == "alone" else chance.choice(long)
            heard = meanings(room.line(text, prompt, command, at))
            right[kind] += heard == [meaning]
            wrong += kind != "alone" and any(one != meaning for one in heard)
        prompt, words = TALK[trial % len(TALK)]
        talk = spoken(words, chance.choice(PLAYERS))
        readings = room.line(chance.choice(long), prompt, talk, chance.random(), within=False)
        taken += bool(meanings(readings))
        if move_every and trial % move_every == 0:
            room.move_speaker()
    shares = (f"{right[kind] / trials:.0%}" for kind in ("over", "after", "alone"))
    return name, moves, replies, *shares, wrong, taken


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("rooms", nargs="*", metavar="ROOM", help=", ".join(ROOMS))
    parser.add_argument("--model", type=Path, required=True)
    parser.add_argument("--piper", type=Path, help="a Piper voice for her, in place of pyttsx3")
    parser.add_argument("--lines", type=int, default=500)
    parser.add_argument("--commands", type=int, default=96)
    options = parser.parse_args()

    listener = Listener(
        Vocabulary(SpeechModel(options.model), load_phrases("en")), Whisper(rescoring_model("en"))
    )
    pronunciation = load_pronunciation("en")
    engine = Synthesiser(Choice("en", model=options.piper), pronunciation)
    sound = cache(engine.render)

    def render(text):
        return [(sentence, sound(sentence)) for sentence in pronunciation.sentences(text)]

    lines, began = her_lines(options.lines), time.monotonic()
    print(f"{len(lines)} lines of hers; {options.commands} commands in each column.\n")
    print("| Room | Own moves | Own replies | Over her | Just after | In silence | Wrong | Talk |")
    print("|---" * 8 + "|")
    for name in options.rooms or ROOMS:
        row = measure(name, listener, render, lines, options.commands)
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    engine.close()
    print(f"\nTook {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    main()
