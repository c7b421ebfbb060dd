"""The last turn's card was another one."""

from itertools import permutations

import pytest

from tests.support.table import Sit, ids, words
from voicemaster.rules.cards import CARDS
from voicemaster.rules.moves import Move
from voicemaster.table import recorder
from voicemaster.table.records import Setup
from voicemaster.table.store import Store
from voicemaster.table.table import replay, set_up

TURNS = [
    ("pass",),
    ("denounce:weapons",),
    ("denounce:merchandise",),
    ("capture", "card:weapons", "truth"),
    ("capture", "card:merchandise", "lie"),
]


def played(*answers, **options):
    sit = Sit(**{"plain": True} | options)
    for answer in answers:
        if sit.type(answer).said[-1].id == "ask.count":
            sit.type("yes")
    return sit


def table_after(*moves):
    table = set_up(Setup(interventions=False))
    for move in moves:
        table, _ = replay(table, recorder.answer(table, Move(move)))
    return table


@pytest.mark.parametrize("calls", TURNS)
def test_the_game_is_as_if_the_right_card_had_been_named_and_undo_brings_the_other_back(calls):
    for wrong, right in permutations(CARDS, 2):
        before = table_after(*calls, f"card:{wrong}")
        table, _ = replay(before, recorder.resettle(before, right))
        state, wanted = (
            one.position.game.state for one in (table, table_after(*calls, f"card:{right}"))
        )
        assert state._replace(stack=len(state.stack)) == wanted._replace(stack=len(wanted.stack))
        undone, _ = replay(table, recorder.undo(table, 1))
        assert undone.position.game.state.hands == before.position.game.state.hands
        assert undone.position.game.state.standings == before.position.game.state.standings


def test_the_same_card_needs_no_question():
    update = played("pass", "card:weapons").type("was:weapons")
    assert (update.heard, ids(update)[0]) == ("was:weapons", "unmended.unchanged")


def test_she_says_only_what_differs():
    sit = played("pass", "card:weapons", "was:merchandise")
    said = sit.type("yes")
    assert "take the Merchandise back from Cuba's statuette" in words(said)
    assert {"handoff.hand", "handoff.merchandise", "mended.weapons"} <= {*ids(said)}
    assert "reputation" not in words(said)
    sit.type("was:counter_spy")
    said = ids(sit.type("yes"))
    assert "undo.draw" in said
    assert not [one for one in said if one.startswith(("handoff", "undo.from", "mended"))]


def test_she_asks_for_a_claim_and_a_verdict_that_are_now_missing_but_not_for_the_card():
    sit = played("capture", "card:counter_spy", "was:weapons", "yes")
    assert (sit.json["prompt"], sit.json["turn"]) == ("claim", 1)
    sit.type("card:files", "lie")
    assert sit.json == played("capture", "card:files", "lie", "card:weapons").json


def test_it_may_end_the_game_and_reopen_it():
    sit = played(
        "pass", "card:merchandise", "was:weapons", "yes", settings={"rules": {"weapons_to_win": 1}}
    )
    assert (sit.json["winner"], sit.json["evening"]["red"]) == ("red", 1)
    sit.type("was:counter_spy")
    assert "resettled.reopened" in ids(sit.type("yes"))
    assert (sit.json["winner"], sit.json["evening"]["red"], sit.json["turn"]) == (None, 0, 2)


def test_it_may_hand_the_win_to_the_other_side():
    sit = played("denounce:weapons", "card:weapons", settings={"rules": {"reputation": 1}})
    sit.type("was:merchandise", "yes")
    assert (sit.json["winner"], sit.json["evening"]) == ("red", {"red": 1, "blue": 0})


def test_what_was_done_since_on_her_order_stands_and_no_trust_changes(tmp_path):
    sit = Sit(store=(store := Store(tmp_path)))
    while (sit.json["wants"] or {}).get("kind") != "draw":
        state = sit.table.position.game.state
        card = state.hands[sit.snapshot.actor].known[-1]
        sit.type(
            f"card:{card}"
            if f"card:{card}" in sit.snapshot.answers
            else "pass"
            if "pass" in sit.snapshot.answers
            else "done"
        )
    drawer, last = sit.json["wants"]["nation"], sit.table.position.game.state.past[-1]
    sit.type("done")
    before = sit.json
    sit.type("was:weapons" if last.card != "weapons" else "was:files", "yes")
    assert sit.json["factions"] != before["factions"]
    assert [one["trust"] for one in sit.json["factions"].values()] == [
        one["trust"] for one in before["factions"].values()
    ]
    assert sit.table.position.game.state.hands[drawer].unseen
    store.close()
    assert Sit(store=Store(tmp_path)).table == sit.table


@pytest.mark.parametrize("answers", [(), ("pass",), ("pass", "card:weapons", "capture")])
def test_it_is_too_late_after_the_next_call(answers):
    update = played(*answers).type("was:files")
    assert (update.heard, ids(update)) == (None, ["unmended.too_late"])
