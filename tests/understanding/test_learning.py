"""The examples, the fit and its cache."""

import shutil
import subprocess
import sys
import threading

import pytest

from voicemaster.language import folders
from voicemaster.language.context import Context
from voicemaster.language.meanings import MEANINGS
from voicemaster.listening.decision import Act, Ignore, Why
from voicemaster.listening.words import decide_spoken, decide_typed
from voicemaster.settings.config import languages
from voicemaster.system.errors import BadInput
from voicemaster.understanding import tagger, weights
from voicemaster.understanding.files import FORMER_LISTS
from voicemaster.understanding.labels import LABELS, Piece
from voicemaster.understanding.phrases import Phrasebook, load_phrases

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
    return Phrasebook("en", book.files, book.example_paths[-1:])


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "voicemaster" / "examples"


@pytest.mark.parametrize("language", languages())
def test_every_meaning_has_a_phrase_and_examples_that_the_tagger_has_learned(language):
    book = load_phrases(language)
    assert {phrase.meaning for phrase in book.phrases if phrase.share} == MEANINGS
    assert {*LABELS, *Piece} == {one.label for one in book.templates}
    assert [one.labels for one in tagger.load(language)] == [[*LABELS]] * 2


def test_own_examples_are_learned_once_and_again_when_they_change_or_are_damaged(
    tmp_path, cache, capfd
):
    file = own_examples(tmp_path / "lines", OURS)
    book = only_ours(tmp_path / "lines")
    for text, meaning in {
        "into my pocket": "capture",
        "Genevieve, I will yoink it": "capture",
        "what is the endgame?": "help:win",
    }.items():
        assert decide_typed(book, text, CALL) == Act((meaning,), text=text)
    assert isinstance(decide_typed(book, "don't yoink it", CALL), Ignore)
    assert "Learning the examples" in capfd.readouterr().err
    weights.prepare(only_ours(tmp_path / "lines"))
    assert capfd.readouterr().err == ""

    (stored,) = cache.iterdir()
    stored.write_bytes(stored.read_bytes()[:1000])
    assert decide_typed(only_ours(tmp_path / "lines"), "into my pocket", CALL).steps == ("capture",)

    file.write_text(OURS.replace("pocket", "sock"), encoding="utf-8")
    changed = only_ours(tmp_path / "lines")
    weights.prepare_aside(changed)
    assert decide_typed(changed, "pass", CALL).steps == ("pass",)
    for thread in threading.enumerate():
        if thread.name == "fitting":
            thread.join()
    assert decide_typed(changed, "into my sock", CALL).steps == ("capture",)


def test_a_folder_from_the_first_release_still_teaches_her(tmp_path, cache):
    own_examples(tmp_path / "lines", OURS + 'padding = ["by Jove"]\ncorrection = ["tut, {card}"]\n')
    lists = {name: ["zzz"] for name in FORMER_LISTS}
    lists |= {"negations": ["nix"], "hedges": ["mayhap"], "polite": ["prithee"]}
    text = "".join(f"{name} = {texts}\n" for name, texts in lists.items())
    (tmp_path / "lines/en/phrases.toml").write_text(f"[words]\n{text}[cards]\nfiles = ['memos']")
    book = load_phrases("en", tmp_path / "lines")

    def steps(text, prompt="call"):
        return getattr(decide_spoken(book, text, Context(prompt)), "steps", ())

    assert steps("okay i'm going to yoink that") == ("capture",)
    assert steps("pass no wait i'll yoink it") == ("capture",)
    assert steps("genevieve prithee undo") == ("undo",)
    assert steps("oh it's just memos", "claim") == ("card:files",)
    assert steps("tut memos", "claim") == ("card:files",)
    for talk in ("we yoink a lot in this family", "nix capture", "mayhap we capture it"):
        assert steps(talk) == ()


def test_a_language_with_no_tagger_takes_one_clause(monkeypatch):
    monkeypatch.setattr(tagger, "load", lambda language: None)
    book = load_phrases("en")
    assert decide_spoken(book, "i'm gonna pass on this one", CALL).steps == ("pass",)
    assert isinstance(decide_spoken(book, "maybe we should pass on this one", CALL), Ignore)


def test_a_cache_that_cannot_be_written_is_named_and_play_goes_on(tmp_path, cache, capfd):
    own_examples(tmp_path / "lines", OURS)
    (tmp_path / "cache").write_text("a file, where the folder should be")
    book = only_ours(tmp_path / "lines")
    weights.prepare(book)
    assert decide_typed(book, "into my pocket", CALL).steps == ("capture",)
    assert capfd.readouterr().err.count(f"{cache}: cannot be written") == 1


def test_if_the_fit_fails_she_says_so_and_takes_set_phrases(cache, capfd, monkeypatch):
    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    book = load_phrases("en")
    assert isinstance(decide_typed(book, "I'm gonna pass on this one", CALL), Ignore)
    assert decide_typed(book, "captrue", CALL).steps == ("capture",)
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
    reading = decide_spoken(load_phrases("en"), text, CALL)
    assert reading == Ignore(Why.NOT_NOW, meaning="done", text=text)


def test_predicting_needs_no_scikit_learn():
    script = """
import sys
from voicemaster.understanding.phrases import load_phrases
from voicemaster.language.context import Context
from voicemaster.listening.words import decide_spoken, decide_typed
reading = decide_typed(load_phrases("en"), "yeah I'll just let that one slide", Context("call"))
print(*reading.steps, {"sklearn", "scipy", "torch"} & set(sys.modules))
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.split() == ["pass", "set()"]
