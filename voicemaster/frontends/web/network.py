"""This machine's addresses, in the order in which a phone is likely to reach them.

They are worked out from the interfaces and the routing table: nothing is sent.
"""

import contextlib
import socket
import struct
import sys
from ipaddress import IPv4Address, IPv4Interface
from pathlib import Path
from typing import NamedTuple

_SIOCGIFFLAGS, _POINTOPOINT, _RUNNING = 0x8913, 0x10, 0x40


class Interface(NamedTuple):
    address: IPv4Interface
    name: str


def own_numbers() -> list[str]:
    """Its IPv4 addresses but for loopback, the best first."""
    import ifaddr

    found = []
    with contextlib.suppress(OSError):
        found = [
            Interface(IPv4Interface((ip.ip, ip.network_prefix)), adapter.name.partition(":")[0])
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
            if ip.is_IPv4 and not IPv4Address(ip.ip).is_loopback
        ]
    return [str(one.address.ip) for one in sorted(found, key=_distance)]


def _distance(one: Interface) -> tuple[float, ...]:
    """A phone is on the network that has the router, unless that is a VPN's tunnel."""
    flags, address = _flags(one.name), one.address
    tunnel = bool(flags & _POINTOPOINT) or address.network.num_addresses == 1
    down = not flags & _RUNNING
    return down, address.is_link_local, tunnel, _default_metric(one), not address.is_private


def _default_metric(one: Interface) -> float:
    """That of the default route from this address. Infinite if there is none."""
    if sys.platform != "linux":
        return 0 if _routed_source() == one.address.ip else float("inf")
    metrics = [float("inf")]
    with contextlib.suppress(OSError):
        for row in Path("/proc/net/route").read_text(errors="replace").splitlines()[1:]:
            name, _, gateway, _, _, _, metric, mask, *_ = row.split()
            router = IPv4Address(struct.pack("=I", int(gateway, 16)))
            by_it = router.is_unspecified or router in one.address.network
            if name == one.name and int(mask, 16) == 0 and by_it:
                metrics.append(int(metric))
    return min(metrics)


def _routed_source() -> IPv4Address | None:
    """Connecting a UDP socket only consults the routes. No host has this address (RFC 5737)."""
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return IPv4Address(probe.getsockname()[0])
    return None


def _flags(name: str) -> int:
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as handle:
            reply = fcntl.ioctl(handle, _SIOCGIFFLAGS, struct.pack("40s", name.encode()))
            return int(struct.unpack_from("H", reply, 16)[0])
    return _RUNNING
