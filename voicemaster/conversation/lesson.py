"""The lesson's course: two questions, the deal, a practice turn, and the manners."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from voicemaster.language.meanings import Deck, Meaning, People, Start
from voicemaster.rules.cards import Faction, Nation
from voicemaster.rules.seating import Seating
from voicemaster.settings.config import Config, GenevieveSettings
from voicemaster.table import recorder
from voicemaster.table.table import Table, replay, set_up


class Step(NamedTuple):
    """Names of lines in [lesson]; "story" is the opening of the story."""

    lines: tuple[str, ...]
    question: Literal["people", "deck", "next", "ready", "practice"]


@dataclass(frozen=True)
class Lesson:
    steps: tuple[Step, ...]
    at: int = 0
    people: People = People.FOUR
    practice: Table | None = None  # a game of its own, which is never saved
    laid: bool = False  # they have said that its card is down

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
    return go_to(Lesson(_course(seating) if seating.dealt else _QUESTIONS), 0, seating)


def reminder(seating: Seating) -> Lesson:
    """For a game under way."""
    rules = (Step(("cards", "goal"), "ready"), Step(("calls", "capture"), "ready"))
    return Lesson((*rules, Step((_manners(seating),), "ready")))


def answered(lesson: Lesson, answer: Meaning) -> tuple[Lesson, Seating]:
    """The step after one of the two questions, and the kind of game that the answers call for.

    "Done" stands for four people with the game's own cards.
    """
    people = answer if isinstance(answer, People) else lesson.people
    dealt = people is People.ONE or answer is Start.NO_CARDS
    seating = _WITHOUT_CARDS[people] if dealt else Seating()
    asked = _QUESTIONS[: 1 if people is People.ONE else 2]
    steps = asked + _course(seating, people, answer is Deck.ORDINARY)
    return go_to(Lesson(steps, people=people), lesson.at + 1, seating), seating


def go_to(lesson: Lesson, at: int, seating: Seating) -> Lesson:
    practice = _practice(seating) if lesson.steps[at].question == "practice" else None
    return replace(lesson, at=at, practice=practice, laid=False)


def _course(
    seating: Seating, people: People = People.FOUR, ordinary: bool = False
) -> tuple[Step, ...]:
    aim, manners = ("cards", "goal"), Step(("story", "her", _manners(seating)), "ready")
    if seating.dealt:
        return (
            Step(("sides", "practice_dealt", "calls", "capture"), "practice"),
            Step(("practised_dealt", *aim), "ready"),
            manners,
        )
    return (
        Step(("seats", *_SHARING.get(people, ())), "next"),
        Step((*["suits"] * ordinary, "deal_weapons", "deal_files"), "next"),
        Step(("stack",), "next"),
        Step(("practice", "calls", "capture"), "practice"),
        Step(("practised",), "next"),
        Step((*aim, "statuettes"), "ready"),
        manners,
    )


def _manners(seating: Seating) -> str:
    if not seating.dealt:
        return "manners"
    return "phones" if seating.secret else "computer"


def _practice(seating: Seating) -> Table:
    """The plain rules. With no cards on the table, the computer sends the one to practise on."""
    config = Config(genevieve=GenevieveSettings(interventions=False))
    sender = Seating.against(Faction.RED) if seating.dealt else seating
    table = set_up(recorder.new_setup(config, "", sender, 0, {}))
    return replay(table, recorder.after_deal(table))[0]
