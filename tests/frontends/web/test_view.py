import json
import random
from dataclasses import replace

import pytest

from tests.support.lounge import Lounge
from tests.support.table import Sit, words
from voicemaster.art import drawings
from voicemaster.art.words import load_words
from voicemaster.frontends.web.buttons import button
from voicemaster.frontends.web.transcript import Transcript
from voicemaster.frontends.web.view import view
from voicemaster.frontends.web.viewer import Viewer
from voicemaster.language.meanings import MEANINGS, Count, Courtesy, Was
from voicemaster.listening.decision import Act, Ignore, Why
from voicemaster.narration.line import Line
from voicemaster.rules.cards import CARDS, Faction, Nation
from voicemaster.rules.seating import Seating
from voicemaster.session.inputs import Tapped
from voicemaster.session.ports import Update

WORDS = {language: load_words(language, None, "page.toml") for language in ("en", "fr")}
GROUPS = ("large", "small", "menu", "topics", "early", "games", "slips", "settings")


def shown(sit):
    return view(Viewer(sit.snapshot), WORDS[sit.config.language])


def labels(sit):
    return [each["label"] for each in shown(sit)["buttons"]["large"]]


@pytest.mark.parametrize("language", WORDS)
def test_every_meaning_on_offer_has_a_label_and_a_real_picture(language):
    for meaning in MEANINGS - {"quit", *Count, *Courtesy, *map(Was, CARDS)}:
        made = button(str(meaning), WORDS[language])
        assert made["label"]
        assert made["picture"] in (None, *drawings.names())


@pytest.mark.parametrize("language", WORDS)
@pytest.mark.parametrize("computer", [None, Faction.RED])
def test_large_buttons_alone_finish_a_game_and_each_is_accepted(language, computer):
    for seed in range(3):
        sit, choose = Sit({"language": language}, computer=computer, seed=seed), random.Random(seed)
        for _ in range(400):
            page = json.loads(json.dumps(shown(sit)))
            assert "quit" not in [
                each["meaning"] for key in GROUPS for each in page["buttons"][key]
            ]
            if page["victory"]:
                break
            sit.post(Tapped(choose.choice(page["buttons"]["large"])["meaning"], page["ticket"]))
            assert sit.snapshot.ticket != page["ticket"]
        assert page["victory"]["faction"] == sit.snapshot.winner


def test_a_refused_call_has_no_button():
    assert labels(Sit()) == ["Pass", "Denounce", "Capture"]
    assert labels(Sit({"rules": {"capture_points": 0}})) == ["Pass", "Denounce"]
    assert labels(Sit({"rules": {"ultimatum_turn": 1}})) == ["Denounce"]


def test_a_sleeping_box_is_woken_by_touch():
    sit = Sit(sleeps=True)
    sit.type("quit")
    assert (shown(sit)["status"]["id"], labels(sit)) == ("asleep", ["Wake her"])
    sit.post(Tapped("wake", sit.snapshot.ticket))
    assert shown(sit)["prompt"] == "call"


def test_it_shows_whether_she_is_listening():
    sit = Sit(voice=True)
    assert shown(sit)["status"]["id"] == "deaf"
    sit.let_her_speak()
    assert shown(sit)["status"]["id"] == "listening"


def test_the_computers_hidden_cards_change_nothing_that_is_sent():
    """Each seed shuffles another Stack, and may lay another card in Transit."""
    sent, hidden = set(), set()
    for seed in range(12):
        sit, transcript = Sit(computer=Faction.RED, seed=seed), Transcript()
        for update in sit.updates:
            transcript.add(update)
        sent.add(json.dumps([shown(sit), list(transcript.speeches)]))
        sit.type("pass")
        hidden.add(sit.snapshot.moved.handoff.card)
    assert len(hidden) > 1
    assert len(sent) == 1


def test_lines_for_the_computers_faction_are_not_sent():
    snapshot, transcript = Sit(computer=Faction.RED).snapshot, Transcript()
    lines = [Line("a", "all"), *(Line("b", each, audience=each) for each in Faction)]
    transcript.add(Update(snapshot, tuple(lines)))
    assert [line["text"] for line in transcript.captions] == ["all", "blue"]


def test_a_question_asked_again_in_other_words_is_captioned_once():
    snapshot, transcript = replace(Sit().snapshot, question="Your call?"), Transcript()
    captioned = []
    for line in (Line("ask", "Your call?"), Line("score", "Three all."), Line("ask", "Well?")):
        transcript.add(Update(snapshot, (line,)))
        captioned.append(len(transcript.captions))
    assert captioned == [0, 1, 0]


def test_with_no_microphone_the_page_tells_nobody_to_speak():
    by_touch, by_voice = shown(Sit()), shown(Sit(voice=True))
    assert by_touch["status"]["id"] == "touch"
    assert by_voice["help"].keys() - by_touch["help"].keys() == {
        "pass.say",
        "denounce.say",
        "capture.say",
        "manners",
    }


def test_against_the_computer_my_hands_and_my_card_are_always_shown():
    sit, choose, seen = Sit(computer=Faction.BLUE, seed=2), random.Random(2), set()
    while not {"call", "claim", "verdict"} <= seen:
        page, true = shown(sit), sit.table.position.cards
        seen.add(page["prompt"])
        if page["prompt"] in ("call", "claim", "verdict"):
            mine = sit.snapshot.sender in ("ussr", "cuba")
            assert [hand["nation"] for hand in page["hands"]] == ["ussr", "cuba"]
            assert [hand["laid"]["id"] for hand in page["hands"] if hand["laid"]] == (
                [true.transit] * mine
            )
        sit.post(Tapped(choose.choice(page["buttons"]["large"])["meaning"], page["ticket"]))


def test_what_she_says_to_the_computer_is_marked_as_such():
    lounge = Lounge(seating=Seating.against(Faction.RED), seed=1)
    lounge.type("pass", "card:files")
    asides = [line.text for update in lounge.updates for line in update.said if line.to_computer]
    speeches = lounge.view()["speeches"]
    marked = [
        one["text"] for speech in speeches for one in speech["lines"] if one["kind"] == "aside"
    ]
    assert marked == asides != []

    wants = {"kind": "advice", "nation": "cuba", "what": "pass"}
    page = view(Viewer(replace(lounge.snapshot, wants=wants)), WORDS["en"])
    assert page["notes"][0] == "To the computer (Cuba), her advice: Pass"


def test_the_strip_shows_a_draw_and_what_an_undo_sends_back():
    def strip():
        page = shown(sit)
        steps = [[each[key]["id"] for key in ("from", "card", "to")] for each in page["handoffs"]]
        return page["moved"], steps, page["draws"]

    sit = Sit(plain=True)
    sit.type("pass", "card:weapons", "pass", "card:merchandise")
    assert strip() == (["handed", "drew"], [["uk", "merchandise", "usa"]], ["UK draws a card"])
    sit.type("undo")
    back = ["UK: the card drawn goes back in the Stack"]
    assert strip() == (["back"], [["usa", "merchandise", "uk"]], back)
    sit.type("undo")
    assert strip() == ([], [["ussr", "weapons", "cuba"]], [])


def test_a_lesson_is_answered_and_undone_by_touch():
    lounge = Lounge(seating=None, ask=True)
    lounge.tap("a", "teach")
    assert lounge.large() == [f"people:{n}" for n in (1, 2, 3, 4)]
    lounge.tap("a", "people:3")
    assert lounge.large() == ["deck:printed", "deck:ordinary", "no_cards"]
    assert lounge.view()["buttons"]["undo"]
    lounge.tap("a", "undo")
    assert lounge.view()["prompt"] == "people"
    lounge.tap("a", "people:4")
    while lounge.large() != ["pass", "denounce", "capture"]:
        assert lounge.tap("a", lounge.large()[0])
    assert [each["meaning"] for each in lounge.view()["buttons"]["small"]] == ["skip"]


def test_every_count_can_be_repaired_and_a_redeal_is_confirmed():
    lounge = Lounge(seating=None, plain=True)
    lounge.type("pass", "card:merchandise")
    for count in lounge.view()["counts"]:
        wanted = count["n"] - 1 if count["n"] else 1
        lounge.tap("a", f"{count['id']}:{wanted}")
        lounge.tap("a", "yes")
        assert count | {"n": wanted} in lounge.view()["counts"]
    lounge.tap("a", "redeal")
    assert lounge.large() == ["yes", "no"]
    assert Lounge().view()["counts"] == []


def test_the_settings_in_force_are_marked_and_the_page_follows_her_language():
    def pressed():
        return [
            each["meaning"] for each in lounge.view()["buttons"]["settings"] if "pressed" in each
        ]

    lounge = Lounge(seating=None)
    assert pressed() == ["brief_off", "language:en", "meddling_on", "strength:medium"]
    lounge.tap("a", "brief_on")
    lounge.tap("a", "language:fr")
    assert (pressed()[:2], lounge.view()["turn"]) == (["brief_on", "language:fr"], "Tour 1")


def test_a_draw_on_her_order_lights_only_itself_and_shows_once():
    for seed in range(40):
        sit, choose = Sit(seed=seed), random.Random(seed)
        while not (sit.snapshot.winner or (sit.json["wants"] or {}).get("kind") == "draw"):
            offered = [each["meaning"] for each in shown(sit)["buttons"]["large"]]
            liked = [one for one in offered if one in ("pass", "card:merchandise", "yes", "done")]
            sit.type(choose.choice(liked if liked and choose.random() < 0.8 else offered))
        if not sit.snapshot.winner and sit.snapshot.moved.drew:
            sit.type("done")
            assert (shown(sit)["moved"], len(shown(sit)["draws"])) == (["drew"], 1)
            return
    pytest.fail("she never asked for a draw after another")


def test_the_strip_follows_a_correction_of_the_last_card():
    lounge = Lounge(seating=None, plain=True)
    lounge.type("pass", "card:merchandise")
    assert "was:counter_spy" in [each["meaning"] for each in lounge.view()["buttons"]["slips"]]
    lounge.tap("a", "was:counter_spy"), lounge.tap("a", "yes")
    (handoff,) = lounge.view()["handoffs"]
    assert (handoff["card"]["id"], lounge.view()["draws"]) == ("counter_spy", [])


def test_people_who_join_do_not_replace_her_last_speech():
    lounge = Lounge()
    speech = lounge.view()["captions"]
    for nation in ("uk", "cuba") * 7:
        lounge.sit("a", nation, "Ann"), lounge.send("a", action="leave", nation=nation)
    *kept, news = lounge.view()["captions"]
    assert (kept, news["kind"]) == (speech, "news") and speech


def test_against_the_computer_the_tally_follows_the_players_and_not_the_colours():
    lounge = Lounge(seating=None, ask=True, plain=True)
    lounge.type("computer:red", "concede", "yes", "computer:blue", "concede", "yes")
    view = lounge.view()
    assert (view["evening"], lounge.json["evening"]) == ("You 0, computer 2", {"red": 1, "blue": 1})
    tally = [(side["name"], side["wins"]) for side in view["victory"]["tally"]]
    assert tally == [("You", 0), ("Computer", 2)]


def test_the_board_follows_the_practice_turn_and_the_json_does_not():
    lounge = Lounge(seating=None, ask=True)
    lounge.type("teach", "people:4", "deck:printed")
    while "capture" not in lounge.large():
        lounge.type("done")
    before = lounge.json
    lounge.type("capture", "card:files")
    view = lounge.view()
    assert (view["turn"], view["notes"]) == ("Practice", ["Claim: Secret Files"])
    lounge.type("lie", "card:weapons")
    view = lounge.view()
    assert (view["ledger"]["blue"]["capture"], view["seats"][1]["won"]["n"]) == (2, 1)
    assert (len(view["handoffs"]), view["no_turn"], lounge.json) == (1, False, before)
    lounge.type("skip")
    assert (lounge.view()["turn"], lounge.view()["handoffs"]) == ("Turn 1", [])


def test_it_shows_whom_she_took_to_be_speaking_and_never_the_words():
    lounge = Lounge(seating=None, plain=True, voice=True)
    lounge.sit("a", "uk", "Maya", "name")
    lounge.hear(Ignore(Why.NOT_YOUR_CALL, text="zebra", speaker=(Nation.UK,)))
    assert lounge.view()["heard"] == "Maya: not your call"
    assert "zebra" not in lounge.room.message("a")
    lounge.hear(Act(("pass",), speaker=(Nation.USA,)))
    assert lounge.view()["heard"] == "She heard USA"
    lounge.tap("a", "card:weapons")
    assert lounge.view()["heard"] is None


def test_a_name_from_the_page_is_read_back_and_a_blank_one_is_refused():
    lounge = Lounge(seating=None)
    assert "Maya" in words(lounge.sit("a", "uk", "Maya", "name"))
    assert lounge.sit("a", "uk", "\u200b\u3164", "name") == []
    assert "letter" in lounge.told["a"][0]["refused"]
    lounge.tap("a", "undo")
    assert lounge.json["players"] == {}
