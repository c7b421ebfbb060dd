"""Downloads one file from the first source that has it intact. The only use of the network."""

import logging
import threading
import time
from collections.abc import Sequence
from multiprocessing.pool import ThreadPool
from pathlib import Path
from urllib.parse import urlsplit

import pooch
import requests
from tqdm import tqdm

from voicemaster.models.catalogue import File
from voicemaster.system.errors import BadInput

ANSWER_SECONDS = 4.0  # for a source to begin its answer, name look-up included
STALL_SECONDS = 15.0  # for the next bytes of a download under way


class _Refused(Exception):
    """Why one source will not do."""


class _Bar(tqdm):  # type: ignore[misc]
    """pooch has no limit on size, but tells its progress bar of every chunk."""

    def __init__(self, file: File) -> None:
        style = {"unit": "B", "unit_scale": True, "mininterval": 0.5, "leave": False}
        super().__init__(desc=file.name, total=file.size, **style)
        self._left = 2 * file.size + 2**16  # it counts a short chunk as a whole one

    def __bool__(self) -> bool:
        return True  # tqdm's is False when a source gives no length, and pooch then tells nothing

    def update(self, n: int = 1) -> None:
        self._left -= n
        if self._left < 0:
            raise _Refused("a file that is too long")
        super().update(n)

    def reset(self, total: int | None = None) -> None:
        self._left += self.n
        super().reset(total)


def fetch(file: File, sources: Sequence[str], into: Path) -> Path:
    pooch.get_logger().setLevel(logging.WARNING)
    failures = []
    for source in sources:
        try:
            return _retrieve(source + file.name, file, into)
        except (_Refused, requests.RequestException, ValueError) as error:
            failures.append(f"{urlsplit(source).hostname}: {_cause(error)}")
    remedy = (
        f"Check the connection and try again, or fetch {sources[0]}{file.name} elsewhere "
        "and give it to `voicemaster models install`."
    )
    raise BadInput(file.name, f"could not be downloaded ({'; '.join(failures)})", remedy)


def _retrieve(url: str, file: File, into: Path) -> Path:
    """In a thread, because no socket timeout bounds a name look-up."""
    answered, deadline = threading.Event(), time.monotonic() + ANSWER_SECONDS

    def on_answer(*_args: object, **_options: object) -> None:
        if not answered.is_set() and time.monotonic() > deadline:
            raise _Refused("no answer")
        answered.set()

    with _Bar(file) as bar, ThreadPool(1) as pool:
        timeout, hooks = (ANSWER_SECONDS, STALL_SECONDS), {"response": on_answer}
        downloader = pooch.HTTPDownloader(progressbar=bar, timeout=timeout, hooks=hooks)
        arguments = (url, f"sha256:{file.sha256}", file.name, into, None, downloader)
        job = pool.apply_async(pooch.retrieve, arguments, error_callback=lambda _: answered.set())
        if not answered.wait(ANSWER_SECONDS):
            raise _Refused("no answer")
        return Path(job.get())


def _cause(error: Exception) -> str:
    match error:
        case requests.HTTPError(response=response) if response is not None:
            return f"HTTP {response.status_code}"
        case requests.exceptions.SSLError():
            return "a certificate that is not trusted"
        case requests.RequestException():
            return "the connection failed or broke off"
        case ValueError():
            return "wrong checksum"
    return str(error)
