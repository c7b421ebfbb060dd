"""Where the page listens, and where phones find it."""

import contextlib
import errno
import ipaddress
import socket
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TextIO

from voicemaster.frontends.web.network import own_numbers
from voicemaster.settings.config import Config
from voicemaster.system import writing
from voicemaster.system.errors import BadInput, printable
from voicemaster.system.streams import can_show

EVERY_NETWORK = ("", "0.0.0.0", "::")
LOOPBACK = "127.0.0.1"
AVAHI = Path("/run/avahi-daemon/socket")
LAST_SERVED = "web-address"


class Listening(NamedTuple):
    host: str
    port: int

    def url(self, secret: str) -> str:
        """The address that works now."""
        return _url(own_number() if self.host in EVERY_NETWORK else self.host, self.port, secret)

    def other_urls(self, secret: str) -> list[str]:
        """Those on its other networks, in case the phones are on one of them."""
        numbers = own_numbers()[1:] if self.host in EVERY_NETWORK else []
        return [_url(number, self.port, secret) for number in numbers]

    def urls(self, secret: str) -> dict[str, str]:
        """For paper. A name outlives the router's lease, but not every phone can look it up."""
        if self.host not in EVERY_NETWORK:
            return {"by_number" if _number(self.host) else "by_name": self.url(secret)}
        urls = {"by_name": _url(name, self.port, secret)} if (name := own_name()) else {}
        if not urls or own_number() != LOOPBACK:
            urls["by_number"] = self.url(secret)
        return urls

    @property
    def reachable(self) -> bool:
        """From a phone, that is."""
        host = own_number() if self.host in EVERY_NETWORK else self.host
        number = _number(host)
        return not number.is_loopback if number else host != "localhost"

    def remember(self, folder: Path) -> None:
        """The kit cannot see the flags that the game was started with."""
        if last_served(folder) != self:
            with contextlib.suppress(OSError):
                writing.replace(folder / LAST_SERVED, f"{self.host} {self.port}\n".encode())


def last_served(folder: Path) -> Listening | None:
    with contextlib.suppress(OSError, ValueError), (folder / LAST_SERVED).open("rb") as file:
        host, _, port = file.read(300).decode().rpartition(" ")
        if 0 < int(port) < 2**16 and host.isprintable():
            return Listening(host, int(port))
    return None


def expected(config: Config) -> Listening | None:
    """Where this box serves its page, if it has one."""
    if config.web.enabled and config.web.port:
        return Listening(config.web.host, config.web.port)
    return last_served(config.state_path)


def own_number() -> str:
    return next(iter(own_numbers()), LOOPBACK)


def own_name() -> str | None:
    """NAME.local, if this machine answers to it: macOS and Windows do, and Linux with Avahi."""
    name = socket.gethostname().partition(".")[0].lower()
    announced = sys.platform in ("darwin", "win32") or AVAHI.exists()
    return f"{name}.local" if announced and name not in ("", "localhost") else None


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            cause, remedy = "is already in use", "Free it, or choose another with --port."
        elif code == errno.EACCES:
            cause, remedy = "is not allowed", "Choose one above 1023 with --port."
        else:
            cause = f"cannot be opened on {host!r:.60}"
            remedy = "Wait for the network, or give --host one of this machine's addresses."
        raise BadInput(f"port {port}", cause, remedy) from None


def print_address(url: str, out: TextIO, others: Iterable[str] = ()) -> None:
    """On a terminal, with its QR code. The best address comes last, where it stays in view."""
    for other in others:
        print(f"On another network: {printable(other)}", file=out)
    if out.isatty():
        print(*_qr_code(url, blocks=can_show("▀▄█", out)), sep="\n", file=out)
    print(f"Phone page: {printable(url)}", file=out, flush=True)


def _qr_code(url: str, blocks: bool) -> Iterator[str]:
    """Black on white whatever the terminal's theme: some cameras refuse an inverted code."""
    import segno

    code = segno.make_qr(url, error="l")
    rows = [[bool(dark) for dark in row] for row in code.matrix_iter(border=3)]
    if not blocks:  # twice the size, in coloured spaces
        for row in rows:
            yield "".join(f"\x1b[48;5;{16 if dark else 231}m  " for dark in row) + "\x1b[0m"
        return
    rows.append(rows[0])
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        halves = "".join(" ▀▄█"[a + 2 * b] for a, b in zip(upper, lower, strict=True))
        yield f"\x1b[38;5;16;48;5;231m{halves}\x1b[0m"


def _url(host: str, port: int, secret: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{secret}/"


def _number(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
