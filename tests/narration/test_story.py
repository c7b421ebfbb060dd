"""What a table hears over whole games: names, remarks, her advice, and the ending."""

from collections import Counter
from itertools import pairwise
from statistics import median

import pytest

from tests.support.games import BLUE, CUBA, UK, USA, play_out
from tests.support.table import Sit, ids, words
from voicemaster.listening.decision import Act
from voicemaster.rules.seating import Seating

PLAYERS = {"ussr": "Anne", "uk": "Hugo", "cuba": "Marta", "usa": "Sam"}
# The USSR and Cuba are believed; the UK is not.
THREE_LIES = (
    *("capture", "card:files", "truth", "card:weapons"),
    *("capture", "card:weapons", "lie", "card:merchandise"),
    *("capture", "card:weapons", "truth", "card:merchandise"),
)
# She advises the USSR, on turn 2, to denounce Secret Files.
ADVISED = ("pass", "card:weapons", "done")


def said(sit):
    return [line for update in sit.updates for line in update.said]


def test_the_opening_tells_the_story_once_and_says_who_plays_whom():
    sit = Sit({"players": PLAYERS | {"cuba": "Anne"}})
    opening = words(sit.updates[0])
    for part in ("1962", "for free", "Anne plays both Red nations", "Hugo plays the UK"):
        assert part in opening
    list(play_out(sit, 0))
    assert "story.war" not in ids(sit.type("rematch"))
    assert "story.war" not in ids(Sit({"genevieve": {"brief": True}}).updates[0])


def test_she_remarks_on_a_third_bluff_in_a_row():
    assert "three bluffs in a row" in words(Sit(plain=True).type(*THREE_LIES))


def test_the_ending_names_the_victory_the_turning_point_and_the_honours():
    sit = Sit({"players": PLAYERS, "rules": {"weapons_to_win": 2}}, plain=True)
    ending = words(sit.type(*THREE_LIES, "denounce:weapons", "card:weapons"))
    for part in (
        "Red wins a military victory",
        "Congratulations, Anne and Marta.",
        "The turning point was turn one",
        "Anne passed Weapons off as Secret Files, and Sam believed it.",
        "The best liar is Anne, with one lie believed. That honour is shared with Marta.",
        "The sharpest interrogator is Anne",
        "The best nose belongs to Marta",
        "rematch",
    ):
        assert part in ending


@pytest.mark.parametrize("moves", [(), ("pass", "card:weapons")])
def test_a_concession_by_a_side_that_is_not_behind_has_no_turning_point(moves):
    ending = ids(Sit(plain=True).type(*moves, "concede", "faction:red", "yes"))
    assert "end.concession" in ending
    assert not {"debrief.turning_point", "debrief.last_card"} & set(ending)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("computer", [None, BLUE])
def test_no_flourish_comes_twice_in_three_games(language, computer):
    for seed in range(3):
        sit, asides = Sit({"language": language}, computer=computer, seed=seed), []
        for game in range(3):
            lines = [one for update in play_out(sit, 3 * seed + game) for one in ids(update)]
            asides.append(sum(one.startswith(("quip.", "remark.")) for one in lines))
            sit.type("rematch")
        narrator = sit.session._host.narrator
        for (line_id, variant), uses in narrator._uses.items():
            pools = narrator.bank.pools[line_id]
            rare = any(variant in pools.get(pool, ()) for pool in ("once", "warm", "cold"))
            if rare or line_id.startswith(("quip.", "remark.")):
                assert uses == 1, variant
        assert all(asides), "she ran dry"


def test_brief_is_shorter_and_has_no_flourish():
    def turns(brief):
        sit, counts = Sit({"genevieve": {"brief": brief}}), Counter()
        for update in play_out(sit, 4):
            counts[update.snapshot.turn] += len(words(update).split())
        return median(counts.values()), {line.id.partition(".")[0] for line in said(sit)}

    (full, with_asides), (brief, without) = turns(False), turns(True)
    assert brief < 0.75 * full
    assert "quip" in with_asides
    assert not {"quip", "remark", "story"} & without


def test_a_rule_is_explained_when_it_first_matters_and_only_then():
    sit = Sit(plain=True, ask=True)
    sit.type("teach", "skip")
    assert "earns its sender a card" in words(sit.type("pass", "card:merchandise"))
    assert "earns its sender a card" not in words(sit.type("pass", "card:merchandise"))
    assert "steals the point" in words(sit.type("capture", "card:counter_spy"))


@pytest.mark.parametrize(
    ("moves", "aside"),
    [
        (("denounce:files", "card:merchandise"), "owned.denounce"),
        (("denounce:files", "card:files"), "quip.denounced"),
        (("capture", "card:files", "truth", "card:files"), "quip.truth_believed"),
        (("pass", "card:files"), "quip.told_you"),
        (("denounce:merchandise", "card:merchandise"), "quip.knew_better"),
    ],
)
def test_she_answers_for_her_advice(moves, aside):
    lines = ids(Sit().type(*ADVISED, *moves))
    assert [one for one in lines if one.startswith(("owned.", "quip."))] == [aside]


def test_advice_that_loses_the_game_comes_with_a_warning_and_no_mockery():
    sit = Sit({"rules": {"reputation": 1, "weapons_to_win": 1}})
    assert "genevieve.gamble" in ids(sit.type("advice"))
    call = next(what for _, what in sit.session._host.narrator.urged)
    lost = {"capture": ("card:files", "truth", "card:weapons")}.get(call, ("card:merchandise",))
    ending = sit.type(call, *lost)
    assert "owned.fatal" in ids(ending)
    victory = next(line.text for line in ending.said if line.id.startswith("end."))
    assert victory.count(".") == 1


def test_she_says_when_she_turns_to_the_computer_and_that_it_has_not_heard_the_card():
    advised = 0
    for seed in range(6):
        sit = Sit(computer=BLUE, seed=seed)
        list(play_out(sit, seed))
        lines = said(sit)
        assert "never hears" in next(one.text for one in lines if one.id == "read_back.send")
        for before, line in pairwise(lines):
            if line.id == "genevieve.advice":
                advised += line.to_computer
                assert line.text.startswith("Computer") == line.to_computer
                assert (before.id == "computer.deaf") == line.to_computer
    assert advised


def test_the_computer_s_chairs_are_named_in_one_sentence():
    opening = words(Sit(seating=Seating(True, frozenset({UK, CUBA, USA}))).updates[0])
    assert "The computer plays the UK, Cuba and the USA." in opening


@pytest.mark.parametrize(
    ("typed", "told", "undone"),
    [
        (("fix:red:reputation:2",), "Red down for two reputation points", "back to three"),
        (("fix:blue:files:1",), "won one Secret File", "won no Secret Files"),
        (("fix:uk:cards:5",), "five cards in the UK's hand", "four cards in the UK's hand"),
        (("capture", "exposed"), "USSR, take your card back", "put the same one back"),
        (("concede", "faction:red"), "Red concedes", "concession is withdrawn"),
    ],
)
def test_a_repair_or_a_concession_is_told_and_so_is_its_undoing(typed, told, undone):
    sit = Sit(plain=True)
    for meaning in typed:
        sit.hear(Act((meaning,)))
    assert told in words(sit.type("yes"))
    assert undone in words(sit.type("undo"))
