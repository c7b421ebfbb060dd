"""Installs a model from the network, a zip or a folder. Nothing is replaced by an untried one."""

import errno
import hashlib
import importlib.util
import lzma
import os
import re
import shutil
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from voicemaster.models import store
from voicemaster.models.catalogue import Entry, entries
from voicemaster.system.errors import BadInput

MAX_BYTES = 1_000_000_000
MAX_FILES = 1000
_AGAIN = "Fetch it again: `voicemaster models` lists those that work."
_CONVERTED = ("speaker", "rescoring")
_GRAMMAR = ("graph/HCLr.fst", "graph/Gr.fst")
# Importing voicemaster turns off the telemetry of ONNX Runtime, on which Piper runs.
_LOADERS = {
    "vosk": "from voicemaster.hearing import recogniser as r; "
    "r.Recogniser(r.SpeechModel(model), r.Grammar({}))",
    "piper": "import voicemaster, piper; piper.PiperVoice.load(model)",
}


def download(entry: Entry) -> Path:
    from voicemaster.models.fetch import fetch

    size = f"{entry.size / 1e6:.0f} MB"
    print(f"Fetching {entry.name} ({size}), once. Licence: {entry.licence}.", file=sys.stderr)
    with store.staging() as stage:
        folder = stage / "download"
        folder.mkdir()
        files = [fetch(file, entry.sources, folder) for file in entry.files]
        if entry.kind == "voice":
            return store.publish(folder, entry.name)
        if entry.kind in _CONVERTED:
            return _install_arrays(files, entry, stage)
        _unzip(files[0], stage / "unzipped")
        return store.publish(_speech_root(stage / "unzipped", entry.name), entry.name)


def install_from(source: Path, language: str | None, usual_language: str) -> Path:
    """Install a zip, a folder, a Piper .onnx file, or another model's first file.

    A speech model is for `language`, else the one that it names, else the usual one.
    """
    if not os.access(source, os.R_OK) or not (source.is_file() or source.is_dir()):
        raise BadInput(source, "cannot be read", "Check the path and its permissions.")
    with store.staging() as stage:
        if source.suffix == ".onnx":
            return _install_voice(source, source, stage)
        folder, official = source, None
        if source.is_file():
            digest = _sha256(source)
            official = next((e for e in entries() if e.files[0].sha256 == digest), None)
            if official and official.kind in _CONVERTED:
                return _install_arrays([source, *_beside(source, official)], official, stage)
            if source.suffix in (".whl", ".safetensors"):
                raise BadInput(source, "does not have the checksum of a model of hers", _AGAIN)
            _unzip(source, folder := stage / "unzipped")
        if not _find(folder, "am/final.mdl") and (voices := _find(folder, "*.onnx")):
            return _install_voice(voices[0], source, stage)
        root = _speech_root(folder, source)
        language = language or _language_of(root, source) or usual_language
        if folder is source:
            root = _copy(root, stage / "copy")
        _try_loading("vosk", root, source)
        return store.publish(root, official.name if official else store.own_name(language))


def _install_arrays(files: list[Path], entry: Entry, stage: Path) -> Path:
    from voicemaster.models.arrays import convert

    (folder := stage / "arrays").mkdir()
    convert(entry.kind, files, folder)
    return store.publish(folder, entry.name)


def _beside(first: Path, entry: Entry) -> Iterator[Path]:
    for file in entry.files[1:]:
        path = first.with_name(file.name)
        if not path.is_file() or _sha256(path) != file.sha256:
            remedy = f"Fetch {entry.sources[0]}{file.name} too, into the same folder."
            raise BadInput(path, "is missing or has the wrong checksum", remedy)
        yield path


def _install_voice(voice: Path, source: Path, stage: Path) -> Path:
    if store.voice_language(voice) is None:
        cause = f"{voice.name}.json is missing or damaged"
        raise BadInput(source, cause, "A Piper voice needs that file beside its .onnx file.")
    if not re.fullmatch(r"[A-Za-z]{2,3}[_-][\w.-]+", voice.stem) or voice.stem.startswith("own-"):
        remedy = "Name both files as Piper does, such as en_US-name-medium.onnx."
        raise BadInput(source, f"{voice.name} is not the name of a voice", remedy)
    _check_size(source, voice.stat().st_size, 1)
    (folder := stage / "voice").mkdir()
    for name in (voice.name, f"{voice.name}.json"):
        shutil.copyfile(voice.with_name(name), folder / name)
    for file in (file for e in entries("voice") if e.name == voice.stem for file in e.files):
        if _sha256(folder / file.name) != file.sha256:
            raise BadInput(source, f"{file.name} has the wrong checksum", _AGAIN)
    if importlib.util.find_spec("piper"):
        _try_loading("piper", folder / voice.name, source)
    return store.publish(folder, voice.stem)


def _unzip(archive: Path, into: Path) -> None:
    try:
        with zipfile.ZipFile(archive) as zipped:
            members = zipped.infolist()
            _check_size(archive, sum(member.file_size for member in members), len(members))
            for member in members:
                path = PurePosixPath(member.filename.replace("\\", "/"))
                if path.is_absolute() or ".." in path.parts:
                    raise BadInput(archive, "holds a path that leads out of its folder", _AGAIN)
                member.filename = member.filename.replace("\\", "/")  # as old Windows zips have it
            zipped.extractall(into, members)
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError) as error:
        raise BadInput(archive, f"is not a whole zip file ({error})", _AGAIN) from None
    except (RuntimeError, FileExistsError, NotADirectoryError, IsADirectoryError):
        remedy = "Unzip it yourself and install the folder."
        raise BadInput(archive, "is encrypted, or packed in an unusual way", remedy) from None
    except OSError as error:
        if error.errno not in (None, errno.EINVAL, errno.ENAMETOOLONG):
            raise  # the disk's fault, not the zip's
        raise BadInput(archive, f"is not a whole zip file ({error})", _AGAIN) from None


def _check_size(source: Path, size: int, files: int) -> None:
    if size > MAX_BYTES or files > MAX_FILES:
        cause = f"holds more than 1 GB or {MAX_FILES} files"
        raise BadInput(source, cause, "She needs a small model: see `voicemaster models`.")


def _find(folder: Path, pattern: str) -> list[Path]:
    """Matches in the folder, or in the one or two that a zip wraps it in."""
    found = (path for depth in range(3) for path in sorted(folder.glob("*/" * depth + pattern)))
    return [path for path in found if not path.name.startswith(".")]


def _speech_root(folder: Path, source: object) -> Path:
    found = _find(folder, "am/final.mdl")
    if not found:
        cause = "holds neither a Vosk model (am/final.mdl) nor a Piper voice (.onnx)"
        raise BadInput(source, cause, "`voicemaster models` lists those that work.")
    root = found[0].parent.parent
    for needed in _GRAMMAR:
        if not (root / needed).is_file():
            cause = f"has no {needed}, so it is incomplete, or a big model that takes no grammar"
            raise BadInput(source, cause, "She needs a small model: see `voicemaster models`.")
    return root


def _copy(root: Path, into: Path) -> Path:
    files = [path for path in root.rglob("*") if path.is_file()]
    _check_size(root, sum(file.stat().st_size for file in files), len(files))
    for file in files:
        if not os.access(file, os.R_OK):
            raise BadInput(file, "cannot be read", "Check its permissions.")
        (copy := into / file.relative_to(root)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    return into


def _language_of(root: Path, source: Path) -> str | None:
    words = {word for path in (root, source) for word in re.split(r"[-_. ]", path.name.lower())}
    return next((entry.language for entry in entries("speech") if entry.language in words), None)


def _try_loading(library: str, model: Path, source: Path) -> None:
    """In a process of its own, since a damaged model can abort the one that loads it."""
    code = f"import pathlib, sys; model = pathlib.Path(sys.argv[1]); {_LOADERS[library]}"
    command = [sys.executable, "-P", "-c", code, str(model)]
    try:
        tried = subprocess.run(command, capture_output=True, timeout=120, check=False)
    except subprocess.TimeoutExpired:
        raise BadInput(source, "took more than two minutes to load", _AGAIN) from None
    if b"cannot load library" in tried.stderr or b"No module named" in tried.stderr:
        remedy = "`voicemaster doctor` says what is missing."
        raise BadInput(source, f"cannot be tried, because {library} does not start", remedy)
    if tried.returncode:
        raise BadInput(source, f"is damaged: {library} cannot load it", _AGAIN)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
