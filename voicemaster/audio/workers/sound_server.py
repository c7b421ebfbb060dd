"""PulseAudio or PipeWire: the devices that it hides from PortAudio, and which she is really on."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

VARIABLES = {"microphone": "PULSE_SOURCE", "speaker": "PULSE_SINK"}
_DUMMY = "auto_null"  # the sink that a server makes up when it has no other
_RECHECK_SECONDS = 2.0  # for an event that came while the last one was being looked into


@dataclass(frozen=True)
class Port:
    """A source or a sink."""

    id: str
    description: str
    hardware: str  # the same for both sides of one device
    real: bool  # neither a speaker's monitor nor the dummy

    @property
    def name(self) -> str:
        return f"{self.description} [{self.id}]"


class SoundServer:
    """For one thread at a time."""

    def __init__(self) -> None:
        import pulsectl

        self._pulse = pulsectl.Pulse("voicemaster", connect=False)
        self._pulse.connect(timeout=2)
        self._stop = pulsectl.PulseLoopStop

    def ports(self, role: str) -> list[Port]:
        return sorted(self._ports(role).values(), key=lambda port: not port.real)

    def in_use(self, role: str) -> Port | None:
        """Where this process's stream is now. None if it does not pass through the server."""
        if role == "microphone":
            streams = [(stream, stream.source) for stream in self._pulse.source_output_list()]
        else:
            streams = [(stream, stream.sink) for stream in self._pulse.sink_input_list()]
        for stream, index in streams:
            if stream.proplist.get("application.process.id") == str(os.getpid()):
                return self._ports(role).get(index)
        return None

    def wait_until(self, condition: Callable[[], bool]) -> None:
        def wake(_event: object) -> NoReturn:
            raise self._stop

        self._pulse.event_mask_set("source_output", "sink_input")
        self._pulse.event_callback_set(wake)
        while not condition():
            self._pulse.event_listen(timeout=_RECHECK_SECONDS)

    def _ports(self, role: str) -> dict[int, Port]:
        found = self._pulse.source_list() if role == "microphone" else self._pulse.sink_list()
        return {info.index: _port(info) for info in found}


def connect() -> SoundServer | None:
    try:
        return SoundServer()
    except Exception:  # no pulsectl, no libpulse or no server: PortAudio's list is then all
        return None


def _port(info: Any) -> Port:
    monitor = info.name.endswith(".monitor") or info.proplist.get("device.class") == "monitor"
    hardware = info.proplist.get("device.bus_path", "")
    return Port(info.name, info.description, hardware, not monitor and info.name != _DUMMY)
