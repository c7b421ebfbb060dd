"""Reads the lists of sentences, and marks what she makes of each."""

import csv
import re
from typing import NamedTuple

from voicemaster.language.context import Context
from voicemaster.language.intents import is_harmless
from voicemaster.language.meanings import Count, Name, reported
from voicemaster.listening.decision import Act, Ask
from voicemaster.listening.words import decide_spoken, decide_typed
from voicemaster.rules.cards import NATIONS, Card
from voicemaster.rules.moves import Move
from voicemaster.understanding.phrases import load_phrases

BOOKS = {language: load_phrases(language) for language in ("en", "fr")}
NAMES = tuple(zip(NATIONS, ("Priya", "Colin", "Denis", "Nora"), strict=True))
# Any other scene is a prompt at turn one.
SCENES = {
    "advised": Context("call", names=NAMES, advised=Move.PASS),
    "next": Context("call", names=NAMES, last_card=Card.WEAPONS),
    "counted": Context("call", names=NAMES, question=Count.REPUTATION),
    "offered": Context("claim", names=NAMES, choices=(Move.WEAPONS, Move.FILES)),
    "names": Context("call"),
}


class Row(NamedTuple):
    part: str
    lang: str
    kind: str
    scene: str
    meanings: str  # the steps, with spaces between; "a|b" takes either
    words: str
    typed: bool


def listed_rows(path):
    """A breath is read as the recogniser would give it, unless it is a scene, which is typed."""
    with path.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            if "prompt" in row:
                kind = "question" if row["kind"] == "request" else row["kind"]
                given = row["prompt"], row["meaning"], row["words"]
                yield Row(path.name, row["lang"], kind, *given, typed=True)
            else:
                typed = row["kind"] == "scene"
                words = row["words"] if typed else bare(row["words"])
                yield Row(path.name, **row | {"words": words}, typed=typed)


def bare(text):
    return " ".join(re.findall(r"[\w'-]+", text.lower()))


def decided(row):
    context = SCENES.get(row.scene) or Context(row.scene, names=NAMES)
    return (decide_typed if row.typed else decide_spoken)(BOOKS[row.lang], row.words, context)


def outcome(row, decision):
    """One of right, wrong, asked and missed. To stop before a later step is only a miss."""
    steps = decision.steps if isinstance(decision, Act) else ()
    if row.meanings == "concede" and steps[:1] == ("concede",):
        steps = steps[:1]  # who concedes may come with it
    exact = [f"{one}={one.name}" if isinstance(one, Name) else str(one) for one in steps]
    for_scripts = [":".join(reported(one).values()) for one in steps]
    wanted = [one.split() for one in row.meanings.split("|")]
    # Typed talk may be answered as a question, so long as it makes no move.
    answered = not row.meanings and row.kind != "unknown" and all(map(is_harmless, steps))
    if answered or exact in wanted or [*filter(None, for_scripts)] in wanted:
        return "right"
    if not any(one[: len(exact)] == exact for one in wanted):
        return "wrong"
    return "asked" if isinstance(decision, Ask) else "missed"
