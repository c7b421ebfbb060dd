"""Where phones find the page. It is worked out from the interfaces: nothing is sent."""

import contextlib
import ipaddress
import socket
import sys
from pathlib import Path
from typing import NamedTuple, TextIO

from voicemaster.settings.config import Config
from voicemaster.system import writing
from voicemaster.system.errors import printable

EVERY_NETWORK = ("", "0.0.0.0", "::")
LOOPBACK = "127.0.0.1"
# Containers, virtual machines and tunnels: no phone is on these.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "lxc", "tun", "tap", "utun", "wg")
AVAHI = Path("/run/avahi-daemon/socket")
LAST_SERVED = "web-address"


class Listening(NamedTuple):
    host: str
    port: int

    def url(self, secret: str) -> str:
        """The address that works now."""
        return _url(own_number() if self.host in EVERY_NETWORK else self.host, self.port, secret)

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
    """This machine's IPv4 address on the network that phones most likely share."""
    import ifaddr

    def rank(found: tuple[str, ipaddress.IPv4Address]) -> tuple[bool, ...]:
        interface, number = found
        virtual = interface.startswith(VIRTUAL) or "virtual" in interface
        return number.is_link_local, virtual, not number.is_private, number.packed[0] != 192

    found = []
    with contextlib.suppress(OSError):
        found = [
            (adapter.nice_name.lower(), number)
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
            if ip.is_IPv4 and not (number := ipaddress.IPv4Address(ip.ip)).is_loopback
        ]
    return str(min(found, key=rank)[1]) if found else LOOPBACK


def own_name() -> str | None:
    """NAME.local, if this machine answers to it: macOS and Windows do, and Linux with Avahi."""
    name = socket.gethostname().partition(".")[0].lower()
    announced = sys.platform in ("darwin", "win32") or AVAHI.exists()
    return f"{name}.local" if announced and name not in ("", "localhost") else None


def print_address(url: str, out: TextIO) -> None:
    """On a terminal, with its QR code."""
    if out.isatty():
        import segno

        code = segno.make_qr(url, error="l")
        rows = [[bool(dark) for dark in row] for row in code.matrix_iter(border=3)]
        rows.append(rows[0])
        # Black on white whatever the terminal's theme: some cameras refuse an inverted code.
        for upper, lower in zip(rows[::2], rows[1::2], strict=True):
            blocks = "".join(" ▀▄█"[a + 2 * b] for a, b in zip(upper, lower, strict=True))
            print(f"\x1b[38;5;16;48;5;231m{blocks}\x1b[0m", file=out)
    print(f"Phone page: {printable(url)}", file=out, flush=True)


def _url(host: str, port: int, secret: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{secret}/"


def _number(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
