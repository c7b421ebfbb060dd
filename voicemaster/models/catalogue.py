"""What models/catalogue.toml offers."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from voicemaster.system import paths
from voicemaster.system.errors import BadInput
from voicemaster.system.files import read_toml

# Hearing words, a second opinion on them, speaking, and telling who spoke.
Purpose = Literal["speech", "rescoring", "voice", "speaker"]


class File(BaseModel, frozen=True, extra="forbid", defer_build=True):
    name: str
    size: int
    sha256: str


class Entry(BaseModel, frozen=True, extra="forbid", defer_build=True):
    name: str
    kind: Purpose
    language: str = ""  # a speaker model serves them all
    licence: str
    sources: tuple[str, ...]
    files: tuple[File, ...]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


def catalogue_file() -> Path:
    return paths.data_dir() / "models" / "catalogue.toml"


def entries(kind: Purpose | None = None, language: str | None = None) -> list[Entry]:
    path = catalogue_file()
    try:
        found = [Entry.model_validate(entry) for entry in read_toml(path).get("model", [])]
    except (ValidationError, TypeError):
        remedy = "Restore the file that came with voicemaster."
        raise BadInput(path, "has an entry that is incomplete or mistyped", remedy) from None
    return [e for e in found if kind in (None, e.kind) and language in (None, e.language)]
