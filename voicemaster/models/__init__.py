"""The models that she hears and speaks with: which there are, and how they are installed."""

from pathlib import Path

from voicemaster.models.catalogue import Entry, entries
from voicemaster.models.store import installed_for, installed_speech_model
from voicemaster.system.errors import BadInput, or_unusable

__all__ = ["rescoring_model", "speaker_model", "speech_model"]


def speech_model(language: str, folder: str = "") -> Path:
    """`folder` if it is given, else the installed model, else a fresh download."""
    if folder:
        return Path(folder)
    with or_unusable():
        if found := installed_speech_model(language):
            return found
        if offered := entries("speech", language):
            return _download(offered[0])
        remedy = f"Install one with `voicemaster models install ZIP --lang {language}`."
        raise BadInput(f"The speech model for {language!r}", "none is in the catalogue", remedy)


def speaker_model() -> Path:
    """The installed model that tells voices apart, else a fresh download."""
    with or_unusable():
        return installed_for("speaker") or _download(entries("speaker")[0])


def rescoring_model(language: str, download: bool = True) -> Path | None:
    """The same, for a second opinion on the words. None if that language has none."""
    if not (offered := entries("rescoring", language)):
        return None
    with or_unusable():
        if (found := installed_for("rescoring", language)) or download:
            return found or _download(offered[0])
        remedy = f"Run `voicemaster models install {offered[0].name}`."
        raise BadInput(offered[0].name, "is not installed", remedy)


def _download(entry: Entry) -> Path:
    from voicemaster.models.install import download

    return download(entry)
