"""Works out what each file in the user's folder of lines is meant to be."""

import os
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from voicemaster.system.errors import BadInput, unusable
from voicemaster.system.files import read_toml

MAX_DEPTH = 3  # folders under the user's own
MAX_FOLDERS = 200  # the setting may name a whole home folder
_TOML = re.compile(r"(.+?)(?:\.toml)+(?:\.txt)?")  # Notepad adds an ending, and Windows hides it
_DOCUMENTS = (".txt", ".rtf", ".doc", ".docx", ".odt", ".tml", ".yaml", ".yml", ".json", "")
_NOT_LINES = re.compile(r"[.#~].*|.*(~|\.(bak|old|orig|off))|(readme|licen[cs]e|notes)(\.txt)?")


class OwnFile(NamedTuple):
    path: Path
    kind: str  # as the built-in folder has it: "phrases.toml", "say/*.toml"
    place: Path  # where the manual has it put

    @property
    def in_place(self) -> bool:
        return self.path == self.place


class Survey(NamedTuple):
    files: list[OwnFile]
    unread: list[BadInput]


def survey(own: Path, built_in: Path) -> Survey:
    """`built_in` is the language's folder in lines/. Other languages' files are passed over."""
    files: list[OwnFile] = []
    unread: list[BadInput] = []
    for path in _walk(own, built_in, unread):
        try:
            files += filter(None, [_identify(path, own, built_in)])
        except BadInput as error:
            unread.append(error)
    taken: dict[Path, OwnFile] = {}
    for file in sorted(files, key=lambda file: (not file.in_place, file.path)):
        if (first := taken.setdefault(file.place, file)) is not file:
            cause = f"is not read, since {first.path} is read in its place"
            unread.append(BadInput(file.path, cause, "Merge the two, or remove one."))
    return Survey(list(taken.values()), unread)


def _walk(own: Path, built_in: Path, unread: list[BadInput]) -> Iterator[Path]:
    language = built_in.name
    others = {folder.name for folder in built_in.parent.iterdir()} - {language}

    def refuse(error: OSError) -> None:
        folder = Path(error.filename)
        if folder == own and isinstance(error, FileNotFoundError | NotADirectoryError):
            raise BadInput(own, "there is no such folder of lines", "Correct the setting `lines`.")
        if folder in (own, own / language):
            raise unusable(error)
        if _spelt(folder.relative_to(own).parts[0]) == language:
            unread.append(unusable(error))

    for top, folders, names in islice(os.walk(own, onerror=refuse, followlinks=True), MAX_FOLDERS):
        deep = len(Path(top).relative_to(own).parts) == MAX_DEPTH
        folders[:] = sorted(
            (name for name in folders if not (deep or name[0] == "." or _spelt(name) in others)),
            key=lambda name: (name != language, name),
        )
        yield from (Path(top, name) for name in sorted(names) if name[0] != ".")


def _identify(path: Path, own: Path, built_in: Path) -> OwnFile | None:
    """None for a file that is not for her; BadInput for one that is, and cannot be read."""
    language, kinds = built_in.name, _kinds(built_in)
    home = own / language
    if (kind := _kind_at(path, home)) in kinds and not _is_other_kind(path, kind, built_in):
        return OwnFile(path, kind, path)
    name = path.name.lower()
    if _NOT_LINES.fullmatch(name):
        return None
    inner = _inside_language(path, own, language)
    if not (toml := _TOML.fullmatch(name)):
        if ".toml." in name or (inner is not None and path.suffix.lower() in _DOCUMENTS):
            remedy = "Save it as plain text, with a name that ends in .toml."
            raise BadInput(path, "is not read, since it is not a .toml file", remedy)
        return None
    name = f"{toml[1]}.toml"
    document = read_toml(path)
    if not document or "lines" in document or "catalogue" in (toml[1], path.parent.name):
        return None  # the settings, or a part of a copy of lines/
    hints = (f"{path.parent.name.lower()}/*.toml", name)
    if not (kind := _likeliest(document, hints, built_in)):
        if inner is None:
            return None
        cause = "is not read, since it holds no line, phrase or word that she knows"
        raise BadInput(path, cause, "Check its [sections]; docs/lines.md has the format.")
    place = home / kind.replace("*.toml", name)
    if inner is None or (inner and f"{'/'.join(inner)}/*.toml" not in kinds):
        where = "no language's folder" if inner is None else "a folder that she does not know"
        raise BadInput(path, f"is not read, since it is in {where}", f"Move it to {place}.")
    return OwnFile(path, kind, place)


def _inside_language(path: Path, own: Path, language: str) -> list[str] | None:
    """The folders between the language's and the file, or None if it is not in that one."""
    folders = [name.lower() for name in path.relative_to(own).parts[:-1]]
    if folders[:1] in (["lines"], [own.name.lower()]):  # copied or unzipped one level too deep
        del folders[0]
    # The setting may name the language's folder itself, or its say/.
    for above in ([], [own.name], [own.parent.name, own.name]):
        first, *inner = [*above, *folders] or [""]
        if _spelt(first) == language:
            return [name.lower() for name in inner]
    return None


def _spelt(folder: str) -> str:
    """EN and en-GB stand for en."""
    return re.sub(r"[-_][a-z]{2}$", "", folder.lower())


def _kind_at(path: Path, home: Path) -> str:
    if path.parent == home:
        return path.name
    return f"{path.parent.name}/*{path.suffix}" if path.parent.parent == home else ""


def _is_other_kind(path: Path, kind: str, built_in: Path) -> bool:
    """say/phrases.toml may hold phrases, or lines."""
    if path.name == kind or path.name not in _kinds(built_in):
        return False
    try:
        return _likeliest(read_toml(path), (kind, path.name), built_in) == path.name
    except BadInput:
        return False


def _likeliest(document: dict[str, Any], hints: tuple[str, ...], built_in: Path) -> str:
    """The kind that has most of these keys, or "". Its folder and name settle a tie."""
    keys = _keys(document)
    kinds = [*(hint for hint in hints if hint in _kinds(built_in)), *_kinds(built_in)]
    shared = {kind: len(keys & _known_keys(built_in, kind)) for kind in kinds}
    best = max(shared, key=shared.__getitem__)
    return best if shared[best] or best in hints else ""


@cache
def _kinds(built_in: Path) -> list[str]:
    found = (*built_in.glob("*.toml"), *built_in.glob("*/*.toml"))
    return sorted({_kind_at(path, built_in) for path in found})


@cache
def _known_keys(built_in: Path, kind: str) -> set[str]:
    return {key for path in built_in.glob(kind) for key in _keys(read_toml(path))}


def _keys(document: dict[str, Any]) -> set[str]:
    tables = ((name, table) for name, table in document.items() if isinstance(table, dict))
    return {*document, *(f"{name}.{key}" for name, table in tables for key in table)}
