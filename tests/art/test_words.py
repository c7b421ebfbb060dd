import re

import pytest

from voicemaster.art.words import VARIABLE, load_words
from voicemaster.language.context import Context
from voicemaster.language.meanings import Topic, detail
from voicemaster.listening.words import decide_typed
from voicemaster.settings.config import languages
from voicemaster.system.errors import BadInput
from voicemaster.understanding.phrases import load_phrases

FILES = ("page.toml", "kit.toml")


def own(folder, text):
    (folder / "en").mkdir()
    (folder / "en" / "page.toml").write_bytes(text.encode())
    return load_words("en", folder, *FILES)


@pytest.mark.parametrize("language", sorted(set(languages()) - {"en"}))
@pytest.mark.parametrize("file", FILES)
def test_every_language_has_the_same_entries_and_variables(language, file):
    def shape(language):
        entries = load_words(language, None, file).entries
        return {key: set(VARIABLE.findall(text)) for key, text in entries.items()}

    assert shape(language) == shape("en")


def test_every_rules_question_has_a_label():
    entries = load_words("en", None, "page.toml").entries
    assert {key for key in entries if key.startswith("topic.")} == {
        f"topic.{detail(t)}" for t in Topic
    }


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize(
    ("key", "meanings"),
    [
        ("help.pass.say", ["pass"]),
        ("help.denounce.say", ["denounce:weapons"]),
        ("help.capture.say", ["capture", "truth", "lie"]),
        ("help.manners", ["undo", "undo"]),
        ("cover.rules_note", ["teach"]),
        ("rules.voice.manners", ["undo", "undo", "score", "repeat", "help"]),
        ("rules.winning.concede", ["concede"]),
        ("rules.repairs.draw", ["undrawn"]),
        ("rules.repairs.exposed", ["exposed"]),
    ],
)
def test_she_understands_what_the_paper_says_to_say(language, key, meanings):
    quoted = re.findall(r"[“«]\s*(.+?)\s*[”»]", load_words(language, None, *FILES).entries[key])
    phrases = load_phrases(language)
    for text, meaning in zip(quoted, meanings, strict=True):
        context = Context("verdict" if meaning in ("truth", "lie") else "call", window=True)
        assert decide_typed(phrases, text, context).steps == (meaning,)


def test_own_words_are_found_under_the_name_that_notepad_gave_them(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en" / "Kit.toml.txt").write_text('[stands]\nglue = "Tape"')
    assert load_words("en", tmp_path, *FILES)("stands.glue") == "Tape"


def test_counts_follow_the_language():
    english, french = (load_words(language, None, "page.toml") for language in ("en", "fr"))
    assert [english.count("weapons", n) for n in (0, 1, 2)] == [
        "0 Weapons",
        "1 Weapon",
        "2 Weapons",
    ]
    assert [french.count("weapons", n) for n in (0, 1, 2)] == ["0 Arme", "1 Arme", "2 Armes"]


def test_own_words_saved_on_windows_replace_only_their_entries(tmp_path):
    words = own(tmp_path, '\ufeff[page]\r\nturn = "Day {n} }{"\r\n')
    assert words("page.turn", n="{n}") == "Day {n} }{"
    assert words("name.ussr") == "USSR"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[page]\ntrun = "x"', "Did you mean page.turn?"),
        ("[page]\nturn = 3", "page.turn is not text"),
        ('[page]\nturn = " "', "page.turn is not text"),
        ('[page]\nturn = "{n.__class__}"', "It may use {n}"),
        ('[page]\nmore = "{n}"', "It takes none"),
        (f'[page]\nturn = "{"x" * 601}"', "over 600 characters"),
        ("[page", "not valid TOML"),
    ],
)
def test_broken_own_words_name_the_file_and_the_fault(tmp_path, text, message):
    with pytest.raises(BadInput) as caught:
        own(tmp_path, text)
    assert "page.toml" in str(caught.value)
    assert message in str(caught.value)
