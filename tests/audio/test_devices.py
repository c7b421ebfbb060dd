import queue
import time
from pathlib import Path

import numpy as np
import pytest

from voicemaster.audio.devices import Device, Missing, SoundCard, survey
from voicemaster.audio.samples import RATE, VOICE_RATE, from_pcm
from voicemaster.audio.workers.device_choice import choose
from voicemaster.audio.workers.playlist import Playlist

BY_NAME = {"microphone": "speak 410", "speaker": "jabber"}


class Room:
    def __init__(self):
        self.openings, self.marks = queue.SimpleQueue(), queue.SimpleQueue()
        self.opened, self.reached = self.openings.put, self.marks.put
        self.microphone, self.speaker = [], []
        self.heard, self.played = self.microphone.append, self.speaker.append

    def wait_for(self, microphone, speaker):
        deadline = time.monotonic() + 30
        while True:
            devices = self.openings.get(timeout=max(0, deadline - time.monotonic()))
            if isinstance(devices.microphone, microphone) and isinstance(devices.speaker, speaker):
                return devices


@pytest.fixture
def usb(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1] / "support" / "usb_card"))
    monkeypatch.setenv("USB_CARD", str(tmp_path))
    return tmp_path


@pytest.fixture
def room():
    return Room()


@pytest.fixture
def card(usb, room):
    card = SoundCard(BY_NAME, room)
    yield card
    card.close()


def pitch(samples, rate):
    return np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples)


def test_a_device_that_takes_only_48_khz_stereo_works_both_ways(usb, card, room):
    (usb / "microphone").touch()
    (usb / "speaker").touch()
    card.start()
    assert room.wait_for(Device, Device).speaker.channels == 2
    card.play(np.sin(np.arange(VOICE_RATE // 2) * 2 * np.pi * 1000 / VOICE_RATE) / 2)
    card.mark(7)
    assert room.marks.get(timeout=20) == 7
    card.close()
    left, right = from_pcm((usb / "played").read_bytes()).reshape(-1, 2).T
    assert np.array_equal(left, right)
    assert pitch(left, 48_000) == pytest.approx(1000, abs=5)
    assert pitch(np.concatenate(room.speaker), RATE) == pytest.approx(1000, abs=5)
    assert pitch(np.concatenate(room.microphone), RATE) == pytest.approx(440, abs=5)


def test_devices_missing_at_boot_or_unplugged_are_found_one_by_one(usb, card, room):
    card.start()
    assert "'speak 410' was not found" in str(room.wait_for(Missing, Missing).microphone)
    (usb / "speaker").touch()
    room.wait_for(Missing, Device)
    (usb / "microphone").touch()
    room.wait_for(Device, Device)
    (usb / "speaker").unlink()
    room.wait_for(Device, Missing)
    assert card.healthy()


def test_a_wrong_name_is_answered_with_the_right_ones(usb):
    (usb / "microphone").touch()
    assert "one of: Jabber SPEAK 410" in survey({"microphone": "Yeti"}).microphone.remedy


@pytest.mark.parametrize(
    ("error", "remedy"),
    [
        ("PortAudio library not found", "apt install libportaudio2"),
        ("Error initializing PortAudio: PulseAudio_Initialize: Can't connect to server", "Start"),
        ("Error initializing PortAudio: Internal PortAudio error", "sound settings"),
    ],
)
def test_the_remedy_fits_why_portaudio_does_not_start(tmp_path, monkeypatch, error, remedy):
    (tmp_path / "sounddevice.py").write_text(f"raise OSError({error!r})")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    given = survey({"speaker": ""}).speaker.remedy
    assert remedy in given and ("libportaudio2" in given) == ("not found" in error)


def test_an_exact_name_comes_before_a_longer_one_and_the_wrong_side_never_counts():
    names = (("sysdefault", 2), ("default monitor", 0), ("default", 2))
    devices = [{"name": name, "max_input_channels": channels} for name, channels in names]
    assert [d["name"] for d in choose(devices, "input", "Default")] == ["default", "sysdefault"]


def pcm(*samples):
    return np.array(samples, np.int16).tobytes()


def test_a_mark_is_reached_with_the_last_sample_before_it():
    playlist = Playlist()
    playlist.add(pcm(1, 2, 3))
    playlist.mark(b"end")
    assert playlist.take(4) == (pcm(1, 2), [])
    assert playlist.take(4) == (pcm(3, 0), [b"end"])


def test_a_cue_plays_over_her_words_without_wrapping_round():
    playlist = Playlist()
    playlist.add(pcm(10, 32_000))
    playlist.cue(pcm(5, 5000, 7))
    assert playlist.take(8) == (pcm(15, 32_767, 7, 0), [])


def test_hush_fades_out_and_drops_the_marks():
    playlist = Playlist()
    playlist.add(pcm(*[100] * 10))
    playlist.mark(b"end")
    playlist.hush(fade_bytes=8)
    assert playlist.take(12) == (pcm(100, 75, 50, 25, 0, 0), [])
