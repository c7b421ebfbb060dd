"""One line of the doctor's report."""

from dataclasses import dataclass
from typing import Literal

from voicemaster.errors import BadInput


@dataclass(frozen=True)
class Finding:
    check: str
    status: Literal["ok", "warning", "failed", "skipped"]
    detail: str
    remedy: str = ""


def failed(check: str, error: BadInput) -> Finding:
    return Finding(check, "failed", f"{error.thing}: {error.cause}", error.remedy)
