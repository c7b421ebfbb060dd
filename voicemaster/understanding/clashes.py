"""Finds the user's own phrases that can never count, since others mean something else by them."""

from voicemaster.language.context import ANSWERS, Context
from voicemaster.language.meanings import reported
from voicemaster.system.errors import BadInput
from voicemaster.understanding.exact import match
from voicemaster.understanding.phrases import Phrase, Phrasebook


def clashes(phrases: Phrasebook) -> list[BadInput]:
    """One for each pair of meanings in a file."""
    own = [file.path for file in phrases.files[1:]]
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
    meant = [
        one.steps[0]
        for context in map(Context, prompts)
        if (found := match(phrases, phrase.text, context, typed=True))
        for one in found.candidates
        if context.takes(one.steps[0])
    ]
    # A question for one count is as good as one for the score.
    lost = meant and reported(phrase.meaning) not in map(reported, meant)
    return str(meant[0]) if lost else None
