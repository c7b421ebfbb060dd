"""The worker that renders sentences. Its argument is JSON that says with which engine."""

import json
import os
import queue
import shutil
import sys
import threading
from pathlib import Path

from voicemaster.audio.workers.wire import Message, pack, private_output, receive
from voicemaster.synthesis.engines import PiperEngine, SystemEngine, UnknownVoice


def main() -> None:
    output = private_output()
    choice = json.loads(sys.argv[1])
    scratch = Path(choice["scratch"])
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def reply(kind: Message, body: bytes) -> None:
        output.write(pack(kind, body))
        output.flush()

    def listen() -> None:
        """In a thread, so that even a hung engine leaves when the game does."""
        while message := receive(sys.stdin.buffer):
            requests.put(message[1])
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(0)

    try:
        engine = (
            PiperEngine(Path(choice["model"]))
            if choice["model"]
            else SystemEngine(choice["language"], choice["name"], choice["espeak"], scratch)
        )
        reply(Message.READY, json.dumps({"name": engine.name}).encode())
        # On Windows an import can deadlock while another thread waits on standard input, and
        # engines go on importing until their first sentence is done.
        if first := receive(sys.stdin.buffer):
            reply(Message.SOUND, engine.render(**json.loads(first[1])))
        threading.Thread(target=listen, daemon=True).start()
        while True:
            reply(Message.SOUND, engine.render(**json.loads(requests.get())))
    except UnknownVoice as error:
        reply(Message.READY, json.dumps({"unknown": str(error)}).encode())
    except Exception as error:
        reply(Message.FAILED, (str(error) or type(error).__name__).encode(errors="replace"))


if __name__ == "__main__":
    try:
        main()
    finally:
        os._exit(0)
