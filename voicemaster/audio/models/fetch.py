"""Downloads one file from the first source that has it intact. The only use of the network."""

import logging
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

import pooch
import requests
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn

from voicemaster.audio.models.catalogue import File
from voicemaster.errors import BadInput

ANSWER_SECONDS = 4.0  # for a source to begin its answer, name look-up included
STALL_SECONDS = 15.0  # for the next bytes of a download under way
_CHUNK = 1 << 16


class _Refused(Exception):
    """Why one source will not do."""


class _Transfer(threading.Thread):
    """One download, in a thread because no socket timeout bounds a name look-up.

    It is also the progress bar that pooch reports to.
    """

    def __init__(self, url: str, file: File, into: Path) -> None:
        super().__init__(name="download", daemon=True)
        self._url, self._file, self._into = url, file, into
        self.answered = self.abandoned = False
        self.total = self.received = 0
        self.error: Exception | None = None

    def run(self) -> None:
        downloader = pooch.HTTPDownloader(
            progressbar=self,
            chunk_size=_CHUNK,
            timeout=(ANSWER_SECONDS, STALL_SECONDS),
            hooks={"response": self._on_response},
        )
        try:
            known = f"sha256:{self._file.sha256}"
            pooch.retrieve(self._url, known, self._file.name, self._into, downloader=downloader)
        except Exception as error:
            self.error = error

    def _on_response(self, *_args: object, **_options: object) -> None:
        if self.abandoned:
            raise _Refused("too late")
        self.answered = True

    def update(self, count: int) -> None:
        self.received += count
        # pooch counts a short chunk as a whole one, so the file itself is measured.
        if self.received > self._file.size + _CHUNK:
            written = max((path.stat().st_size for path in self._into.glob("tmp*")), default=0)
            if written > self._file.size:
                raise _Refused("a file that is too long")

    def reset(self) -> None:
        self.received = 0

    def close(self) -> None:
        pass


def fetch(file: File, sources: Sequence[str], into: Path) -> Path:
    pooch.get_logger().setLevel(logging.WARNING)
    failures = []
    for source in sources:
        try:
            _follow(_Transfer(source + file.name, file, into), file)
            return into / file.name
        except _Refused as why:
            failures.append(f"{urlsplit(source).hostname}: {why}")
    remedy = (
        f"Check the connection and try again, or fetch {sources[0]}{file.name} elsewhere "
        "and give it to `voicemaster models install`."
    )
    raise BadInput(file.name, f"could not be downloaded ({'; '.join(failures)})", remedy)


def _follow(transfer: _Transfer, file: File) -> None:
    columns = TextColumn(file.name), BarColumn(), DownloadColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress:
        bar = progress.add_task("", total=file.size, visible=False)
        deadline = time.monotonic() + ANSWER_SECONDS
        transfer.start()
        while transfer.is_alive():
            transfer.join(0.1)
            if not transfer.answered and time.monotonic() > deadline:
                transfer.abandoned = True
                raise _Refused("no answer")
            done = min(transfer.received, file.size)
            progress.update(bar, completed=done, visible=done > 0)
    match transfer.error:
        case None:
            return
        case requests.HTTPError(response=response) if response is not None:
            raise _Refused(f"HTTP {response.status_code}")
        case requests.exceptions.SSLError():
            raise _Refused("a certificate that is not trusted")
        case requests.RequestException():
            raise _Refused("the download broke off" if transfer.answered else "no answer")
        case ValueError():
            raise _Refused("wrong checksum")
        case error:
            raise error
