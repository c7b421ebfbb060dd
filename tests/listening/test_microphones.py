"""What cheap microphones and careless recorders do to a command must not change it."""

import numpy as np
import pytest
import soundfile
import soxr

from tests.support.speech import RATE, silence, spoken
from tests.support.utterances import steps
from voicemaster.audio.conditioning import Conditioner
from voicemaster.audio.wav import read_wav
from voicemaster.language.context import Context
from voicemaster.listening.listener import Listener


def command(peak_db=-12):
    samples = np.concatenate([silence(0.6), spoken("denounce secret files"), silence(0.8)])
    samples = samples / np.abs(samples).max() + np.random.default_rng(0).normal(
        0, 0.005, len(samples)
    )
    return samples * 10 ** (peak_db / 20)


def tone(hertz, samples):
    return np.sin(2 * np.pi * hertz * np.arange(len(samples)) / RATE)


FAULTS = {
    "offset of 5%": lambda: command(-42) + 0.05,
    "offset of 20%": lambda: command(-42) + 0.2,
    "offset that drifts": lambda: command(-42) + 0.05 * tone(0.2, command()),
    "peak at -52 dBFS": lambda: command(-52),
    "peak at -58 dBFS": lambda: command(-58),
    "inverted channel": lambda: np.column_stack([command(), -command()]),
    "dead channel": lambda: np.column_stack([0 * command(), command()]),
    "six channels": lambda: np.column_stack([command()] * 5 + [0 * command()]),
    "clipping": lambda: command(12).clip(-1, 1),
    "hum": lambda: command() + 0.05 * tone(50, command()),
    "dropouts": lambda: command() * (np.arange(len(command())) % 4000 > 160),
}


def heard(vocabulary, path):
    return steps(one for _, one in Listener(vocabulary).play(read_wav(path), Context("call")))


@pytest.mark.parametrize("fault", FAULTS)
def test_a_cheap_microphone_is_heard_like_a_good_one(vocabulary, tmp_path, fault):
    soundfile.write(tmp_path / "a.wav", FAULTS[fault](), RATE)
    assert heard(vocabulary, tmp_path / "a.wav") == ["denounce:files"]


@pytest.mark.parametrize(
    ("rate", "channels", "subtype"),
    [(8000, 1, "PCM_16"), (44_100, 2, "PCM_24"), (RATE, 1, "FLOAT")],
)
@pytest.mark.parametrize("riff", [0, 36])
def test_an_unfinished_wav_is_read_to_its_end(tmp_path, rate, channels, subtype, riff):
    path = tmp_path / "a.wav"
    samples = soxr.resample(command(), RATE, rate)
    soundfile.write(path, np.column_stack([samples] * channels), rate, subtype)
    whole = np.concatenate(list(read_wav(path)))
    header, _, rest = path.read_bytes().partition(b"data")
    path.write_bytes(b"RIFF" + riff.to_bytes(4, "little") + header[8:] + b"data\0\0\0\0" + rest[4:])
    assert np.concatenate(list(read_wav(path))) == pytest.approx(whole, abs=1e-3)


def test_a_live_stream_keeps_its_sign_while_two_opposed_channels_take_turns_at_being_louder():
    voice = 0.1 * tone(400, silence(4))
    sway = 1 + 0.3 * tone(0.5, voice)
    condition = Conditioner(RATE, 2)
    blocks = np.column_stack([voice * sway, -voice * (2 - sway)]).reshape(-1, 640)
    assert np.concatenate([condition(block) for block in blocks]) == pytest.approx(voice, abs=0.025)
