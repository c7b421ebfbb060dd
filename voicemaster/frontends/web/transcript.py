"""Her latest speeches, for the captions and for reading aloud."""

from collections import deque
from typing import Literal, TypedDict

from voicemaster.narration.line import Line
from voicemaster.session.ports import Update

KEPT = 12

# `aside` is said to the computer, and `news` is of chairs, names or the machine.
Kind = Literal["line", "aside", "news", "result", "honour"]


class Caption(TypedDict):
    text: str
    kind: Kind
    essential: bool  # it is read aloud even if the table has moved on


class Speech(TypedDict):
    number: int
    lines: list[Caption]


class Transcript:
    def __init__(self) -> None:
        self.speeches: deque[Speech] = deque(maxlen=KEPT)
        self.asked = 0  # the number of the speech that last put the open question
        self._captions: list[Caption] = []
        self._news: list[Caption] = []
        self._question_id: str | None = None
        self._number = 0
        self._names_a_hand = False

    @property
    def captions(self) -> list[Caption]:
        """Her last speech less its question, which has its own place, and the latest news."""
        return self._captions + self._news

    def add(self, update: Update) -> bool:
        """Whether she said anything that the players may see."""
        seating = update.snapshot.seating
        if seating.secret and self._names_a_hand:  # a rival has joined since
            self.speeches.clear()
            self._captions, self._names_a_hand = [], False
        audiences = {None} if seating.secret else {None, *seating.sides}
        lines = [line for line in update.said if line.audience in audiences]
        if not lines:
            return False
        if lines[-1].text == update.snapshot.question:
            self._question_id = lines[-1].id
        self._number += 1
        self._names_a_hand |= any(line.audience for line in lines)
        asks = lines[-1].id == self._question_id
        news = not asks and all(line.id.startswith(("seat.", "name.", "notice.")) for line in lines)
        captions: list[Caption] = []
        for line in lines:
            if line.id.startswith("last.") and captions and captions[-1]["kind"] == "honour":
                captions[-1]["text"] += f" {line.text}"  # it says how the turning point went
            else:
                kind: Kind = "news" if news else _kind(line)
                captions.append(Caption(text=line.text, kind=kind, essential=line.essential))
        self.speeches.append(Speech(number=self._number, lines=captions))
        if news:
            self._news = captions
        else:
            self._captions, self._news = captions[: len(captions) - asks], []
            self.asked = self._number if asks else self.asked
        return True


def _kind(line: Line) -> Kind:
    family = line.id.partition(".")[0]
    if family == "evening" or (family == "end" and not line.id.startswith("end.ultimatum")):
        return "result"
    return "honour" if family == "debrief" else "aside" if line.to_computer else "line"
