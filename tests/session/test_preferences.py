"""What is set in play, names, and the sentences that she missed."""

import pytest

from tests.support.games import BLUE, UK
from tests.support.table import Sit, ids, words
from voicemaster.listening.decision import Ignore, Why
from voicemaster.session import misses
from voicemaster.session.inputs import Named
from voicemaster.settings.names import clean
from voicemaster.system.errors import BadInput
from voicemaster.table.store import Store


@pytest.fixture
def sit(tmp_path):
    """Each call is a restart."""
    stores = []

    def start(settings=None, **options):
        for store in stores:
            store.close()
        stores.append(Store(tmp_path))
        settings = {"state_dir": str(tmp_path)} | (settings or {})
        return Sit(settings, store=stores[-1], keep=True, **options)

    yield start
    stores[-1].close()


def test_what_is_set_in_play_outlasts_a_restart(sit):
    dials = {"brief_on", "language:fr", "meddling_off", "strength:hard", "strict_on"}
    sit().type(*dials, "slower", "quieter")
    again = sit(voice=True)
    assert (again.snapshot.settings, again.voice.dials) == (dials, (0.85, 0.6))
    assert again.type("je passe").heard == "pass"


def test_a_flag_wins_for_its_run_only(sit):
    sit().type("language:fr")
    assert sit(flags={"language": "en"}).snapshot.language == "en"
    assert sit().snapshot.language == "fr"


def test_a_setting_changed_in_the_file_since_wins_for_good(sit):
    sit().type("slower", "brief_on")
    changed = sit({"voice": {"speed": 1.5}}, voice=True)
    assert (changed.voice.dials[0], "brief_on" in changed.snapshot.settings) == (1.5, True)
    assert sit(voice=True).voice.dials[0] == 1.0


@pytest.mark.parametrize(
    "text", ["", "[]", '{"language": ["xx", "en"], "no.such": [1, 2], "voice": [1, 2]}', "\x00{"]
)
def test_damaged_preferences_leave_the_settings(sit, tmp_path, text):
    (tmp_path / "preferences.json").write_text(text)
    assert sit().snapshot.language == "en"


def test_she_says_when_a_setting_cannot_be_kept(sit, tmp_path):
    table = sit()
    (tmp_path / "preferences.json").mkdir()
    assert ids(table.type("brief_on")) == ["setting.brief_on", "setting.unsaved"]


def test_meddling_changes_at_once_before_the_first_move_else_with_the_next_game():
    sit = Sit()
    sit.type("meddling_off")
    assert "wants" not in sit.json
    assert "setting.next_game" in ids(sit.type("capture", "meddling_on"))
    assert "wants" not in sit.json
    sit.type("new_game", "yes")
    assert "wants" in sit.json


def test_the_strength_changes_without_changing_the_deal():
    sit = Sit(computer=BLUE, seed=7)
    stack = sit.table.position.cards.stack
    sit.type("strength:easy")
    assert (sit.table.setup.dealer.strength, sit.table.position.cards.stack) == ("easy", stack)


def test_a_language_with_no_model_changes_nothing():
    class EnglishOnly:
        def can_speak(self, language):
            return language == "en"

    sit = Sit(voice=True)
    sit.session.attach_speech(EnglishOnly())
    assert ids(sit.type("language:fr"))[0] == "setting.no_model"
    assert (sit.snapshot.language, sit.type("I pass").heard) == ("en", "pass")


def test_after_a_change_of_language_she_repeats_in_it():
    sit = Sit(plain=True)
    sit.type("capture", "language:fr")
    assert "Contre-espion" in sit.snapshot.question or "URSS" in sit.snapshot.question
    assert "USA" not in words(sit.type("répète"))


def test_names_stay_for_later_games_until_taken_away(sit):
    first = sit(flags={"players.usa": "李 {card}"})
    assert "李 {card}" in words(first.type("pass"))
    first.post(Named(UK, "Zoé"))
    assert sit().json["players"] == sit(resume=False).json["players"]
    assert sit().json["players"] == {"uk": "Zoé", "usa": "李 {card}"}
    assert sit(flags={"players.usa": ""}).json["players"] == {"uk": "Zoé"}


def test_a_name_given_in_mid_game_leaves_the_question_open():
    sit = Sit(plain=True)
    ticket = sit.type("capture", "weapons").snapshot.ticket
    sit.post(Named("usa", "Zoé"))
    assert (sit.snapshot.ticket, "Zoé" in sit.snapshot.question) == (ticket, True)


def test_a_name_is_tidied_and_has_a_limit():
    assert clean("  Zoe\u0301\n van  Dam ") == "Zoé van Dam"
    assert clean("é" * 40) == "é" * 40
    for name in ("é" * 41, "a\x1b[2J", "\u202eab"):
        with pytest.raises(BadInput, match="the name"):
            clean(name)


def test_only_what_was_addressed_to_her_and_not_understood_is_kept(sit, tmp_path):
    table = sit(voice=True)
    table.hear(Ignore(Why.TALK, text="who wants pizza"))
    table.hear(Ignore(Why.NOT_NOW, text="genevieve lie", addressed=True, meaning="lie"))
    table.hear(Ignore(Why.TALK, text="genevieve\torder a\npizza", addressed=True))
    assert misses.read(tmp_path) == [("en", "call", "genevieve order a pizza")]
    sit({"hearing": {"keep_misses": False}}).hear(
        Ignore(Why.TALK, text="genevieve um", addressed=True)
    )
    assert len(misses.read(tmp_path)) == 1


def test_only_the_latest_misses_are_kept(tmp_path):
    for number in range(misses.KEPT + 2):
        misses.note(tmp_path, misses.Miss("en", "call", str(number)))
    assert [one.sentence for one in misses.read(tmp_path)] == [
        str(number) for number in range(2, misses.KEPT + 2)
    ]


def test_a_name_that_cannot_be_spoken_is_shown_and_the_nation_is_said():
    sit = Sit(plain=True, flags={"players.usa": "🦊"})
    assert (sit.json["players"], "USA" in sit.type("pass").said[0].text) == ({"usa": "🦊"}, True)
