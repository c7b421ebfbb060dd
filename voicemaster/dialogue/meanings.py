"""Everything that words can mean, and which of it answers which prompt."""

from dataclasses import dataclass

from voicemaster.rules.moves import CALLS, NAMINGS, VERDICTS, Move

MAX_TYPED = 2000  # characters in one typed line

# A rules question means "help:TOPIC". Scripts see it as plain "help".
TOPICS = (
    "pass",
    "denounce",
    "capture",
    "calls",
    "win",
    "turn",
    "cards",
    "objectives",
    "merchandise",
    "counter_spy",
    "reputation",
    "capture_points",
    "stack",
    "ultimatum",
    "undo",
    "manners",
    "trust",
    "sharing",
    "hand",
)

# These count at any prompt. Spoken, they need her name first, unless the prompt asks for them.
ANYTIME = frozenset(
    {
        *("undo", "undo_turn", "repeat", "score", "help", "pause", "resume", "new_game", "quit"),
        *("teach", "redeal"),  # "teach us"; "the cards were put away"
        *("louder", "quieter", "faster", "slower", "strict_on", "strict_off"),
        *(f"help:{topic}" for topic in TOPICS),
    }
)

COMPUTER = ("computer", "computer:red", "computer:blue")  # the faction is the computer's

# Keyed by the rules' prompts, then by the few that only a session knows.
ANSWERS: dict[str, frozenset[str]] = {
    "send": frozenset(NAMINGS),
    "call": frozenset({*CALLS, "advice"}),
    "denounce": frozenset({*NAMINGS, *CALLS}),
    "claim": frozenset(NAMINGS),
    "verdict": frozenset({*VERDICTS, *NAMINGS, "advice"}),
    "reveal": frozenset(NAMINGS),
    "confirm": frozenset({"yes", "no"}),
    "order": frozenset({Move.DONE, Move.REFUSE, *NAMINGS}),
    "over": frozenset({"new_game", *COMPUTER}),
    "lay": frozenset({Move.DONE, *CALLS}),  # an order to say when the card is down
    "opening": frozenset({"resume", "new_game", "teach", "redeal", *COMPUTER, *CALLS}),
    "lesson": frozenset({Move.DONE, "skip"}),  # no calls: learners say them aloud as they listen
    "paused": frozenset(),
    "asleep": frozenset({"wake"}),  # her name, alone or before anything else
}

MEANINGS = ANYTIME.union(*ANSWERS.values())


@dataclass(frozen=True)
class Situation:
    """What she is listening for."""

    prompt: str  # a key of ANSWERS
    window: bool = False  # she has just read a move back, so a bare "no" or "wait" is undo
    strict: bool = False  # every spoken command needs her name
    closed: frozenset[str] = frozenset()  # answers to this prompt that mean nothing just now

    @property
    def answers(self) -> frozenset[str]:
        return ANSWERS[self.prompt] - self.closed
