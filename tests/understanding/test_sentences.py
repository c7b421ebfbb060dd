"""Each language's literal sentences come to what its file says."""

import tomllib
from functools import cache
from pathlib import Path

import pytest

from voicemaster.language.context import Context
from voicemaster.settings.config import languages
from voicemaster.understanding.phrases import load_phrases
from voicemaster.understanding.readings import Command, Doubt
from voicemaster.understanding.understand import understand, understand_speech

phrasebook = cache(load_phrases)


def groups():
    for language in languages():
        file = Path(__file__).parent / "sentences" / f"{language}.toml"
        for how, prompts in tomllib.loads(file.read_text(encoding="utf-8")).items():
            for where, expected in prompts.items():
                yield pytest.param(language, how, where, expected, id=f"{language}-{how}-{where}")


@pytest.mark.parametrize(("language", "how", "where", "expected"), list(groups()))
def test_sentences(language, how, where, expected):
    read = understand if how == "typed" else understand_speech
    prompt, _, remark = where.partition("+")
    context = Context(prompt, window=remark == "window")

    def outcome(text):
        reading = read(phrasebook(language), text, context)
        if isinstance(reading, Command):
            return reading.meaning
        return "doubt" if isinstance(reading, Doubt) else "nothing"

    wanted = {text: meaning for meaning, texts in expected.items() for text in texts}
    assert {text: outcome(text) for text in wanted} == wanted
