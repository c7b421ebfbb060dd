import pytest

from tests.support.voices import said, table
from voicemaster.hearing.speakers import Embedding, Match, Voices
from voicemaster.rules.cards import NATIONS

USSR, UK, CUBA, USA = NATIONS
FOUR = table(usa="ann", ussr="bob", uk="cat", cuba="dan")


def after(voices, nation, *people):
    for take, person in enumerate(people, 100):
        voices = voices.learn(nation, said(person, 0.7, take))
    return voices


def evidence(voices, person, *nations):
    return voices.match(said(person)).evidence(*nations)


def test_a_roll_call_tells_the_responder_from_the_others():
    match = FOUR.match(said("ann"))
    assert (match.likeliest, match.sure) == (USA, {USA})
    assert match.evidence(USA) > 3 and match.evidence(UK) < -5
    assert match.evidence(USSR, USA) > 3 and match.evidence(USSR, UK) < -5
    assert FOUR.known == NATIONS and not FOUR.too_alike


def test_what_she_does_not_know_is_no_evidence():
    assert evidence(Voices(), "ann", USA) == evidence(FOUR.forget(USA), "bob", USA) == 0
    assert evidence(FOUR.forget(USA), "cat", USSR, USA) == 0
    assert FOUR.match(None) == Match() and not Match().sure and Match().likeliest is None


def test_a_stranger_is_nobody_and_is_only_doubted_since_it_may_be_a_cold():
    match = FOUR.match(said("eve"))
    assert match.likeliest is None and not match.sure
    assert -2 < match.evidence(USA) < -0.5


def test_less_speech_is_weaker_evidence():
    brief, long = (FOUR.match(said("bob", seconds)).ratios[USA] for seconds in (0.3, 2.0))
    assert long < brief < 0


def test_calls_alone_teach_a_voice_and_the_first_proves_little():
    seen = [evidence(after(FOUR.forget(USA), USA, *["ann"] * n), "bob", USA) for n in (1, 2, 4)]
    assert -1.5 < seen[0] < 0 and seen[1] < -3 and seen[2] < -5


@pytest.mark.parametrize("wrong", [["bob"], ["bob", "cat", "dan"], ["eve"] * 3, ["bob"] * 4])
def test_wrong_samples_spoil_no_voice(wrong):
    voices = after(FOUR, USA, *wrong)
    assert evidence(voices, "ann", USA) > -1.5
    voices = after(voices, USA, "ann", "ann", "ann")
    assert evidence(voices, "ann", USA) > 3 and evidence(voices, "bob", USA) < -3


def test_one_call_by_a_rival_does_not_let_him_in():
    assert evidence(after(FOUR, USA, "bob"), "bob", USA) < -2


def test_a_voice_that_changes_is_taken_after_one_call():
    assert evidence(after(FOUR, USA, "ann with a cold"), "ann with a cold", USA) > 0


def test_people_who_change_chairs_unannounced_are_followed():
    voices = after(after(FOUR, USA, "bob", "bob"), USSR, "ann", "ann")
    assert evidence(voices, "bob", USA) > 0 and evidence(voices, "ann", USSR) > 0
    voices = after(after(voices, USA, "bob", "bob"), USSR, "ann", "ann")
    assert evidence(voices, "ann", USA) < -4 and voices.match(said("bob")).sure == {USA}


@pytest.mark.parametrize(
    "voices",
    [
        table(usa="ann", uk="ann", ussr="bob", cuba="bob"),
        table(ussr="bob", cuba="bob").enrol([USA, UK], said("ann", 4.0, 1)),
        after(after(table(ussr="bob", cuba="bob"), USA, *["ann"] * 4), UK, *["ann"] * 3),
    ],
)
def test_one_voice_may_hold_several_nations(voices):
    assert set(voices.too_alike) == {(USSR, CUBA), (UK, USA)}
    assert voices.match(said("ann")).sure == {USA, UK}
    assert evidence(voices, "ann", UK) > 3 and evidence(voices, "bob", UK) < -3


def test_a_table_of_one_voice_is_never_doubted():
    voices = table(usa="ann", uk="ann", ussr="ann", cuba="ann")
    assert evidence(voices, "ann", USA) == evidence(voices, "eve", USA) == 0


def test_a_microphone_that_colours_every_voice_makes_none_alike():
    def through_it(voice):
        colour = said("microphone").vector
        return Embedding(tuple(map(sum, zip(voice.vector, colour, strict=True))), voice.seconds)

    voices = Voices()
    for nation in NATIONS:
        voices = voices.enrol([nation], through_it(said(nation, 4.0)))
    assert not voices.too_alike
    assert voices.match(through_it(said(UK, take=1))).evidence(USA) < -4


def test_voices_move_with_their_people():
    voices = FOUR.forget(CUBA).swap(UK, CUBA)
    assert voices.known == (USSR, CUBA, USA) and voices.match(said("cat")).likeliest == CUBA


def test_no_print_shows_in_a_repr():
    voice = said("ann")
    assert repr(voice) == "Embedding(seconds=1.0)"
    assert repr(FOUR) == "Voices()" and "vector" not in repr(FOUR.prints)
