"""Which devices a setting may mean, and in what formats to try them."""

import re
from collections.abc import Iterable
from typing import Any

from voicemaster.audio.workers.sound_server import Port

Entry = dict[str, Any]  # as PortAudio lists a device, plus "port" for one of the sound server's


def choose(devices: list[Entry], side: str, name: str) -> list[Entry]:
    """The devices that a name may mean, an exact match first."""
    wanted = name.casefold()

    def exact(device: Entry) -> bool:
        port = device.get("port")
        names = (device["name"], port.id, port.description) if port else (device["name"],)
        return wanted in map(str.casefold, names)

    def meant(device: Entry) -> bool:
        # "Jabra" is also part of "Monitor of Jabra".
        real = "port" not in device or device["port"].real
        asked_for = real or exact(device) or not wanted or "monitor" in wanted
        return asked_for and wanted in device["name"].casefold()

    usable = (device for device in devices if device[f"max_{side}_channels"] > 0)
    return sorted(filter(meant, usable), key=lambda device: not exact(device))


def behind(gateway: Entry, ports: Iterable[Port], side: str) -> list[Entry]:
    """The server's devices, all reached through PortAudio's "pulse"."""
    sides = {"max_input_channels": 0, "max_output_channels": 0, f"max_{side}_channels": 2}
    return [gateway | sides | {"name": port.name, "port": port} for port in ports]


def speakers_of(microphone: Entry, devices: list[Entry]) -> list[Entry]:
    """Those that are part of the same piece of hardware."""

    def hardware(device: Entry) -> str:
        if port := device.get("port"):
            return str(port.hardware or port.id)
        card = re.search(r"\(hw:\d+,", device["name"])
        return card[0] if card else str(device["name"])

    found = [d for d in choose(devices, "output", "") if hardware(d) == hardware(microphone)]
    return sorted(found, key=lambda device: device["index"] != microphone["index"])


def formats(device: Entry, side: str, best_rate: int) -> list[tuple[int, int]]:
    """Rates and channel counts to try. Many USB devices take only their own."""
    most = device[f"max_{side}_channels"]
    rates = (best_rate, int(device["default_samplerate"]), 48_000, 44_100)
    return list(dict.fromkeys((r, c) for r in rates for c in (1, min(2, most), most)))
