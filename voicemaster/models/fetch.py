"""Downloads one file from the first source that has it intact. The only use of the network."""

import hashlib
import ssl
from collections.abc import Sequence
from http.client import HTTPException
from multiprocessing import TimeoutError as NoAnswer
from multiprocessing.pool import ThreadPool
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import certifi
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from voicemaster.models.catalogue import File
from voicemaster.system import writing
from voicemaster.system.errors import BadInput

ANSWER_SECONDS = 4.0  # for a source to begin its answer, name look-up included
STALL_SECONDS = 15.0  # for the next bytes of a download under way


class _Refused(Exception):
    """Why one source will not do."""


def fetch(file: File, sources: Sequence[str], into: Path) -> Path:
    failures = []
    for source in sources:
        try:
            data = _retrieve(source + file.name, file)
        except (_Refused, NoAnswer, OSError, HTTPException) as error:
            failures.append(f"{urlsplit(source).hostname}: {_cause(error)}")
        else:
            writing.replace(into / file.name, data, private=False)
            return into / file.name
    remedy = (
        f"Check the connection and try again, or fetch {sources[0]}{file.name} elsewhere "
        "and give it to `voicemaster models install`."
    )
    raise BadInput(file.name, f"could not be downloaded ({'; '.join(failures)})", remedy)


def _retrieve(url: str, file: File) -> bytes:
    # The system's certificates serve behind a proxy, and certifi's where Python finds none.
    trusted = ssl.create_default_context()
    trusted.load_verify_locations(certifi.where())
    request = Request(url, headers={"User-Agent": "voicemaster"})
    with ThreadPool(1) as pool:  # no socket timeout bounds a name look-up
        options = {"timeout": STALL_SECONDS, "context": trusted}
        response = pool.apply_async(urlopen, (request,), options).get(ANSWER_SECONDS)
    data = bytearray()
    with response, _progress() as progress:
        bar = progress.add_task(file.name, total=file.size)
        while chunk := response.read(2**16):
            data += chunk
            if len(data) > file.size:
                raise _Refused("a file that is too long")
            progress.advance(bar, len(chunk))
    if len(data) < file.size:
        raise _Refused("a file that is too short")
    if hashlib.sha256(data).hexdigest() != file.sha256:
        raise _Refused("wrong checksum")
    return bytes(data)


def _progress() -> Progress:
    console = Console(stderr=True)
    columns = ("{task.description}", BarColumn(), DownloadColumn(), TimeRemainingColumn())
    return Progress(
        *columns,
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )


def _cause(error: Exception) -> str:
    match error:
        case NoAnswer():
            return "no answer"
        case HTTPError(code=code):
            return f"HTTP {code}"
        case URLError(reason=ssl.SSLCertVerificationError()):
            return "a certificate that is not trusted"
        case OSError() | HTTPException():
            return "the connection failed or broke off"
    return str(error)
