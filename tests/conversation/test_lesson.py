import pytest

from benchmarks import words as benchmark
from tests.support.games import BLUE
from tests.support.table import Sit, ids, words
from voicemaster.conversation.lesson import Lesson

PRACTICE = {
    "pass": ["pass", "card:merchandise"],
    "denounce": ["denounce", "card:files", "card:weapons"],
    "capture": ["capture", "card:files", "lie", "card:weapons"],
}


def to_practice(*answers, **options):
    """The session, and all that she said on the way."""
    sit = Sit(ask=True, **options)
    said = [line for one in ("teach", *answers) for line in sit.type(one).said]
    while sit.snapshot.context.prompt == "lesson":
        said += sit.type("done").said
    return sit, said


def finish(sit):
    said = []
    while isinstance(sit.mode, Lesson):
        said += sit.type("done").said
    return said


def test_she_asks_how_many_people_and_which_cards():
    sit = Sit(ask=True)
    assert ids(sit.type("teach us"))[-1] == "lesson.people"
    assert sit.type("pass").heard is None
    assert ids(sit.type("people:3")) == ["lesson.deck"]
    assert "lesson.three" in ids(sit.type("deck:ordinary"))
    assert "Spades" in words(sit.type("done"))


@pytest.mark.parametrize("moves", PRACTICE.values(), ids=PRACTICE)
def test_practice_is_played_out_and_changes_nothing_in_the_game(moves):
    sit, _ = to_practice("people:4", "deck:printed")
    before = sit.json
    assert before == Sit().json
    for move in moves:
        update = sit.type(move)
        assert (update.heard, sit.json) == (move, before)
    assert any(one.startswith("handoff.") for one in ids(update))
    assert "lesson.practised" in ids(update)
    finish(sit)
    assert (sit.json, sit.table.steps) == (before, ())


def test_the_lesson_covers_the_essentials():
    sit, said = to_practice("people:2", "deck:printed", voice=True)
    text = words(said + finish(sit))
    for essential in (
        *("clockwise", "both nations", "Shuffle", "three Weapons", "Secret Files", "Merchandise"),
        *("Counter Spy", "Pass", "Denounce", "Capture", "whole sentences", "Genevieve, undo"),
        *("Transit", "statuettes", "field agent", "plane"),
    ):
        assert essential in text
    assert "lie if you like" in words(sit.type("capture"))


@pytest.mark.parametrize(
    ("answers", "computer"),
    [
        (["people:1"], {"uk", "usa"}),
        (["people:3", "no_cards"], {"usa"}),
        (["people:4", "no_cards"], set()),
    ],
)
def test_with_no_cards_she_deals_and_the_computer_fills_the_chairs(answers, computer):
    sit, said = to_practice(*answers)
    assert "lesson.stack" not in ids(said)
    assert "lesson.practised_dealt" in ids(sit.type("pass"))
    finish(sit)
    assert (sit.json["prompt"], sit.snapshot.seating[:2]) == ("send", (True, computer))


@pytest.mark.parametrize("options", [{}, {"computer": BLUE}])
@pytest.mark.parametrize("word", ["done", "skip", "resume"])
def test_a_script_gets_through_with_one_word(word, options):
    sit = Sit(**options)
    before = sit.json
    sit.type("teach")
    for _ in range(12):
        if isinstance(sit.mode, Lesson):
            assert sit.type(word).heard == word
        assert sit.json == before
    assert not isinstance(sit.mode, Lesson)


def test_a_question_keeps_the_step_and_undo_goes_back_one():
    sit = Sit(ask=True)
    assert not sit.type("teach").snapshot.can_undo
    step = words(sit.type("done", "done"))
    assert step in words(sit.type("help:win", "repeat"))
    assert sit.snapshot.can_undo
    assert ids(sit.type("undo")) == ["lesson.deck"]


def test_undo_in_practice_starts_it_again():
    sit, _ = to_practice("done", "done")
    assert ids(sit.type("capture", "undo"))[-1] == "lesson.practice_call"
    assert sit.type("pass").heard == "pass"


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_first_real_call_comes_within_450_words_and_the_goal_before_the_practice(language):
    updates = benchmark.lesson(benchmark.settings(language))
    assert benchmark.words(updates) <= 450
    said = [line.id for update in updates for line in update.said]
    assert said.index("lesson.goal") < said.index("lesson.practice")
    assert "lesson.roll_call" in said
    assert said[-1] == "prompt.call"


@pytest.mark.parametrize("deck", ["deck:printed", "no_cards"])
def test_the_seating_step_asks_for_names_and_done_goes_on_without_them(deck):
    sit = Sit(ask=True)
    said = ids(sit.type("teach", "people:4", deck))
    assert said[-1] == "lesson.names" and "lesson.roll_call" not in said
    assert sit.snapshot.context.naming
    assert not sit.type("done").snapshot.context.naming


def test_skipping_can_be_taken_back_until_the_table_moves():
    sit = Sit(ask=True)
    step = sit.type("teach", "done", "done", "done")
    assert "undo" in words(sit.type("skip")) and sit.snapshot.can_undo
    assert ids(sit.type("score", "undo")) == ids(step)
    assert "undo.move" in ids(sit.type("skip", "pass", "undo"))


def test_with_an_ordinary_deck_she_gives_a_suit_until_its_card_has_been_named():
    sit = Sit(ask=True, plain=True)
    sit.type("teach", "people:4", "deck:ordinary", "skip")
    assert "Counter Spy of hearts" in words(sit.type("capture"))
    assert "hearts" not in words(sit.type("card:counter_spy"))
    assert "Weapons of spades" in words(sit.type("help:win"))
