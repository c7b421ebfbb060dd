"""Models come from a server of the test's own: nothing here reaches for the real sources."""

import hashlib
import http.server
import io
import json
import pickle
import socket
import threading
import zipfile

import numpy as np
import pytest
import safetensors.numpy
from typer.testing import CliRunner

from voicemaster.cli.models import app
from voicemaster.models import (
    arrays,
    catalogue,
    checkpoint,
    fetch,
    install,
    rescoring_model,
    speaker_model,
    speech_model,
    store,
)
from voicemaster.settings.config import languages
from voicemaster.system import paths
from voicemaster.system.errors import BadInput

PARTS = ("am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst")
VOICE = {
    "en_US-test-low.onnx": b"weights",
    "en_US-test-low.onnx.json": json.dumps({"espeak": {"voice": "en-us"}}).encode(),
}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


ZIP = zipped({f"small-en/{part}": part * 20 for part in PARTS})
# PyTorch's old format: five pickles, then each storage. This holds one 2 by 2 tensor at offset 1.
CHECKPOINT = (
    b"I0\n.I0\n.I0\n.(Vmodel_state\n(Vweight\nctorch._utils\n_rebuild_tensor_v2\n"
    b"((Vstorage\nctorch\nFloatStorage\nVkey\ntQI1\n(I2\nI2\nt(I2\nI1\nttRdd.(Vkey\nl."
    + (5).to_bytes(8, "little")
    + np.arange(5, dtype="<f4").tobytes()
)
WHEEL = {"encoder.whl": zipped({"resemblyzer/pretrained.pt": CHECKPOINT})}
EMBEDDING = np.random.default_rng(0).standard_normal((51_000, 2), np.float32)
WHISPER = {
    "model.safetensors": safetensors.numpy.save({"model.decoder.embed_tokens.weight": EMBEDDING}),
    "vocab.json": json.dumps({"Ġpass": 9, "Pass": 1, ".": 2, "'s": 3, "42": 4}).encode(),
}


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """On a busy machine, even our own server may take seconds to answer."""
    monkeypatch.setattr(fetch, "ANSWER_SECONDS", 60)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "models_dir", lambda: tmp_path / "models")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    return tmp_path / "models"


@pytest.fixture
def server():
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            served.requests.append(self.path)
            _, manner, name = self.path.split("/")
            body = (VOICE | WHEEL | WHISPER).get(name, ZIP)
            self.send_response(404 if manner == "gone" else 200)
            body = {"altered": body[:-1] + b"!", "endless": body * 2000}.get(manner, body)
            if manner not in ("endless", "mirror"):
                self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[:40] if manner == "cut" else body)

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as served:
        served.requests = []
        served.url = lambda manner: f"http://127.0.0.1:{served.server_port}/{manner}/"
        threading.Thread(target=served.serve_forever, args=(0.01,), daemon=True).start()
        yield served
        served.shutdown()


@pytest.fixture
def offer(tmp_path, monkeypatch):
    def write(*sources):
        text = ""
        for name, kind, files in (
            ("small-en", "speech", {"small-en.zip": ZIP}),
            ("en_US-test-low", "voice", VOICE),
            ("encoder", "speaker", WHEEL),
            ("whisper", "rescoring", WHISPER),
        ):
            text += f'[[model]]\nname="{name}"\nkind="{kind}"\nlanguage="en"\nlicence="MIT"\n'
            text += f"sources={json.dumps(sources)}\n"
            for file, data in files.items():
                digest = hashlib.sha256(data).hexdigest()
                text += f'[[model.files]]\nname="{file}"\nsize={len(data)}\nsha256="{digest}"\n'
        (tmp_path / "catalogue.toml").write_text(text)
        monkeypatch.setattr(catalogue, "catalogue_file", lambda: tmp_path / "catalogue.toml")

    return write


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder): path.read_bytes() for path in files}


@pytest.mark.parametrize("language", languages())
def test_every_language_is_offered_a_speech_model_with_a_mirror_and_a_voice(language):
    (speech,) = catalogue.entries("speech", language)
    assert len(speech.sources) == 2
    assert catalogue.entries("voice", language)


def test_first_use_downloads_and_the_second_needs_no_network(server, offer, capsys):
    offer(server.url("good"), server.url("mirror"))
    folder = speech_model("en")
    assert (folder / "graph/Gr.fst").read_text() == "graph/Gr.fst" * 20
    assert speech_model("en") == folder
    assert server.requests == ["/good/small-en.zip"]
    shown = capsys.readouterr()
    assert "MIT" in shown.err and "small-en" in shown.err and not shown.out


@pytest.mark.parametrize("manner", ["gone", "altered", "cut", "endless"])
def test_the_mirror_stands_in_for_a_publisher_that_fails(server, offer, manner):
    offer(server.url(manner), server.url("mirror"))
    assert (speech_model("en") / "am/final.mdl").is_file()
    assert server.requests == [f"/{manner}/small-en.zip", "/mirror/small-en.zip"]


def test_each_failure_is_named_and_leaves_nothing(server, offer, home, monkeypatch):
    monkeypatch.setattr(fetch, "ANSWER_SECONDS", 1.0)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        silent = f"http://127.0.0.1:{mute.getsockname()[1]}/"
        offer(silent, *map(server.url, ("gone", "altered", "endless", "cut")))
        with pytest.raises(BadInput, match=r"no answer.*404.*wrong checksum.*too long.*too short"):
            speech_model("en")
    assert not contents(home)


def test_a_name_lookup_that_hangs_is_given_up(server, offer, monkeypatch):
    offer(server.url("good"))
    release = threading.Event()

    def hang(*_, **__):
        release.wait()
        raise socket.gaierror

    monkeypatch.setattr(fetch, "ANSWER_SECONDS", 0.2)
    monkeypatch.setattr(socket, "getaddrinfo", hang)
    with pytest.raises(BadInput, match="no answer"):
        speech_model("en")
    release.set()


def test_the_command_installs_a_voice_by_name_and_lists_it(server, offer):
    offer(server.url("good"))
    assert CliRunner().invoke(app, ["models", "install", "en_US-test-low"]).exit_code == 0
    assert [voice.name for voice in store.installed_voices("en")] == ["en_US-test-low.onnx"]
    assert not store.installed_voices("fr")
    rows = CliRunner().invoke(app, ["models"]).output.splitlines()
    assert rows[1].split()[-2:] == ["MIT", "-"]
    assert rows[2].split()[-2:] == ["MIT", "installed"]


def test_a_mistyped_name_is_answered_with_the_nearest(server, offer):
    offer(server.url("good"))
    result = CliRunner().invoke(app, ["models", "install", "smal-en"])
    assert "Did you mean small-en?" in str(result.exception)


def test_a_real_model_installs_from_a_folder_and_survives_a_damaged_one(model_dir, tmp_path):
    place = install.install_from(model_dir, "fr", "en")
    assert speech_model("fr") == place and store.installed_speech_model("en") is None
    (damaged := tmp_path / "damaged.zip").write_bytes(ZIP)
    with pytest.raises(BadInput, match=r"damaged\.zip: is damaged"):
        install.install_from(damaged, "fr", "en")
    assert contents(place) == contents(model_dir)


def test_a_zip_is_known_by_its_checksum_else_by_the_language_in_its_name(
    server, offer, tmp_path, monkeypatch
):
    offer(server.url("good"))
    monkeypatch.setattr(install, "_try_loading", lambda *_: None)
    (official := tmp_path / "download (1)").write_bytes(ZIP)
    assert install.install_from(official, None, "fr").name == "small-en"
    (other := tmp_path / "x.zip").write_bytes(zipped({f"a-en-1\\{part}": "x" for part in PARTS}))
    assert install.install_from(other, None, "fr").name == "own-en"
    assert speech_model("en").name == "own-en"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a whole zip"),
        (b"<html>Sign in</html>", "not a whole zip"),
        (ZIP[:-30], "not a whole zip"),
        (ZIP.replace(b"mdlam", b"mdlXX", 1), "not a whole zip"),
        (zipped({}), "neither a Vosk model"),
        (zipped({"big/am/final.mdl": "x", "big/graph/HCLG.fst": "x"}), "big model"),
        (zipped({"../outside": "x"}), "leads out"),
        (zipped({"a": "x", "a/b": "x"}), "unusual way"),
        (zipped({str(i): "" for i in range(1001)}), "more than"),
        (zipped({"en_US-test-low.onnx": "weights"}), "json is missing"),
        (zipped(VOICE | {"en_US-test-low.onnx": "weigh"}), "wrong checksum"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_zip_leaves_the_installed_model_whole(server, offer, home, tmp_path, data, cause):
    offer(server.url("good"))
    speech_model("en")
    before = contents(home)
    (broken := tmp_path / "small-en.zip").write_bytes(data)
    with pytest.raises(BadInput, match=cause) as refusal:
        install.install_from(broken, None, "en")
    assert refusal.value.thing == str(broken)
    assert contents(home) == before


def test_a_power_cut_between_the_two_renames_loses_no_model(server, offer):
    offer(server.url("good"))
    folder = speech_model("en")
    aside = folder.rename(folder.with_name(".old-small-en"))
    assert speech_model("en") == aside


def test_a_models_folder_that_cannot_be_made_is_named(server, offer, home):
    offer(server.url("good"))
    home.write_text("in the way")
    with pytest.raises(BadInput, match="cannot be written"):
        speech_model("en")


def test_a_zip_damaged_at_any_byte_is_blamed_and_never_crashes(tmp_path):
    damaged = tmp_path / "damaged.zip"
    for place in range(len(ZIP) - 220, len(ZIP)):  # its directory
        damaged.write_bytes(ZIP[:place] + b"\xff" + ZIP[place + 1 :])
        try:
            install._unzip(damaged, tmp_path / str(place))
        except BadInput as refusal:
            assert refusal.thing == str(damaged)


def test_the_speaker_model_is_fetched_once_and_kept_as_plain_arrays(server, offer):
    offer(server.url("good"))
    folder = speaker_model()
    assert speaker_model() == folder and server.requests == ["/good/encoder.whl"]
    (file,) = folder.iterdir()
    with np.load(file, allow_pickle=False) as stored:
        assert stored["weight"].tolist() == [[1, 2], [3, 4]]


def test_a_wheel_is_read_only_if_its_checksum_holds(server, offer, tmp_path, home):
    offer(server.url("altered"))
    with pytest.raises(BadInput, match="wrong checksum"):
        speaker_model()
    (wheel := tmp_path / "carried over.whl").write_bytes(WHEEL["encoder.whl"] + b" ")
    with pytest.raises(BadInput, match="checksum"):
        install.install_from(wheel, None, "en")
    assert not contents(home)
    wheel.write_bytes(WHEEL["encoder.whl"])
    assert install.install_from(wheel, None, "en") == speaker_model()


def test_whisper_is_kept_as_bytes_with_only_the_tokens_that_she_uses(server, offer):
    offer(server.url("good"))
    assert (rescoring_model("fr"), server.requests) == (None, [])
    kept = arrays.load(rescoring_model("en"), "vocabulary")
    assert kept["vocabulary"].tobytes().decode().split("\n") == [
        ".",
        "'s",
        " pass",
        *arrays.OPENING,
    ]
    rows = kept["decoder.embed_tokens.weight"] * kept["decoder.embed_tokens.scale"][:, None]
    assert rows[:3] == pytest.approx(EMBEDDING[[2, 3, 9]], abs=0.02)


def test_whisper_carried_over_needs_both_of_its_files_whole(server, offer, tmp_path, home):
    offer(server.url("gone"))
    model, vocabulary = (tmp_path / name for name in WHISPER)
    model.write_bytes(WHISPER[model.name][:-1])
    with pytest.raises(BadInput, match="checksum"):
        install.install_from(model, None, "en")
    model.write_bytes(WHISPER[model.name])
    with pytest.raises(BadInput, match=r"gone/vocab\.json too"):
        install.install_from(model, None, "en")
    assert not contents(home)
    vocabulary.write_bytes(WHISPER[vocabulary.name])
    assert install.install_from(model, None, "en") == rescoring_model("en")


def test_a_checkpoint_may_name_nothing_but_tensors():
    with pytest.raises(pickle.UnpicklingError, match="print is not a tensor"):
        checkpoint.weights(pickle.dumps(print))


def test_a_voice_is_tried_with_no_telemetry(server, offer, tmp_path, monkeypatch):
    offer(server.url("good"))
    (tmp_path / "piper.py").write_text(
        "import os, pathlib\nclass PiperVoice:\n    def load(_):\n"
        "        pathlib.Path(__file__ + '.seen').write_text(os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    (voice := tmp_path / "voice.zip").write_bytes(zipped(VOICE))
    install.install_from(voice, None, "en")
    assert (tmp_path / "piper.py.seen").read_text() == "1"
