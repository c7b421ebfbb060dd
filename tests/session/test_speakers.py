"""The roll call, learning by play, and what is kept of a voice."""

import json
import stat

import pytest

from tests.support.games import CUBA, UK, USA, USSR
from tests.support.table import Sit, ids, settle, words
from tests.support.voices import said
from voicemaster.frontends.jsonlines import Trace
from voicemaster.frontends.terminal import heard
from voicemaster.language.context import Context
from voicemaster.language.meanings import Name, Pronoun
from voicemaster.listening.decision import Act, Ask, Ignore, Why
from voicemaster.listening.words import decide_spoken
from voicemaster.rules.cards import NATIONS
from voicemaster.session.inputs import SpeakerModel
from voicemaster.settings.config import languages
from voicemaster.table.store import Store

PEOPLE = dict(zip(NATIONS, ("ann", "bob", "cy", "di"), strict=True))


def listening(settings=None, **options):
    sit = Sit(settings, plain=True, voice=True, **options)
    sit.post(SpeakerModel())
    settle(sit)
    return sit


def talk(sit, person, seconds=4.0):
    settle(sit)
    return sit.hear(Ignore(Why.TALK, text="the winter is long", voice=said(person, seconds)))


def roll_call(sit, people=("ann", "bob", "cy", "di")):
    sit.say("roll_call")
    return [talk(sit, person) for person in people][-1]


def whose(sit, person):
    return sit.snapshot.voices.match(said(person, take="later")).sure


def turn(sit, person=None, **more):
    person = person or PEOPLE[sit.snapshot.responder]
    sit.say("pass", voice=said(person, take=sit.snapshot.turn), **more)
    sit.type("card:counter_spy")
    settle(sit)


def test_a_roll_call_learns_each_voice_and_goes_back_to_the_game():
    sit = listening()
    assert ids(roll_call(sit)) == ["roll_call.done", "prompt.call"]
    assert [whose(sit, person) for person in PEOPLE.values()] == [{one} for one in NATIONS]


def test_it_takes_names_and_reads_them_back_only_when_the_password_is_over():
    sit = listening()
    sit.say("roll_call")
    settle(sit)
    assert not sit.say(Name(Pronoun.ME, "Ann"), voice=said("ann", 0.8)).said
    assert words(talk(sit, "ann", 2.5)).startswith("Ann plays the USSR. UK, give your name")


def test_one_name_answers_for_two_nations_and_two_people_who_sound_alike_are_told():
    sit = listening({"players": {"ussr": "Ann", "cuba": "Ann"}})
    ending = roll_call(sit, ("ann", "bob", "bob"))
    assert whose(sit, "ann") == {USSR, CUBA}
    assert "The UK and the USA sound the same" in words(ending)


def test_a_call_cuts_it_off_and_silence_ends_it():
    sit = listening()
    roll_call(sit, ("ann",))
    assert sit.say("pass").heard == "pass"
    assert (talk(sit, "bob"), sit.snapshot.voices.known) == ([], (USSR,))
    sit = listening()
    sit.say("roll_call")
    settle(sit)
    assert ids(sit.wait(9)) == ["roll_call.none", "prompt.call"]


def test_someone_who_does_not_answer_is_passed_over():
    sit = listening()
    roll_call(sit, ("ann",))
    settle(sit)
    sit.wait(9)
    talk(sit, "cy")
    assert "I did not catch the UK" in words(talk(sit, "di"))


def test_she_offers_it_at_the_first_new_game_only_and_takes_a_yes():
    sit = listening(ask=True)
    assert "roll_call.offer" in ids(sit.say("new_game"))
    assert sit.say("yes").heard == "roll_call"
    sit.say("skip")
    sit.type("pass", "new_game")
    assert "roll_call.offer" not in ids(sit.type("yes"))


def test_with_no_ears_she_says_so():
    update = Sit().type("roll_call")
    assert (update.heard, ids(update)[0]) == ("roll_call", "voices.no_ears")


@pytest.mark.parametrize("language", languages())
def test_no_password_is_a_command(language):
    sit = Sit({"language": language})
    for nation in NATIONS:
        password = sit.session.bank.text(f"roll_call.password_{nation}")
        assert isinstance(decide_spoken(sit.phrases, password, Context("call")), Ignore)


def test_she_learns_from_calls_that_stand_and_says_so_once():
    sit = listening()
    for _ in range(12):
        turn(sit)
    assert [whose(sit, person) for person in PEOPLE.values()] == [{one} for one in NATIONS]
    assert ids(sit.voice.lines).count("voices.learning") == 1


def test_a_call_that_was_relayed_or_undone_teaches_her_nothing():
    sit = listening()
    turn(sit, "bob", relayed=True)
    turn(sit)
    assert sit.snapshot.voices.known == (USSR,)
    sit.type("undo", "undo")
    assert not sit.snapshot.voices


def test_she_asks_the_responder_about_a_doubtful_voice_and_learns_it_from_a_yes():
    sit = listening()
    asked = sit.hear(Ask(("pass",), other_voice=True, voice=said("di")))
    assert "USA" in words(asked)
    sit.say("yes", voice=said("bob"))
    sit.type("card:weapons")
    assert sit.snapshot.voices.match(said("di")).ratios[USA] > 0


def test_voices_move_with_their_people_and_a_newcomer_starts_afresh():
    sit = listening({"players": PEOPLE})
    roll_call(sit)
    sit.type("concede", "faction:red", "yes", "swap")
    assert (whose(sit, "bob"), whose(sit, "cy")) == ({CUBA}, {UK})
    sit.say(Name(USA, "Eve"))
    assert sit.snapshot.voices.known == (USSR, UK, CUBA)


def test_prints_outlast_a_restart_in_one_private_file_and_show_nowhere_else(tmp_path):
    sit = listening(store=(store := Store(tmp_path / "state")))
    sit.session.attach(trace := Trace(tmp_path / "trace", by_voice=True))
    roll_call(sit)
    turn(sit)
    trace.close()
    store.close()
    last = [one for one in map(json.loads, (tmp_path / "trace").open()) if "heard" in one][-1]
    assert last["voices"] == list(NATIONS)
    number = str(sit.snapshot.voices.prints[UK][0].embedding.vector[0])[:12]
    holding = [
        path for path in tmp_path.rglob("*") if path.is_file() and number in path.read_text()
    ]
    assert [(path.name, stat.S_IMODE(path.stat().st_mode)) for path in holding] == [
        ("voices.json", 0o600)
    ]
    assert number not in repr(sit.updates)
    assert whose(listening(store=Store(tmp_path / "state")), "bob") == {UK}


@pytest.mark.parametrize("how", ["asked", "setting", "evening"])
def test_prints_are_forgotten(how, tmp_path):
    sit = listening(store=(store := Store(tmp_path)))
    roll_call(sit)
    settle(sit)
    if how == "asked":
        assert "voices.forgotten" in ids(sit.say("forget_voices"))
        turn(sit)
    elif how == "setting":
        store.close()
        turn(sit := listening({"hearing": {"voices": False}}, store=Store(tmp_path)))
    else:
        sit.wait(6 * 3600)
        sit.wait(1)
    assert not sit.snapshot.voices
    assert not (tmp_path / "voices.json").exists()


def test_a_damaged_file_of_prints_is_reported(tmp_path):
    (tmp_path / "voices.json").write_text("{")
    assert "voices.unkept" in ids(listening(store=Store(tmp_path)).wait(6))


def test_the_terminal_shows_who_spoke_and_why_she_ignored_it():
    sit = Sit({"players": {"uk": "Bob"}})
    ignored = Ignore(Why.NOT_YOUR_CALL, text="capture", speaker=(UK,))
    assert heard(sit.session.bank, sit.snapshot, ignored) == (
        "heard “capture” (voice of Bob) → ignored: not your call"
    )
    assert "voice" not in heard(sit.session.bank, sit.snapshot, Act(("pass",), text="pass"))
