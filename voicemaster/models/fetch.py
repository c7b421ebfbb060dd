"""Downloads one file from the first source that has it intact. The only use of the network."""

import hashlib
from collections.abc import Sequence
from multiprocessing import TimeoutError as NoAnswer
from multiprocessing.pool import ThreadPool
from pathlib import Path
from urllib.parse import urlsplit

import requests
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
        except (_Refused, NoAnswer, requests.RequestException) as error:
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
    with ThreadPool(1) as pool:  # no socket timeout bounds a name look-up
        options = {"stream": True, "timeout": (ANSWER_SECONDS, STALL_SECONDS)}
        response = pool.apply_async(requests.get, (url,), options).get(ANSWER_SECONDS)
    data = bytearray()
    with response, _progress() as progress:
        response.raise_for_status()
        bar = progress.add_task(file.name, total=file.size)
        for chunk in response.iter_content(2**16):
            data += chunk
            if len(data) > file.size:
                raise _Refused("a file that is too long")
            progress.advance(bar, len(chunk))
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
        case requests.HTTPError(response=response) if response is not None:
            return f"HTTP {response.status_code}"
        case requests.exceptions.SSLError():
            return "a certificate that is not trusted"
        case requests.RequestException():
            return "the connection failed or broke off"
    return str(error)
