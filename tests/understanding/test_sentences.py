"""Each language's literal sentences come to what its file says."""

import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from voicemaster.language.context import Context
from voicemaster.language.meanings import About, Count, Fix, Name, Pronoun
from voicemaster.listening.decision import Act, Ask
from voicemaster.listening.words import decide_spoken, decide_typed
from voicemaster.rules.cards import NATIONS, Card
from voicemaster.rules.moves import Move
from voicemaster.settings.config import languages
from voicemaster.understanding.phrases import load_phrases

phrasebook = cache(load_phrases)
# What may follow a prompt's name, after a plus sign.
SETTINGS = {
    "window": {"window": True},
    "names": {"names": tuple(zip(NATIONS, ("Ana", "Will", "Léo", "Zoe B."), strict=True))},
    "advised": {"advised": Move.CAPTURE},
    "advised_lie": {"advised": Move.LIE},
    "played": {"last_card": Card.WEAPONS},
    "counted": {"question": Count.CAPTURE},
    "offered": {"choices": (Move.WEAPONS, Move.FILES)},
    "whose": {"choices": tuple(Fix(nation, "cards", 3) for nation in NATIONS)},
    "naming": {"naming": True},
    "called": {"before": Context("call")},
    "free": {},
}


def groups():
    for language in languages():
        file = Path(__file__).parent / "sentences" / f"{language}.toml"
        for how, prompts in tomllib.loads(file.read_text(encoding="utf-8")).items():
            for where, expected in prompts.items():
                yield pytest.param(language, how, where, expected, id=f"{language}-{how}-{where}")


def written(step):
    if isinstance(step, About) and not isinstance(step.who, Pronoun):
        return f"{step}={step.who}"
    return f"{step}={step.name}" if isinstance(step, Name) else str(step)


@pytest.mark.parametrize(("language", "how", "where", "expected"), list(groups()))
def test_sentences(language, how, where, expected):
    decide = decide_typed if how == "typed" else decide_spoken
    prompt, *settings = where.split("+")
    context = Context(prompt)
    for setting in settings:
        context = replace(context, **SETTINGS[setting])

    def outcome(text):
        decision = decide(phrasebook(language), text, context)
        if isinstance(decision, Act):
            return " ".join(map(written, decision.steps))
        return "doubt" if isinstance(decision, Ask) else "nothing"

    wanted = {text: meaning for meaning, texts in expected.items() for text in texts}
    assert {text: outcome(text) for text in wanted} == wanted
