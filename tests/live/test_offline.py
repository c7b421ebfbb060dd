"""A game by voice, with Piper and the phone page, on a machine that has no network.

She runs in namespaces of her own, under strace, which sees the calls of native code too.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from ipaddress import ip_address
from pathlib import Path

import onnx
import pytest

from tests.conftest import ROOT
from tests.support.namespace import ALONE, needs_namespaces
from tests.support.sound_server import SoundServer
from tests.support.spoken_game import SpokenGame

FIRST_UPLOAD = 12  # seconds; ONNX Runtime's telemetry calls home 9 s after it loads
# A voice that hums, which spares a download. Piper and ONNX Runtime are the real ones.
HUM = """
<ir_version: 8, opset_import: ["": 17]>
hum (int64[1, N] input, int64[1] input_lengths, float[3] scales) => (float[M] output)
<float start = {0}, float end = {400}, float step = {0.2}> {
    phase = Range(start, end, step)
    output = Sin(phase)
}
"""


@pytest.fixture
def offline(tmp_path, speaker_dir, whisper_dir):
    """What to put before a command. Its calls go to tmp_path/calls."""
    needs_namespaces()
    (voice := tmp_path / "models" / "en_US-hum-low").mkdir(parents=True)
    onnx.save(onnx.parser.parse_model(HUM), voice / "en_US-hum-low.onnx")
    about = {"num_symbols": 3, "num_speakers": 1, "phoneme_id_map": {"_": [0], "^": [1], "$": [2]}}
    about |= {"audio": {"sample_rate": 22050}, "espeak": {"voice": "en-us"}}
    (voice / "en_US-hum-low.onnx.json").write_text(json.dumps(about))
    shutil.copy(ROOT / "models" / "catalogue.toml", voice.parent)
    for model in (speaker_dir, whisper_dir):
        shutil.copytree(model, voice.parent / model.name)
    # An empty /run hides the daemons that would look a name up on her behalf.
    stage = (
        "mount -t tmpfs tmpfs /run && ip link set lo up && ip address add 192.0.2.1/32 dev lo && "
        f'mount --bind {shlex.join(map(str, (voice.parent, ROOT / "models")))} && exec "$@"'
    )
    strace = ["strace", "-f", "--seccomp-bpf", "-qq", "-o", tmp_path / "calls"]
    return [*ALONE, "sh", "-c", stage, "sh", *strace, "-e", "trace=connect,sendto,sendmsg,sendmmsg"]


def outside(calls):
    """A name server on loopback counts too: it would pass the question on."""
    found = re.findall(r'_port=htons\((\d+)\)[^"]*"([^"]+)"', calls.read_text(errors="replace"))
    return {
        (host, port) for port, host in found if port == "53" or not ip_address(host).is_loopback
    }


def test_the_watch_sees_a_call_from_a_childs_native_code(offline, tmp_path):
    call = "import socket; socket.socket().connect_ex(('192.0.2.1', 443))"  # the namespace's own
    subprocess.run([*offline, "sh", "-c", '"$@"; true', "sh", sys.executable, "-c", call])
    assert outside(tmp_path / "calls") == {("192.0.2.1", "443")}


def test_she_tries_no_address_but_loopback(offline, model_dir, tmp_path):
    home, cache = tmp_path / "home", Path(os.environ["XDG_CACHE_HOME"])
    with SoundServer(looped=False) as server:
        # ONNX Runtime also keeps quiet where it sees that it is being tested.
        kept = ("PATH", "PULSE_", "XDG_", "LANG", "OMP_", "OPENBLAS_")
        server.env = {key: value for key, value in server.env.items() if key.startswith(kept)}
        server.env["HOME"] = str(home)
        server.start().add_noise(-60)
        piper = {"voice.engine": "piper"}
        with SpokenGame(
            server, model_dir, tmp_path, "--web", settings=piper, under=offline
        ) as game:
            game.wait_until_listening()
            loaded = time.monotonic()
            game.say("I capture it", "capture")
            time.sleep(max(0, loaded + FIRST_UPLOAD - time.monotonic()))
            game.type("quit")
            assert game.process.wait(60) == 0
            assert "Phone page" in game.screen and "borrowing" not in game.screen
    assert "sun_path" in (tmp_path / "calls").read_text(errors="replace")  # the sound server
    assert outside(tmp_path / "calls") == set()
    # No library has left a device id. GLib, where there is a desktop, makes a folder for dconf.
    assert {one.name for one in cache.iterdir()} - {"dconf"} == {"voicemaster"}
