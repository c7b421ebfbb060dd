"""What front ends post to a session, from any thread.

A `ticket` is the snapshot's at the time of the answer, so that a late one is dropped.
"""

from dataclasses import dataclass

from voicemaster.language.meanings import Meaning
from voicemaster.listening.decision import Decision
from voicemaster.rules.cards import Nation


@dataclass(frozen=True)
class Typed:
    text: str


@dataclass(frozen=True)
class Tapped:
    meaning: Meaning
    ticket: int
    chair: Nation | None = None


@dataclass(frozen=True)
class Named:
    """A nation's person has this name, which `names.clean` has passed. Empty for none."""

    nation: Nation
    name: str


@dataclass(frozen=True)
class Connected:
    """These phones are, and no others. A phone is known by its badge."""

    badges: frozenset[str]


@dataclass(frozen=True)
class Sits:
    """A phone asks for a chair, for a person whose name `names.clean` has passed."""

    badge: str
    nation: Nation
    name: str
    knowingly: bool  # it was shown that another phone has the chair


@dataclass(frozen=True)
class Stands:
    badge: str
    nation: Nation


@dataclass(frozen=True)
class Passes:
    """A phone asks that the computer take a chair."""

    badge: str
    nation: Nation


@dataclass(frozen=True)
class Consents:
    """A phone answers the request with this number, or takes its own back."""

    badge: str
    number: int
    yes: bool


ChairInput = Connected | Sits | Stands | Passes | Consents


@dataclass(frozen=True)
class Served:
    """The phone page is up, or could not be served."""

    up: bool = True


@dataclass(frozen=True)
class Heard:
    decision: Decision
    ticket: int


@dataclass(frozen=True)
class Talking:
    """An utterance began, or ended. Post its `Heard` before its end."""

    active: bool


@dataclass(frozen=True)
class Hearing:
    """The microphone began to work, or stopped."""

    working: bool


@dataclass(frozen=True)
class SpeakerModel:
    """The model that tells voices apart is loaded."""


@dataclass(frozen=True)
class Aloud:
    """A phone began to read her lines aloud, or stopped. The microphone hears it too."""

    active: bool


@dataclass(frozen=True)
class Spoken:
    """The line given to the voice with this number has been played, or never will be."""

    number: int


@dataclass(frozen=True)
class Skip:
    """A key cuts her short."""


@dataclass(frozen=True)
class Notice:
    """News from a front end, said with the line `notice.ID`."""

    id: str
    detail: str = ""
    repeat_prompt: bool = False


@dataclass(frozen=True)
class Leave:
    """End of input, Ctrl-C or a signal."""


Input = (
    Typed | Tapped | Named | ChairInput | Served | Heard | Talking | Hearing | SpeakerModel
    | Aloud | Spoken | Skip | Notice | Leave
)  # fmt: skip
