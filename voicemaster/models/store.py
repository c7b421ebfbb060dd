"""The models folder: one folder a model, replaced whole or not at all."""

import contextlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from voicemaster.models.catalogue import Purpose, entries
from voicemaster.system import paths
from voicemaster.system.errors import BadInput
from voicemaster.system.files import is_there

_PATIENCE = 20  # seconds of waiting for another installation to end
_STAGE, _OLD = ".stage-", ".old-"


def own_name(language: str) -> str:
    """Where a speech model goes when it is not, byte for byte, the catalogue's."""
    return f"own-{language}"


def installed(name: str) -> Path | None:
    # A power cut in the middle of `publish` leaves the model under its old name.
    places = (paths.models_dir() / name, paths.models_dir() / f"{_OLD}{name}")
    return next((place for place in places if is_there(place)), None)


def installed_speech_model(language: str) -> Path | None:
    names = [own_name(language), *(entry.name for entry in entries("speech", language))]
    return next(filter(None, map(installed, names)), None)


def installed_for(kind: Purpose, language: str | None = None) -> Path | None:
    return next(filter(None, (installed(entry.name) for entry in entries(kind, language))), None)


def installed_voices(language: str | None = None) -> list[Path]:
    """The .onnx file of each Piper voice, those of the catalogue first."""
    known = [entry.name for entry in entries("voice")]
    found = sorted(paths.models_dir().glob("[!.]*/*.onnx"), key=lambda p: (p.stem not in known, p))
    return [voice for voice in found if language in (None, voice_language(voice))]


def voice_language(voice: Path) -> str | None:
    """None when the voice's .onnx.json is missing or unreadable."""
    try:
        settings = json.loads(Path(f"{voice}.json").read_bytes())
        return str(settings["espeak"]["voice"]).partition("-")[0]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None


@contextlib.contextmanager
def staging() -> Iterator[Path]:
    """A scratch folder beside the models, for one installation at a time."""
    from filelock import FileLock, Timeout

    home = paths.models_dir()
    try:
        home.mkdir(parents=True, exist_ok=True)
        with FileLock(home / ".lock", timeout=_PATIENCE):
            for abandoned in home.glob(f"{_STAGE}*"):
                shutil.rmtree(abandoned, ignore_errors=True)
            with tempfile.TemporaryDirectory(
                prefix=_STAGE, dir=home, ignore_cleanup_errors=True
            ) as stage:
                yield Path(stage)
    except Timeout:
        raise BadInput(home, "another installation is under way", "Let it finish.") from None
    except OSError as error:
        cause = f"the model cannot be written there ({error.strerror or error})"
        raise BadInput(home, cause, "Check its permissions and the free space.") from None


def publish(checked: Path, name: str) -> Path:
    """Move a staged folder into place."""
    place, old = paths.models_dir() / name, paths.models_dir() / f"{_OLD}{name}"
    if place.exists():
        shutil.rmtree(old, ignore_errors=True)
        place.rename(old)
    checked.rename(place)
    shutil.rmtree(old, ignore_errors=True)
    return place
