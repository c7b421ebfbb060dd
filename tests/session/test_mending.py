"""Conceding, repairs, chairs and a failing disk, as the table meets them."""

import shutil
from contextlib import closing

import pytest

from tests.support.games import BLUE, CUBA, UK, USA, USSR
from tests.support.table import Sit, ids, words
from voicemaster.listening.decision import Act, Ask
from voicemaster.rules.seating import Seating
from voicemaster.session.inputs import Tapped
from voicemaster.table import journal
from voicemaster.table.store import CURRENT, Store

RIVALS = Seating(dealt=True)


def tap(sit, meaning, chair):
    """Whether it was taken."""
    seen = len(sit.updates)
    sit.post(Tapped(meaning, sit.snapshot.ticket, chair))
    return not any(update.late_tap for update in sit.updates[seen:])


def test_conceding_asks_who_then_confirms_and_can_be_undone():
    sit = Sit()
    before = sit.type("capture").snapshot.as_json()
    assert sit.type("concede").snapshot.as_json()["prompt"] == "faction"
    assert sit.type("no").snapshot.as_json() == before
    assert sit.type("concede", "faction:red").snapshot.prompt == "confirm"
    sit.type("yes")
    assert (sit.json["winner"], sit.json["victory"]) == ("blue", "concession")
    assert sit.json["evening"] == {"red": 0, "blue": 1}
    assert sit.type("undo").snapshot.as_json() == before


def test_with_people_on_one_side_conceding_goes_straight_to_confirm():
    assert Sit(computer=BLUE).type("concede").snapshot.prompt == "confirm"


def test_a_repair_is_read_back_then_made_and_can_be_undone():
    sit = Sit()
    before = sit.json
    assert "two" in words(sit.type("fix:blue:reputation:2"))
    assert sit.json == before | {"prompt": "confirm"}
    assert sit.type("yes").snapshot.standings[BLUE].reputation == 2
    assert sit.type("undo").snapshot.as_json() == before


@pytest.mark.parametrize(
    ("meaning", "why"),
    [
        ("fix:red:reputation:0", "ends_game"),
        ("fix:red:reputation:4", "ceiling"),
        ("fix:red:capture:3", "unchanged"),
        ("fix:cuba:cards:13", "total"),
    ],
)
def test_a_refused_repair_says_why(meaning, why):
    sit = Sit()
    before, update = sit.json, sit.type(meaning)
    assert (update.heard, ids(update)[0], sit.json) == (meaning, f"unmended.{why}", before)


def test_a_card_seen_early_restarts_the_turn_with_its_capture_point():
    sit = Sit()
    before = sit.json
    assert sit.type("capture", "exposed").snapshot.prompt == "confirm"
    assert sit.type("yes").snapshot.as_json() == before


def test_a_forgotten_draw_changes_nothing():
    sit = Sit(plain=True)
    assert ids(sit.type("undrawn"))[0] == "mend.no_draw"
    before = sit.type("pass", "merchandise").snapshot.as_json()
    assert ("USSR" in sit.type("undrawn").said[0].text, sit.json) == (True, before)


def test_done_at_a_call_gets_a_nod_and_no_at_a_claim_the_question():
    sit = Sit(plain=True)
    update = sit.type("done")
    assert (update.heard, ids(update)) == (None, ["reply.nod"])
    update = sit.type("capture", "no")
    assert (update.heard, ids(update), sit.json["prompt"]) == ("no", ["reply.claim"], "claim")
    assert sit.type("yes").heard == "card:counter_spy"


def test_between_rivals_a_move_comes_only_from_its_chair():
    sit = Sit(plain=True, seating=RIVALS)
    assert [tap(sit, "card:weapons", one) for one in (None, CUBA, USSR)] == [False, False, True]
    sit.hear(Ask(("pass",)))
    assert [tap(sit, "yes", one) for one in (USSR, UK, USA)] == [False, False, True]
    assert [tap(sit, "concede", one) for one in (None, CUBA)] == [False, True]
    assert [tap(sit, "yes", one) for one in (UK, USSR)] == [False, True]


@pytest.mark.parametrize("reading", [Act(("card:weapons",)), Ask(("card:files",))])
def test_between_rivals_a_card_said_aloud_is_not_sent_nor_named(reading):
    sit = Sit(plain=True, seating=RIVALS, voice=True)
    assert ids(sit.hear(reading)) == ids(sit.type("repeat"))[-1:]
    assert sit.json["prompt"] == "send"
    assert "hand" not in sit.json


def test_a_chair_passes_to_the_computer_and_back_and_all_are_told():
    sit = Sit(plain=True, seating=RIVALS)
    assert sit.type("chair:ussr:computer").snapshot.prompt == "call"
    assert sit.type("chair:cuba:computer").snapshot.seating.secret
    sit.type("chair:cuba:person", "chair:ussr:person")
    assert sit.snapshot.seating == RIVALS


def test_each_outage_is_told_and_so_is_its_end_with_no_move_made(tmp_path):
    folder = tmp_path / "stick" / "state"
    with closing(Store(folder)) as store:
        sit = Sit(plain=True, store=store)
        for moves in (["pass", "weapons"], ["capture", "files"]):
            shutil.rmtree(folder.parent)
            folder.parent.touch()
            said = [line for move in moves for line in sit.type(move).said] + sit.wait(5)
            assert ids(said).count("notice.unsaved") == 1
            folder.parent.unlink()
            assert ids(sit.wait(5)) == ["notice.saved_again"]
            assert journal.read(folder / CURRENT).table.position == sit.table.position


def test_between_rivals_a_screen_with_no_chair_may_start_a_rematch_but_not_undo_a_win():
    sit = Sit(plain=True, seating=RIVALS)
    sit.type("concede", "faction:red", "yes")
    assert [tap(sit, one, None) for one in ("undo", "rematch")] == [False, True]
