"""Finds the user's own phrases that can never count, since others mean something else by them."""

from voicemaster.language.context import ANSWERS, Context
from voicemaster.language.meanings import reported
from voicemaster.system.errors import BadInput
from voicemaster.understanding.matching import match
from voicemaster.understanding.phrases import Phrase, Phrasebook
from voicemaster.understanding.readings import Command
from voicemaster.understanding.words import split


def clashes(phrases: Phrasebook) -> list[BadInput]:
    """One for each pair of meanings in a file."""
    own = phrases.source.files[1:]
    found: dict[tuple[object, ...], BadInput] = {}
    for phrase in phrases.phrases if own else ():
        if phrase.file in own and (other := _taken_for(phrases, phrase)):
            cause = (
                f"{phrase.text!r:.80} is listed under {phrase.meaning}, but already means {other}"
            )
            error = BadInput(phrase.file, cause, "Word it another way, or remove it.")
            found.setdefault((phrase.file, phrase.meaning, other), error)
    return list(found.values())


def _taken_for(phrases: Phrasebook, phrase: Phrase) -> object:
    """None if it has its meaning at any prompt that asks for it."""
    asking = [prompt for prompt, answers in ANSWERS.items() if phrase.meaning in answers]
    prompts = [phrase.prompt] if phrase.prompt else asking or ["paused"]
    readings = (
        match(phrases, phrase.text, split(phrase.text), Context(prompt), typed=True)
        for prompt in prompts
    )
    meant = [one.meaning for one in readings if isinstance(one, Command)]
    # A question for one count is as good as one for the score.
    return meant[0] if meant and reported(phrase.meaning) not in map(reported, meant) else None
