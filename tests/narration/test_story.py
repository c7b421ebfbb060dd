"""What a table hears over whole games: names, remarks, her advice, and the ending."""

from itertools import pairwise

import pytest

from benchmarks import words as benchmark
from tests.support.games import BLUE, CUBA, UK, USA, play_out
from tests.support.table import Sit, ids, words
from voicemaster.genevieve.game import Game, play
from voicemaster.genevieve.mind import Heeded, Mind, Scheme, SchemeKind
from voicemaster.listening.decision import Act
from voicemaster.narration.events import narrate
from voicemaster.rules.moves import Move
from voicemaster.rules.seating import Seating

PLAYERS = {"ussr": "Anne", "uk": "Hugo", "cuba": "Marta", "usa": "Sam"}
# The USSR and Cuba are believed; the UK is not.
THREE_LIES = (
    *("capture", "card:files", "truth", "card:weapons"),
    *("capture", "card:weapons", "lie", "card:merchandise"),
    *("capture", "card:weapons", "truth", "card:merchandise"),
)
ASIDES = ("quip.", "remark.", "character.")


def said(sit):
    return [line for update in sit.updates for line in update.said]


def test_the_opening_tells_the_story_once_and_says_who_plays_whom():
    sit = Sit({"players": PLAYERS | {"cuba": "Anne"}})
    opening = words(sit.updates[0])
    for part in (
        *("1962", "mighty Soviets", "enigmatic Cubans", "valiant Americans", "phlegmatic British"),
        *("secret agent", "Anne plays both Red nations", "Hugo plays the UK"),
    ):
        assert part in opening
    list(play_out(sit, 0))
    assert "story.war" not in ids(sit.type("rematch"))
    assert "story.war" not in ids(Sit({"genevieve": {"brief": True}}).updates[0])


def test_she_remarks_on_a_third_bluff_in_a_row():
    assert "three bluffs in a row" in words(Sit(plain=True).type(*THREE_LIES))


def won_by_red(**settings):
    sit = Sit({"players": PLAYERS, "rules": {"weapons_to_win": 2}} | settings, plain=True)
    return sit, sit.type(*THREE_LIES, "denounce:weapons", "card:weapons")


def test_an_ending_gives_the_winner_the_turning_point_the_tally_and_one_honour():
    sit, ending = won_by_red()
    assert ids(ending)[ids(ending).index("end.military") :] == [
        *("end.military", "debrief.winners", "debrief.turning_point", "last.lie_believed"),
        *("evening.first", "debrief.interrogator", "prompt.swap", "prompt.over"),
    ]
    assert "turn one. Anne passed Weapons off as Secret Files, and Sam believed it." in words(
        ending
    )
    rest = words(sit.type("help:honours"))
    for part in (
        "liar is Anne. That honour is shared with Marta",
        "nose belongs to Marta",
        "bluff",
    ):
        assert part in rest


def test_the_finest_bluff_is_never_a_true_claim():
    honours = Sit(plain=True).type("capture", "card:weapons", "lie", "card:weapons", "help:honours")
    assert "debrief.honest_bluff" in ids(honours)
    assert "bluff" not in words(honours)


def test_a_counter_spy_that_turns_up_late_is_no_bluff_and_is_not_asked_for_again():
    sit = Sit(plain=True)
    assert "dealt.counter_spy" in ids(sit.type("capture", "card:files", "lie", "card:counter_spy"))
    assert ids(sit.type("help:honours")) == ["topic.honours"]


def test_a_rematch_picks_up_from_the_last_result():
    sit = Sit({"rules": {"weapons_to_win": 1}}, plain=True)
    openings = []
    for call in ("pass", "denounce:weapons", "pass", "pass"):
        rematch = sit.type(call, "card:weapons", "rematch")
        assert "last game" not in words(rematch)
        openings.append(ids(rematch)[0].removeprefix("rematch."))
    assert openings == ["revenge", "decider", "revenge", "rout"]


def test_no_word_of_her_trust_comes_with_a_win():
    sit = Sit({"rules": {"reputation": 2, "files_to_win": 1}})
    sit.type("pass", "card:merchandise")
    mission = Scheme(SchemeKind.MISSION, UK, "merchandise")
    game = Game(sit.table.position.game.state, Mind(wants=mission))
    game, _ = play(game, Move.PASS)
    game, events = play(game, Move.FILES)
    assert game.state.winner and any(isinstance(event, Heeded) for event in events)
    told = narrate(sit.session._host.narrator, sit.table.scene._replace(game=game), events)
    assert "trust" not in words(told)


def test_at_the_first_captures_the_responder_asks_the_questions():
    sit, scenes = Sit(plain=True), []
    for card in ("weapons", "files", "files"):
        scenes.append(words(sit.type("capture")))
        sit.type(f"card:{card}", "truth", f"card:{card}")
    assert "USA. Ask her what she is carrying. USSR, play the agent" in scenes[0]
    assert "USSR, and ask what she is carrying" in scenes[1]
    assert " ask " not in scenes[2].lower() and "Counter Spy" not in scenes[2]


@pytest.mark.parametrize("moves", [(), ("pass", "card:weapons")])
def test_a_concession_by_a_side_that_is_not_behind_has_no_turning_point(moves):
    ending = ids(Sit(plain=True).type(*moves, "concede", "faction:red", "yes"))
    assert "end.concession" in ending
    assert not {"debrief.turning_point", "debrief.last_card"} & set(ending)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("computer", [None, BLUE])
def test_no_flourish_comes_twice_in_three_games(language, computer):
    for seed in range(2):
        sit, asides = Sit({"language": language}, computer=computer, seed=seed), []
        for game in range(3):
            lines = [one for update in play_out(sit, 3 * seed + game) for one in ids(update)]
            asides.append(sum(one.startswith(ASIDES) for one in lines))
            sit.type("rematch")
        uses = sit.session._host.narrator.memory.uses
        for variant in filter(lambda key: "/" in key, uses):
            rare = variant.split("/")[1] in ("once", "warm", "cold")
            if rare or variant.startswith((*ASIDES, "rematch.", "story.")):
                assert uses[variant] == 1, variant
        assert any(asides[1:]), "she ran dry"


@pytest.mark.parametrize(("language", "allowance"), [("en", 1), ("fr", 1.1)])
@pytest.mark.parametrize(("brief", "most"), [(False, 55), (True, 28)])
def test_an_evening_keeps_to_its_words(language, allowance, brief, most):
    updates = benchmark.games(benchmark.settings(language, brief), Seating(), seed=0)
    turns = sum(one.snapshot.turn for one in updates if one.snapshot.winner)
    assert benchmark.words(updates) <= most * allowance * turns
    kinds = {line.id.partition(".")[0] for one in updates for line in one.said}
    flourishes = {"story", "character", "rematch"}
    assert kinds & flourishes == (set() if brief else flourishes)
    lines = [line.id for one in updates for line in one.said if line.id.startswith("character.")]
    assert brief or len({one.partition("_")[0] for one in lines}) > 1


def test_a_rule_is_explained_when_it_first_matters_and_only_then():
    sit = Sit(plain=True, ask=True)
    sit.type("teach", "skip")
    assert "earns its sender a card" in words(sit.type("pass", "card:merchandise"))
    assert "earns its sender a card" not in words(sit.type("pass", "card:merchandise"))
    assert "steals the point" in words(sit.type("capture", "card:counter_spy"))


@pytest.mark.parametrize(
    ("moves", "aside"),
    [
        (("denounce:weapons", "card:merchandise"), "owned.denounce"),
        (("pass", "card:weapons"), "quip.told_you"),
        (("denounce:merchandise", "card:merchandise"), "quip.knew_better"),
    ],
)
def test_she_answers_for_her_advice(moves, aside):
    sit = Sit(plain=True)
    sit.session._host.narrator.urged = frozenset({(1, "denounce:weapons")})
    assert [one for one in ids(sit.type(*moves)) if one.startswith(("owned.", *ASIDES))] == [aside]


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
        (("fix:red:reputation:2",), "Red now has two reputation points", "back to three"),
        (("fix:blue:files:1",), "has one Secret File", "has no Secret Files"),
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
