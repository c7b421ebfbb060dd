"""The lesson's course: two questions, the deal, how to win, a practice turn, and the manners."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from voicemaster.language.meanings import Deck, Meaning, People, Start
from voicemaster.rules.cards import Faction, Nation
from voicemaster.rules.seating import Seating
from voicemaster.settings.config import Config, GenevieveSettings
from voicemaster.table import recorder
from voicemaster.table.table import Table, replay, set_up


class Step(NamedTuple):
    """Names of lines in [lesson]. At "names" the table may say who is who, or just go on."""

    lines: tuple[str, ...]
    question: Literal["people", "deck", "names", "next", "ready", "practice"]


class Course(NamedTuple):
    """All that decides the steps. With the number of one, it is enough to take a lesson up."""

    seating: Seating
    questions: int = 0  # of the two that may open it
    people: People = People.FOUR
    ordinary: bool = False  # the deck
    reminder: bool = False  # for a game under way


@dataclass(frozen=True)
class Lesson:
    course: Course
    at: int = 0
    practice: Table | None = None  # a game of its own, which is never saved
    laid: bool = False  # they have said that its card is down

    @property
    def steps(self) -> tuple[Step, ...]:
        return _steps(self.course)

    @property
    def step(self) -> Step:
        return self.steps[self.at]

    @property
    def practice_begun(self) -> bool:
        return self.practice is not None and bool(self.practice.steps)

    @property
    def can_go_back(self) -> bool:
        return self.at > 0 or self.practice_begun


_QUESTIONS = (Step((), "people"), Step((), "deck"))
# One or two people need no phones if they take the same side.
_WITHOUT_CARDS = {
    People.ONE: Seating.against(Faction.BLUE),
    People.TWO: Seating.against(Faction.BLUE),
    People.THREE: Seating(True, frozenset({Nation.USA})),
    People.FOUR: Seating(True),
}
_SHARING = {People.TWO: ("two",), People.THREE: ("three",)}


def from_the_start(seating: Seating) -> Lesson:
    return at_step(Course(seating, questions=0 if seating.dealt else 2), 0)


def reminder(seating: Seating) -> Lesson:
    return at_step(Course(seating, reminder=True), 0)


def answered(lesson: Lesson, answer: Meaning) -> tuple[Lesson, Seating]:
    """The step after one of the two questions, and the kind of game that the answers call for.

    "Done" stands for four people with the game's own cards.
    """
    people = answer if isinstance(answer, People) else lesson.course.people
    dealt = people is People.ONE or answer is Start.NO_CARDS
    seating = _WITHOUT_CARDS[people] if dealt else Seating()
    course = Course(seating, 1 if people is People.ONE else 2, people, answer is Deck.ORDINARY)
    return at_step(course, lesson.at + 1), seating


def still_fits(lesson: Lesson, table: Table, seating: Seating | None) -> bool:
    """After a restart, which may have brought another game, or a flag for another `seating`."""
    if lesson.course.reminder:
        return table.under_way
    return not table.steps and seating in (None, lesson.course.seating)


def go_to(lesson: Lesson, at: int, seating: Seating) -> Lesson:
    return at_step(lesson.course._replace(seating=seating), at)


def at_step(course: Course, at: int) -> Lesson:
    practising = _steps(course)[at].question == "practice"
    return Lesson(course, at, _practice(course.seating) if practising else None)


def _steps(course: Course) -> tuple[Step, ...]:
    seating = course.seating
    manners = "manners" if not seating.dealt else "phones" if seating.secret else "computer"
    aim = Step(("cards", "goal"), "ready")
    if course.reminder:
        return aim, Step(("calls", "capture"), "ready"), Step((manners,), "ready")
    if seating.dealt:
        return (
            *_QUESTIONS[: course.questions],
            Step(("sides",), "names"),
            aim,
            Step(("practice_dealt", "calls", "capture"), "practice"),
            Step(("practised_dealt", "her", manners), "ready"),
        )
    pieces = "statuettes" if course.ordinary else "pieces"
    return (
        *_QUESTIONS[: course.questions],
        Step(("seats", *_SHARING.get(course.people, ()), pieces), "names"),
        Step((*["suits"] * course.ordinary, "deal_weapons", "deal_files"), "next"),
        Step(("stack",), "next"),
        aim,
        Step(("practice", "calls", "capture"), "practice"),
        Step(("practised",), "next"),
        Step(("her", manners), "ready"),
    )


def _practice(seating: Seating) -> Table:
    """The plain rules. With no cards on the table, the computer sends the one to practise on."""
    config = Config(genevieve=GenevieveSettings(interventions=False))
    sender = Seating.against(Faction.RED) if seating.dealt else seating
    table = set_up(recorder.new_setup(config, "", sender, 0, {}))
    return replay(table, recorder.after_deal(table))[0]
