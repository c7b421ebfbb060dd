"""The checks of the user's folders: saved games, and lines of their own."""

import os
import shutil
import tempfile
from pathlib import Path

from voicemaster.box.doctor.finding import Finding, failed
from voicemaster.language.folders import unread
from voicemaster.narration.bank import load_bank
from voicemaster.settings.config import Config
from voicemaster.synthesis.pronounce import load_pronunciation
from voicemaster.system.errors import BadInput
from voicemaster.understanding.clashes import clashes
from voicemaster.understanding.phrases import Phrasebook, load_phrases

_ENOUGH_SPACE = 20_000_000


def state(folder: Path) -> Finding:
    remedy = "Choose another with --state-dir, or mend its permissions."
    place = nearest = next(one for one in (folder, *folder.parents) if os.path.lexists(one))
    try:
        _try_writing(nearest)
        for place in sorted(folder.iterdir()) if nearest == folder else ():
            if place.name in ("games", "damaged") and place.is_dir():
                _try_writing(place)
            elif place.name in ("lock", "current.jsonl"):
                place.open("r+b").close()
        free = shutil.disk_usage(nearest).free
    except OSError as error:
        culprit = folder if place == nearest else place
        return Finding("state", "failed", f"{culprit} cannot be written ({error.strerror})", remedy)
    detail = f"{folder}, {free // 1_000_000:,} MB free"
    if free < _ENOUGH_SPACE:
        return Finding("state", "warning", detail, "Free some space, or games will not be saved.")
    return Finding("state", "ok", detail)


def lines(config: Config) -> tuple[list[Finding], Phrasebook | None]:
    language, own = config.language, config.own_lines
    try:
        load_bank(language, own)
        load_pronunciation(language, own)
        phrases = load_phrases(language, own)
        in_vain = unread(language, own) + clashes(phrases)
    except (BadInput, OSError) as error:
        return [failed("lines", error)], None
    findings = [Finding("lines", "warning", f"{e.thing}: {e.cause}", e.remedy) for e in in_vain]
    return findings or [Finding("lines", "ok", str(own or "those built in"))], phrases


def _try_writing(folder: Path) -> None:
    with tempfile.TemporaryFile(dir=folder) as trial:
        trial.write(b"trial")
        trial.flush()
        os.fsync(trial.fileno())
