"""The examples, the fit and its cache."""

import shutil
import subprocess
import sys
import threading

import pytest

from voicemaster.language import folders
from voicemaster.language.context import Context
from voicemaster.language.meanings import MEANINGS, Reply
from voicemaster.settings.config import languages
from voicemaster.system.errors import BadInput
from voicemaster.understanding import weights
from voicemaster.understanding.classifier import load
from voicemaster.understanding.examples import CARD, label
from voicemaster.understanding.matching import is_harmless
from voicemaster.understanding.phrases import Phrasebook, load_phrases
from voicemaster.understanding.readings import Command, Ignored, Why
from voicemaster.understanding.understand import understand, understand_speech

CALL = Context("call")
OURS = """
[keys]
capture = ["yoink"]

[examples]
capture = ["yoink, that one is mine", "I (will|shall) yoink it", "into my pocket"]
"help:win" = ["what is the endgame"]
talk = ["we yoink a lot in this family"]
"""


def own_examples(folder, text, name="en/examples/ours.toml"):
    (file := folder / name).parent.mkdir(parents=True)
    file.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    return file


def only_ours(folder):
    """Without the built-in examples, a fit is quick."""
    book = load_phrases("en", folder)
    return Phrasebook("en", book.source, book.example_paths[-1:])


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "voicemaster" / "examples"


@pytest.mark.parametrize("language", languages())
def test_every_meaning_has_a_phrase_examples_and_the_key_words_that_it_needs(language):
    book = load_phrases(language)
    assert {phrase.meaning for phrase in book.phrases if phrase.share} == MEANINGS
    labels = {label(meaning) for meaning in MEANINGS - {Reply.WAKE}}
    assert labels <= {label(one.meaning) for one in book.examples}
    assert {one for one in labels if not is_harmless(one)} - {CARD} <= {*load(book).keys}


def test_own_examples_are_learned_once_and_again_when_they_change_or_are_damaged(
    tmp_path, cache, capfd
):
    file = own_examples(tmp_path / "lines", OURS)
    book = only_ours(tmp_path / "lines")
    for text, meaning in {
        "into my pocket": "capture",
        "okay I will yoink it": "capture",
        "what is the endgame?": "help:win",
    }.items():
        assert understand(book, text, CALL) == Command(meaning, text)
    assert isinstance(understand(book, "don't yoink it", CALL), Ignored)
    assert "Learning the examples" in capfd.readouterr().err
    weights.prepare(only_ours(tmp_path / "lines"))
    assert capfd.readouterr().err == ""

    (stored,) = cache.iterdir()
    stored.write_bytes(stored.read_bytes()[:1000])
    assert understand(only_ours(tmp_path / "lines"), "into my pocket", CALL).meaning == "capture"

    file.write_text(OURS.replace("pocket", "sock"), encoding="utf-8")
    changed = only_ours(tmp_path / "lines")
    weights.prepare_aside(changed)
    assert understand(changed, "pass", CALL).meaning == "pass"
    for thread in threading.enumerate():
        if thread.name == "fitting":
            thread.join()
    assert understand(changed, "into my sock", CALL).meaning == "capture"


def test_a_cache_that_cannot_be_written_is_named_and_play_goes_on(tmp_path, cache, capfd):
    own_examples(tmp_path / "lines", OURS)
    (tmp_path / "cache").write_text("a file, where the folder should be")
    book = only_ours(tmp_path / "lines")
    weights.prepare(book)
    assert understand(book, "into my pocket", CALL).meaning == "capture"
    assert capfd.readouterr().err.count(f"{cache}: cannot be written") == 1


def test_if_the_fit_fails_she_says_so_and_takes_set_phrases(cache, capfd, monkeypatch):
    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    book = load_phrases("en")
    assert isinstance(understand(book, "I'm gonna pass on this one", CALL), Ignored)
    assert understand(book, "captrue", CALL).meaning == "capture"
    assert capfd.readouterr().err.count("only set phrases count") == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[exemples]", "Did you mean examples"),
        ('[examples]\ncaptur = ["x"]', "Did you mean capture"),
        ('[examples]\npass = "go"', "not a list"),
        ('[examples]\npass = ["(go|run"]', "not a well-formed"),
        ('[examples]\npass = ["go {far}"]', "not a well-formed"),
        ('[keys]\npass = ["<nobody>"]', "uses <nobody>"),
    ],
)
def test_a_broken_file_of_examples_is_named_at_the_start(tmp_path, text, cause):
    file = own_examples(tmp_path, text)
    with pytest.raises(BadInput, match=cause) as error:
        load_phrases("en", tmp_path)
    assert error.value.thing == str(file)


@pytest.mark.parametrize("name", ["en/examples.toml", "en/Examples/OURS.toml.txt"])
def test_misplaced_examples_are_read(tmp_path, name):
    file = own_examples(tmp_path, OURS, name)
    assert load_phrases("en", tmp_path).example_paths[-1] == file
    assert folders.unread("en", tmp_path) == []


@pytest.mark.parametrize("text", ["done", "okay, my card is on the table"])
def test_done_at_a_call_is_known_for_what_it_is(text):
    reading = understand_speech(load_phrases("en"), text, CALL)
    assert reading == Ignored(Why.NOT_NOW, text, meaning="done")


def test_predicting_needs_no_scikit_learn():
    script = """
import sys
from voicemaster.understanding.phrases import load_phrases
from voicemaster.understanding.understand import Context
from voicemaster.understanding.understand import understand
reading = understand(load_phrases("en"), "yeah I'll just let that one slide", Context("call"))
print(reading.meaning, 0.5 <= reading.confidence < 1, {"sklearn", "scipy"} & set(sys.modules))
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.split() == ["pass", "True", "set()"]
