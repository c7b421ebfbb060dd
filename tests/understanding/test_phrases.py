import re
import subprocess
import sys

import pytest

from voicemaster.language.context import Context
from voicemaster.language.meanings import MEANINGS
from voicemaster.listening.decision import Act
from voicemaster.listening.words import decide_typed
from voicemaster.system.errors import BadInput
from voicemaster.understanding.clashes import clashes
from voicemaster.understanding.files import PhraseFile, read
from voicemaster.understanding.phrases import check_complete, load_phrases


def own(folder, text):
    file = folder / "en" / "phrases.toml"
    file.parent.mkdir()
    file.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    return file


def test_own_phrases_add_to_the_built_in_ones(tmp_path):
    own(tmp_path, '[phrases]\ncapture = ["[<we>] grab it"]\n[cards]\nweapons = ["rockets"]\n')
    book = load_phrases("en", tmp_path)
    for text, meaning in {
        "we grab it": "capture",
        "capture": "capture",
        "denounce rockets": "denounce:weapons",
    }.items():
        assert decide_typed(book, text, Context("call")) == Act((meaning,), text=text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[phrases", "not valid TOML"),
        ("[frases]", "Did you mean phrases"),
        ("phrases = 3", "not a section"),
        ('[phrases]\ncaptur = ["x"]', "Did you mean capture"),
        ('[at.cal]\npass = ["x"]', "Did you mean call"),
        ('[phrases]\npass = "go"', "not a list"),
        ('[phrases]\npass = ["(go|run"]', "not a well-formed"),
        ('[phrases]\npass = ["([go)]"]', "not a well-formed"),
        ('[phrases]\npass = ["go {far}"]', "not a well-formed"),
        ('[phrases]\npass = [""]', "not a well-formed"),
        ('[phrases]\npass = ["<nobody> go"]', "uses <nobody>"),
        ('[phrases]\npass = ["go {card}"]', "does not fit"),
        ('[parts]\nloop = ["<loop> again"]', "uses <loop>"),
        ('[parts]\nwe = ["<they>"]', "uses <they>"),
        (f'[phrases]\npass = ["go {"[a] " * 20}"]', "more than 5000 ways"),
    ],
)
def test_a_broken_file_is_named_at_the_start(tmp_path, text, cause):
    file = own(tmp_path, text)
    with pytest.raises(BadInput, match=cause) as error:
        load_phrases("en", tmp_path)
    assert error.value.thing == str(file)


def test_a_language_must_be_complete(tmp_path):
    file = read(PhraseFile, own(tmp_path, '[words]\nname = ["x"]'))
    with pytest.raises(BadInput, match=r"has no cards\.weapons"):
        check_complete(file)


def test_loading_and_ids_import_nothing_slow():
    script = """
import sys
from voicemaster.understanding.phrases import load_phrases
from voicemaster.language.context import Context
from voicemaster.listening.words import decide_spoken, decide_typed
print(decide_typed(load_phrases("fr"), "denounce:files", Context("call")).steps[0])
print(sorted({"hassil", "rapidfuzz", "spellchecker", "numpy"} & set(sys.modules)))
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.split() == ["denounce:files", "[]"]


def test_own_phrases_that_already_mean_something_else_are_named(tmp_path):
    text = '[phrases]\ncapture = ["let it (go|pass)", "grab it"]\nlie = ["pass"]\n'
    text += 'new_game = ["rematch"]\nscore = ["how many captures are left"]\n'
    file = own(tmp_path, text)
    (clash,) = clashes(load_phrases("en", tmp_path))
    assert clash.thing == str(file)
    assert clash.cause == "'let it go' is listed under capture, but already means pass"


def test_every_french_meaning_can_be_said_without_a_rare_elision():
    """The small French model has only some, and a phrase with a word that it lacks is dropped."""
    spoken = (phrase for phrase in load_phrases("fr").phrases if phrase.share)
    plain = {one.meaning for one in spoken if "'" not in re.sub("c'est|j'ai", "", one.text)}
    assert plain == MEANINGS
