import json
import subprocess
import sys
import time

from tests.support.sound_server import SoundServer
from tests.support.speech import spoken
from tests.support.spoken_game import write_config
from voicemaster.audio.samples import RATE, level


def wait_until_she_stops(room):
    start, deadline = len(room), time.monotonic() + 30
    while level(room.since(start)) < -45 or level(room.since(len(room) - RATE * 6 // 10)) > -50:
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_the_sound_check_measures_the_room_and_ends_when_nobody_answers(model_dir, tmp_path):
    with SoundServer(looped=True) as server:
        server.start().add_noise(-60)
        room = server.record("room")
        command = [sys.executable, "-m", "voicemaster", "doctor", "--json", "--model", model_dir]
        command += ["--config", write_config(tmp_path), "--state-dir", tmp_path / "state"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, env=server.env, stdin=subprocess.DEVNULL, **pipes) as doctor:
            # Two of her three requests are answered, and then the table walks off.
            for answer in ("I capture it", "secret files"):
                assert any(answer in line for line in doctor.stderr)
                wait_until_she_stops(room)
                server.speak(spoken(answer))
            report = json.loads(doctor.communicate(timeout=90)[0])

    assert doctor.returncode == 0 and report["ok"], report
    figures = report["sound_check"]
    meanings = [answer["meaning"] for answer in figures["answers"]]
    assert meanings in (
        ["capture", "card:files", None],
        ["capture", None, None],
        [None, "card:files", None],
    )
    assert -66 < figures["noise"] < -54
    assert figures["level"] > figures["noise"] + 20
    assert figures["echo"] > -35 and 0 < figures["echo_delay_ms"] < 1000
