"""Users' own files, under the names and in the places where people really put them."""

import shutil

import pytest

from voicemaster.language import folders
from voicemaster.narration.bank import load_bank
from voicemaster.system.errors import BadInput

LINES = '[screen]\nname = "Mata Hari"\n'
PHRASES = '[phrases]\npass = ["bon voyage"]\n'
SAY = "say/*.toml"


@pytest.fixture
def own(tmp_path):
    (folder := tmp_path / "my-lines").mkdir()
    return folder


def write(own, name, text=LINES):
    (own / name).parent.mkdir(parents=True, exist_ok=True)
    (own / name).write_text(text, encoding="utf-8")
    return own / name


def her_name(own):
    return folders.forgiving(load_bank)("en", own).text("screen.name")


@pytest.mark.parametrize(
    "name",
    [
        "en/say/mine.toml",
        "en/say/mine.toml.txt",
        "en/say/mine.toml.toml",
        "en/say/MINE.TOML",
        "en/say/phrases.toml",
        "en/mine.toml",
        "EN/Say/mine.toml",
        "en-GB/mine.toml",
        "lines/en/say/mine.toml",
        "my-lines/en/say/mine.toml",
    ],
)
def test_lines_that_are_plainly_meant_are_read(own, name):
    write(own, name)
    assert her_name(own) == "Mata Hari"
    assert folders.unread("en", own) == []


@pytest.mark.parametrize("setting", ["en", "en/say"])
def test_the_setting_may_name_a_folder_too_far_in(own, setting):
    write(own, "en/say/mine.toml")
    assert her_name(own / setting) == "Mata Hari"


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("en/Phrases.toml.txt", PHRASES, "phrases.toml"),
        ("en/say/phrases.toml", PHRASES, "phrases.toml"),
        ("en/ours.toml", PHRASES, "phrases.toml"),
        ("en/KIT.TOML", '[cover]\nhelp_note = "Ours"', "kit.toml"),
        ("en/say/page.toml", '[name]\ngame = "Ours"', "page.toml"),
        ("en/pronounce.toml.txt", '[words]\nZoe = "zo ee"', "pronounce.toml"),
    ],
)
def test_other_kinds_of_file_go_to_their_own_reader(own, name, text, kind):
    path = write(own, name, text)
    assert folders.users("en", own, kind) == [path]
    assert folders.users("en", own, SAY) == folders.unread("en", own) == []


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("mine.toml", LINES, "no language's folder. Move it to {own}/en/say/mine.toml"),
        ("say/mine.toml", LINES, "no language's folder. Move it to {own}/en/say/mine.toml"),
        ("english/phrases.toml", PHRASES, "Move it to {own}/en/phrases.toml"),
        ("en/say/drafts/mine.toml", LINES, "does not know. Move it to {own}/en/say/mine.toml"),
        ("en/say/mine.txt", LINES, "a name that ends in .toml"),
        ("en/say/mine.toml.rtf", r"{\rtf1}", "plain text"),
        ("en/mine.toml", "[shopping]\neggs = 6", "holds no line, phrase or word"),
        ("en/say/mine.toml.txt", "[screen]\nname = Mata", "line 2"),
        ("en/say/MINE.TOML", '[screen]\nnane = "Mata Hari"', "Did you mean screen.name?"),
    ],
)
def test_the_rest_is_named_and_she_starts(own, name, text, message):
    path = write(own, name, text)
    assert her_name(own) == "Geneviève"
    (error,) = folders.unread("en", own)
    assert error.thing == str(path)
    assert message.format(own=own) in str(error)


def test_a_file_in_its_place_has_the_last_word(own):
    write(own, "en/say/mine.toml")
    write(own, "en/zebra.toml", LINES.replace("Mata Hari", "Zebra"))
    twin = write(own, "en/say/mine.toml.txt", LINES.replace("Mata Hari", "Twin"))
    assert her_name(own) == "Mata Hari"
    assert [error.thing for error in folders.unread("en", own)] == [str(twin)]


def test_a_mistake_in_a_file_in_its_place_stops_the_start(own):
    write(own, "en/say/mine.toml", '[screen]\nnane = "Mata Hari"')
    with pytest.raises(BadInput, match=r"Did you mean screen\.name"):
        her_name(own)


def test_what_is_not_meant_for_this_game_goes_unmentioned(own):
    shutil.copytree(folders.root(), own, dirs_exist_ok=True)
    for name in ("fr/mine.toml", "en/say/mine.toml~", "en/say/._mine.toml", "en/README.txt"):
        write(own, name)
    write(own, "house.toml", 'lines = "."\n[genevieve]\nbrief = true')
    write(own, "state/web-secret", "abc")
    assert her_name(own) == "Geneviève"
    assert folders.unread("en", own) == []


def test_a_missing_folder_is_refused(own):
    with pytest.raises(BadInput, match="no such folder of lines"):
        her_name(own / "missing")
