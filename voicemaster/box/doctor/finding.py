"""One line of the doctor's report."""

from dataclasses import dataclass
from typing import Literal

from voicemaster.system.errors import BadInput, unusable


@dataclass(frozen=True)
class Finding:
    check: str
    status: Literal["ok", "warning", "failed", "skipped"]
    detail: str
    remedy: str = ""


def failed(check: str, error: BadInput | OSError) -> Finding:
    if isinstance(error, OSError):
        error = unusable(error)
    return Finding(check, "failed", f"{error.thing}: {error.cause}", error.remedy)
