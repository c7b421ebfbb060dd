"""Keeps the voice prints across a restart, and no longer than the evening."""

from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from voicemaster.hearing.speakers.embedding import SIZE, Embedding
from voicemaster.hearing.speakers.voices import PRINTS, Print, Voices
from voicemaster.rules.cards import Nation
from voicemaster.system import writing
from voicemaster.system.errors import BadInput, or_unusable, unusable

EVENING = 6 * 3600.0  # seconds without a move, which end it
FILE = "voices.json"


class _Stored(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True):
    pass


class _Print(_Stored, frozen=True):
    vector: tuple[Annotated[float, Field(gt=-1e3, lt=1e3)], ...] = Field(
        min_length=SIZE, max_length=SIZE
    )
    seconds: float = Field(gt=0.01, lt=1e4)
    support: float = Field(gt=0, lt=1e3)


class _Evening(_Stored, frozen=True):
    last_move: float  # as time.time() gives it
    prints: dict[Nation, Annotated[list[_Print], Field(min_length=1, max_length=PRINTS)]]


def keep(folder: Path, voices: Voices, last_move: float) -> None:
    """Call it when the voices change and after a move. With no voices it deletes the file."""
    path = folder / FILE
    prints = {
        nation: [_Print(**vars(one.embedding), support=one.support) for one in own]
        for nation, own in voices.prints.items()
    }
    with or_unusable(path):
        for draft in folder.glob(f".{FILE}.*"):  # left by a power cut
            draft.unlink()
        if prints:
            evening = _Evening(last_move=last_move, prints=prints)
            writing.replace(path, evening.model_dump_json().encode())
        elif path.exists():
            path.unlink()


def recall(folder: Path, now: float) -> tuple[Voices, float]:
    """This evening's voices, and the time of its last move. A stale or damaged file is deleted.

    After BadInput, tell the user and go on with no voices.
    """
    path = folder / FILE
    try:
        evening = _Evening.model_validate_json(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return Voices(), now
    except OSError as error:
        raise unusable(error, path) from None
    except ValidationError:  # its text would quote the prints
        keep(folder, Voices(), now)
        remedy = "She will learn the voices again as you play, or at a roll call."
        raise BadInput(path, "was damaged, and has been deleted", remedy) from None
    # A box with no clock of its own may wake a little in the past.
    if abs(now - evening.last_move) >= EVENING:
        keep(folder, Voices(), now)
        return Voices(), now
    prints = {
        nation: tuple(Print(Embedding(one.vector, one.seconds), one.support) for one in own)
        for nation, own in evening.prints.items()
    }
    return Voices(prints), evening.last_move
