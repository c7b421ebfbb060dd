"""The worker that holds the microphone and the speaker, and exits as soon as either stops.

Its argument is JSON: "rate", and under "names" part of a name for each role that is wanted.
Each start lists the devices afresh, which PortAudio does only once in a process.

They are two streams even on one device. Through a sound server, a duplex stream lets its two
sides slip apart for good after an underrun, and no echo canceller can follow that.
"""

import contextlib
import json
import os
import sys
import threading
import time
from collections import deque
from typing import IO, Any

from voicemaster.audio.workers import sound_server
from voicemaster.audio.workers.device_choice import Entry, behind, choose, formats, speakers_of
from voicemaster.audio.workers.playlist import Playlist
from voicemaster.audio.workers.wire import Message, pack, private_output, receive

BLOCK = 0.02  # seconds, as are these
LATENCY = {"output": 0.08, "input": 0.06}  # less wakes the processor more; more delays her reply
FIRST_BLOCK = 3.0  # an idle sound server can take two seconds to begin
STALL = 1.0
DOZE = 0.5  # between reports while she sleeps: waking the game costs more than the listening
_BACKLOG = 1000  # messages kept for a game that has stopped reading: about ten seconds
_ROLES = {"microphone": ("input", 16_000), "speaker": ("output", 22_050)}  # in order of opening


class Streams:
    def __init__(
        self, sounddevice: Any, output: IO[bytes], names: dict[str, str], rate: int
    ) -> None:
        self._sd, self._output, self._names, self._rate = sounddevice, output, names, rate
        self._given = {
            role: os.environ.get(name, "") for role, name in sound_server.VARIABLES.items()
        }
        self._devices: list[Entry] = list(sounddevice.query_devices())
        self._chosen: dict[str, Entry] = {}
        gateway = next((device for device in self._devices if device["name"] == "pulse"), None)
        self._server = sound_server.connect() if gateway else None
        if self._server and gateway:
            # They go first, since opening the same hardware directly takes it from the server.
            for role, (side, _) in _ROLES.items():
                self._devices[:0] = behind(gateway, self._server.ports(role), side)
        self._playlist = Playlist()
        self._outbox: deque[tuple[Message, bytes]] = deque(maxlen=_BACKLOG)
        self._posted = threading.Event()
        self._dozing = False
        self._streams: dict[str, Any] = {}
        self._last_block: dict[str, float] = {}
        self._fade_bytes = 0

    def open(self) -> dict[str, Any]:
        report: dict[str, Any] = {
            f"{role}s": [device["name"] for device in choose(self._devices, side, "")]
            for role, (side, _) in _ROLES.items()
        }
        for role in (role for role in _ROLES if role in self._names):
            report[role] = self._open_one(role)
        deadline = time.monotonic() + FIRST_BLOCK
        while self._streams.keys() - self._last_block.keys() and time.monotonic() < deadline:
            time.sleep(BLOCK)
        for role in list(self._streams):
            flows = role in self._last_block
            if problem := self._astray(role) if flows else "opens, but no sound flows":
                self._streams.pop(role).close()
                report[role] = {"problem": problem}
            elif self._server and (port := self._server.in_use(role)):
                report[role]["name"] = port.name
        self._outbox.clear()
        return report

    def _candidates(self, role: str) -> list[Entry]:
        side, found = _ROLES[role][0], []
        if name := self._names[role]:
            return choose(self._devices, side, name)
        # Elsewhere, the default speaker is one that the user chose. Bare ALSA's is the first card.
        pairs = sys.platform == "linux" or self._names.get("microphone")
        if role == "speaker" and pairs and not self._given[role] and "microphone" in self._streams:
            found = speakers_of(self._chosen["microphone"], self._devices)
        with contextlib.suppress(self._sd.PortAudioError, ValueError):
            found.append(self._sd.query_devices(kind=side))
        return found

    def _open_one(self, role: str) -> dict[str, Any]:
        problem = "was not found"
        waiting = self._candidates(role)
        spares = [d for d in choose(self._devices, _ROLES[role][0], "") if "port" in d]
        spares = [device for device in spares if device["port"].real and not self._given[role]]
        while waiting:
            device = waiting.pop(0)
            try:
                shape = self._start(role, device)
            except self._sd.PortAudioError as error:
                problem = f"cannot be opened ({error.args[0]})"
                continue
            if not (problem := self._astray(role)):
                return {"name": device["name"], **shape}
            self._streams.pop(role).close()
            self._last_block.pop(role, None)
            if "port" not in device:  # the server's default may stay on a monitor for good
                waiting, spares = waiting + spares, []
        return {"problem": problem}

    def _start(self, role: str, device: Entry) -> dict[str, Any]:
        side, best_rate = _ROLES[role]
        stream_type, callback = {
            "input": (self._sd.RawInputStream, self._on_input),
            "output": (self._sd.RawOutputStream, self._on_output),
        }[side]
        os.environ.pop(sound_server.VARIABLES[role], None)
        if port := device["port"].id if "port" in device else self._given[role]:
            os.environ[sound_server.VARIABLES[role]] = port
        for rate, channels in formats(device, side, self._rate or best_rate):
            stream = None
            try:
                stream = stream_type(
                    device=device["index"],
                    samplerate=rate,
                    channels=channels,
                    dtype="int16",
                    blocksize=round(rate * BLOCK),
                    latency=LATENCY[side],
                    callback=callback,
                )
                stream.start()
            except self._sd.PortAudioError as error:
                refusal = error
                if stream is not None:
                    stream.close()
                continue
            self._streams[role], self._chosen[role] = stream, device
            if role == "speaker":
                self._fade_bytes = rate // 100 * channels * 2
            return {"rate": rate, "channels": channels, "latency": stream.latency}
        raise refusal

    def _astray(self, role: str) -> str:
        """Why the device that the sound server has put her on will not do, if it will not."""
        port = self._server.in_use(role) if self._server else None
        if port is None:
            return ""
        if wanted := self._chosen[role].get("port"):
            fine = port.id == wanted.id
        else:
            fine = port.real or self._given[role] in (port.id, "@DEFAULT_MONITOR@")
        return "" if fine else f"is gone: the sound server offers {port.description!r} in its place"

    def watch(self) -> None:
        """A server hides an unplugging: it moves the stream, and the sound goes on flowing."""
        if self._server:
            try:
                self._server.wait_until(lambda: any(map(self._astray, self._streams)))
            finally:
                os._exit(0)

    def _on_input(self, samples: Any, *_: object) -> None:
        self._last_block["microphone"] = time.monotonic()
        self._outbox.append((Message.HEARD, bytes(samples)))
        if not self._dozing:
            self._posted.set()

    def _on_output(self, room: Any, *_: object) -> None:
        self._last_block["speaker"] = time.monotonic()
        block, marks = self._playlist.take(len(room))
        room[:] = block
        self._outbox.append((Message.PLAYED, block))
        self._outbox.extend((Message.MARK, label) for label in marks)
        if marks:
            self._posted.set()

    def obey(self, orders: IO[bytes]) -> None:
        while message := receive(orders):
            match message:
                case Message.PLAY, samples:
                    self._playlist.add(samples)
                case Message.CUE, samples:
                    self._playlist.cue(samples)
                case Message.MARK, label:
                    self._playlist.mark(label)
                case Message.HUSH, _:
                    self._playlist.hush(self._fade_bytes)
                case Message.DOZE, flag:
                    self._dozing = bool(flag[0])
        os._exit(0)

    def report(self) -> None:
        """Pass on what flows, until a device stops. Unplugging one raises nothing."""
        while self._streams:
            if time.monotonic() - min(self._last_block[role] for role in self._streams) > STALL:
                return
            self._posted.wait(DOZE)
            self._posted.clear()
            messages = [self._outbox.popleft() for _ in range(len(self._outbox))]
            if self._dozing:
                messages = _merged(messages)
            self._output.write(b"".join(pack(*message) for message in messages))
            self._output.flush()


def _merged(messages: list[tuple[Message, bytes]]) -> list[tuple[Message, bytes]]:
    """One long block each way costs the game far less than ten short ones."""
    sounds = [
        (wanted, b"".join(body for kind, body in messages if kind is wanted))
        for wanted in (Message.PLAYED, Message.HEARD)
    ]
    marks = [message for message in messages if message[0] is Message.MARK]
    return [sound for sound in sounds if sound[1]] + marks


def main() -> None:
    output = private_output()
    try:
        import sounddevice
    except Exception as error:  # OSError without PortAudio, its own error without a host API
        output.write(pack(Message.FAILED, str(error).encode()))
        output.flush()
        return
    streams = Streams(sounddevice, output, **json.loads(sys.argv[1]))
    threading.Thread(target=streams.obey, args=(sys.stdin.buffer,), daemon=True).start()
    output.write(pack(Message.READY, json.dumps(streams.open()).encode()))
    output.flush()
    threading.Thread(target=streams.watch, daemon=True).start()
    streams.report()


if __name__ == "__main__":
    try:
        main()
    finally:
        os._exit(0)  # closing a stream whose device has gone can hang
