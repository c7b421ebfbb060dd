"""What examples may show, beside the intents. docs/lines.md describes each."""

from enum import StrEnum

from voicemaster.language.intents import INTENTS
from voicemaster.language.meanings import Reply


class Gloss(StrEnum):
    """Of a clause that means nothing, or whose meaning comes from the context."""

    TALK = "talk"
    UNKNOWN = "unknown"
    CORRECTION = "correction"
    TOO_FEW = "fix:too_few"
    TOO_MANY = "fix:too_many"
    SAME_QUESTION = "same_question"
    FIRST = "first_choice"
    SECOND = "second_choice"


class Piece(StrEnum):
    """Of a part of a breath, which the tagger's trainer puts together with the other examples."""

    PADDING = "padding"
    OPENING = "opening"
    REASON = "reason"
    LINK = "link"
    RETRACTION = "retraction"
    ABANDON = "abandon"
    JOINT = "joint"
    SHOWN = "shown"
    GUESS = "guess"
    LATE = "late"
    FRAME = "frame"
    DENIAL = "denial"
    NEAR_MISS = "near_miss"


class Cue(StrEnum):
    """Of key words that are no intent's. The models learn what each is worth."""

    ASKED = "asked"
    DENIED = "denied"
    SUPPOSED = "supposed"
    REPORTED = "reported"
    OPINION = "opinion"
    CHOSEN = "chosen"
    MENTION = "mention"
    FIRST_NAME = "first_name"
    COMMON = "common"


LABELS = tuple(sorted({*INTENTS, *map(str, Gloss)} - {Reply.WAKE}))
