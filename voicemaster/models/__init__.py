"""Speech models and Piper voices: which there are, where they lie, and how they get there."""

from pathlib import Path

from voicemaster.models.catalogue import entries
from voicemaster.models.store import installed_speech_model
from voicemaster.system.errors import BadInput, unusable

__all__ = ["NoModel", "speech_model"]


class NoModel(BadInput):
    """No speech model can be had. The game goes on without ears."""


def speech_model(language: str, folder: str = "") -> Path:
    """`folder` if it is given, else the installed model, else a fresh download."""
    if folder:
        return Path(folder)
    try:
        if found := installed_speech_model(language):
            return found
    except OSError as error:
        refusal = unusable(error)
        raise NoModel(refusal.thing, refusal.cause, refusal.remedy) from None
    offered = entries("speech", language)
    if not offered:
        remedy = f"Install one with `voicemaster models install ZIP --lang {language}`."
        raise NoModel(f"The speech model for {language!r}", "none is in the catalogue", remedy)

    from voicemaster.models.install import download

    try:
        return download(offered[0])
    except BadInput as error:
        raise NoModel(error.thing, error.cause, error.remedy) from None
