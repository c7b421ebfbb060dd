"""The game as a table meets it, typed."""

import pytest

from tests.support.games import BLUE, RED, USSR, play_out
from tests.support.table import Sit, ids, words
from voicemaster.language.meanings import Topic, detail
from voicemaster.rules.cards import FACTION
from voicemaster.rules.events import Dealt, Sent


def plain(*typed, **options):
    sit = Sit(options.pop("settings", None), plain=True, **options)
    if typed:
        sit.type(*typed)
    return sit


def test_words_with_no_meaning_change_nothing():
    sit = plain()
    before = sit.json
    for text in ("lie", "weapons", "done", "yes", "advice", "", "the weather", "x" * 2001):
        assert sit.type(text).heard is None
        assert sit.json == before


def test_a_refused_call_is_heard_and_says_why():
    sit = plain(settings={"rules": {"capture_points": 0}})
    before, update = sit.json, sit.type("capture")
    assert (update.heard, sit.json) == ("capture", before)
    assert "no capture points left" in words(update)
    assert "capture" not in sit.snapshot.answers


def test_she_announces_the_ultimatum_even_when_it_comes_early():
    sit = plain(settings={"rules": {"ultimatum_turn": 2}})
    assert "end.ultimatum_nears" in ids(sit.updates[0])
    assert "end.ultimatum" in ids(sit.type("pass", "weapons"))
    assert ids(sit.type("pass")) == ["refused.ultimatum"]


def test_she_warns_one_step_from_victory():
    sit = plain(settings={"rules": {"weapons_to_win": 2, "reputation": 2}})
    assert {"points.brink", "points.last"} <= set(ids(sit.type("denounce:weapons", "weapons")))


def test_a_card_that_the_count_rules_out_is_queried_once():
    sit = plain("pass", "files")
    assert sit.json["prompt"] == "confirm"
    sit.type("no")
    assert (sit.json["prompt"], sit.json["turn"]) == ("reveal", 1)
    sit.type("files", "undo")
    assert sit.json["prompt"] == "reveal"
    sit.type("files", "yes")
    assert sit.json["factions"]["red"]["files"] == 1
    assert sit.table.position.game.state.hands[USSR] == ((), 3)
    sit.type("undo")  # the card and its yes are one step
    assert (sit.json["prompt"], sit.json["cards"]["ussr"]) == ("reveal", 4)


def test_claims_and_denunciations_are_never_checked():
    assert plain("capture", "files").json["prompt"] == "verdict"
    assert plain("denounce", "files").json["prompt"] == "reveal"


def test_the_score_gives_sizes_and_trust_but_no_hand():
    sit = Sit()
    sit.type("denounce:files", "card:weapons", "done")
    said = words(sit.type(sit.json["wants"]["what"], "score"))
    assert "USSR three" in said
    assert "trust in Red is plus one" in said
    assert "trust in Blue" not in said
    assert "Merchandise" not in said


def test_a_typed_no_at_the_reveal_is_undo():
    sit = plain("pass")
    update = sit.type("no")
    assert (update.heard, sit.json["prompt"]) == ("undo", "call")
    assert "undo.call" in ids(update)


@pytest.mark.parametrize(
    ("typed", "turn"),
    [
        (("pass", "weapons", "capture", "files", "lie"), 2),
        (("pass", "weapons", "denounce", "pass"), 2),
        (("capture", "files", "lie", "weapons"), 1),
    ],
)
def test_undo_turn_goes_back_to_a_call(typed, turn):
    sit = plain(*typed)
    update = sit.type("undo_turn")
    assert (sit.json["prompt"], sit.json["turn"]) == ("call", turn)
    assert sit.json["factions"]["red"]["capture"] == sit.json["factions"]["blue"]["capture"] == 3
    assert sum(one.startswith("undo.from") for one in ids(update)) == (turn == 1)


def test_undo_turn_stays_in_a_turn_where_her_order_was_answered():
    sit = Sit()
    sit.type("pass", "weapons", "done", "capture", "files")
    stops = [sit.type("undo_turn").snapshot for _ in range(3)]
    assert [(one.turn, one.prompt) for one in stops] == [(2, "call"), (2, "order"), (1, "call")]


def test_an_undone_draw_is_shuffled_in_and_the_order_stays_forgotten():
    sit = plain("denounce:files", "weapons", "pass", "files", "pass", "merchandise")
    assert sit.table.position.game.state.stack[-1] == "weapons"
    assert "undo.draw" in ids(sit.type("undo"))
    sit.type("undo", "undo", "undo")
    assert set(sit.table.position.game.state.stack) == {None}
    assert "undo.search_stack" in ids(sit.type("undo"))


def test_undo_reopens_a_finished_game_and_stops_at_the_deal():
    sit = plain("pass", "weapons", settings={"rules": {"weapons_to_win": 1}})
    assert (sit.json["prompt"], sit.json["winner"], sit.json["turn"]) == ("over", "red", 1)
    sit.type("undo")
    assert (sit.json["prompt"], sit.json["winner"]) == ("reveal", None)
    assert "undo.nothing" in ids(sit.type("undo", "undo"))


def test_while_paused_the_prompt_stays_and_moves_mean_nothing():
    sit = plain("capture", "pause")
    assert sit.type("weapons").heard is None
    assert sit.json["prompt"] == "claim"
    assert sit.type("resume", "weapons").heard == "card:weapons"


def test_a_new_game_is_confirmed_only_when_one_is_under_way():
    assert plain("new_game").json["prompt"] == "call"
    sit = plain("capture", "new_game")
    assert sit.json["prompt"] == "confirm"
    sit.type("no")
    assert sit.json["prompt"] == "claim"
    sit.type("new_game", "yes")
    assert sit.json == plain().json


def test_repeat_says_the_handoff_again():
    sit = plain()
    first = words(sit.type("pass", "weapons"))
    sit.type("mumble")
    assert words(sit.type("repeat")) == words(sit.type("repeat")) == first


def test_help_fits_the_prompt():
    sit, heard = plain(), []
    for move in ("denounce", "capture", "weapons", "lie", "files", "no"):
        heard.append(ids(sit.type("help"))[0])
        sit.type(move)
    assert heard == [
        f"help.{one}" for one in ("call", "denounce", "claim", "verdict", "reveal", "confirm")
    ]


@pytest.mark.parametrize("topic", [detail(topic) for topic in Topic])
def test_a_rules_question_is_heard_as_help_and_changes_nothing(topic):
    sit = Sit()
    before, update = sit.json, sit.type(f"help:{topic}")
    assert (update.heard, sit.json) == ("help", before)
    assert len(words(update)) > 25


def test_answers_follow_the_house_rules():
    said = words(
        plain(settings={"rules": {"weapons_to_win": 5, "files_to_win": 1}}).type("how do we win?")
    )
    assert "five Weapons or one Secret File," in said


def test_a_call_starts_the_game_from_the_opening():
    sit = Sit(ask=True)
    assert len(words(sit.updates[0]).split()) < 30  # about ten seconds of speech
    assert (sit.type("capture").heard, sit.json["prompt"]) == ("capture", "claim")


def test_a_lesson_in_mid_game_keeps_the_game():
    sit = plain("capture")
    before = sit.json
    assert "lesson.seats" not in ids(sit.type("teach us"))
    sit.type("skip")
    assert (sit.json, sit.snapshot.context.prompt) == (before, "claim")


def test_advice_asked_for_repeats_and_never_changes_trust():
    sit = Sit()
    first, second = sit.type("advice"), sit.type("advice")
    assert ids(first) == ids(second) == ["genevieve.card_down", "genevieve.advice", "reason.holds"]
    assert "two Weapons among four cards" in words(first)
    sit.type("pass", "merchandise")
    assert sit.json["factions"]["blue"]["trust"] == 0


def test_wants_and_trust_are_reported_only_with_her_interventions():
    sit = Sit()
    sit.type("pass", "weapons")
    assert (sit.json["prompt"], sit.json["wants"]) == (
        "order",
        {"kind": "lay", "nation": "uk", "what": None},
    )
    assert sit.type("refuse").heard is None
    sit.type("done")
    assert sit.json["wants"] == {"kind": "advice", "nation": "ussr", "what": "capture"}
    sit.type("pass")
    assert (sit.json["wants"], sit.json["factions"]["red"]["trust"]) == (None, -1)
    assert "wants" not in plain().json
    assert "trust" not in plain().json["factions"]["red"]


def test_the_computer_is_offered_at_the_opening_and_the_cards_come_back_after_it():
    sit = Sit(ask=True)
    assert "play the computer" in words(sit.updates[0])
    sit.type("play the computer")
    assert (sit.json["prompt"], sit.snapshot.computer) == ("send", BLUE)
    assert sit.json["hand"] == ["weapons", "weapons", "merchandise", "counter_spy"]
    assert ids(sit.type("send files"))[0] == "refused.not_in_hand"
    list(play_out(sit, 0))
    sit.type("new game", "pass")
    assert (sit.json["prompt"], sit.snapshot.computer) == ("reveal", None)


@pytest.mark.parametrize("computer", [RED, BLUE])
def test_against_the_computer_no_secret_is_told_and_nothing_is_revealed_by_hand(computer):
    secrets = 0
    for seed in range(15):
        sit = Sit(computer=computer, seed=seed)
        for update in play_out(sit, seed):
            now, events = update.snapshot, sit.table.steps[-1].events
            assert now.prompt not in ("reveal", "confirm")
            assert now.prompt != "order" or now.wants["kind"] in ("draw", "return")
            assert not now.wants or now.wants["kind"] != "lay"
            assert now.hand is None or FACTION[sit.table.position.actor] is not computer
            assert computer not in {line.audience for line in update.said}
            hidden = [
                e for e in events if isinstance(e, Dealt | Sent) and FACTION[e.nation] is computer
            ]
            assert len(hidden) == ids(update).count("dealt.draw") + ids(update).count("dealt.sent")
            secrets += len(hidden)
    assert secrets > 25


def test_after_an_undo_past_a_reveal_the_computer_chooses_again():
    sit, shown = Sit(plain=True, computer=RED), set()
    for _ in range(12):
        sit.type("pass")
        shown.add(sit.snapshot.moved.handoff.card)
        assert "undo.new_card" in ids(sit.type("undo"))
    assert len(shown) > 1


def test_an_undo_before_the_reveal_keeps_its_card():
    for seed in range(8):
        sit = Sit(plain=True, computer=RED, seed=seed)
        card = sit.table.position.cards.transit
        sit.type("denounce", "undo")
        assert sit.table.position.cards.transit is card


def test_a_counter_spy_cannot_be_claimed_falsely():
    games = (Sit(plain=True, computer=BLUE, seed=seed) for seed in range(100))
    sit = next(one for one in games if one.type("send weapons").snapshot.prompt == "claim")
    assert ids(sit.type("counter spy"))[0] == "refused.false_counter_spy"
    assert sit.json["prompt"] == "claim"
