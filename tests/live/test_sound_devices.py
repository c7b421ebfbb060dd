"""Devices that come, go and mislead, through the real PortAudio, ALSA and PulseAudio."""

import os
import time
from contextlib import closing

import numpy as np
import pytest

from tests.audio.test_devices import Room
from tests.support.sound_server import SoundServer
from tests.support.spoken_game import SpokenGame
from voicemaster.audio.devices import Device, Missing, SoundCard, survey
from voicemaster.audio.samples import level
from voicemaster.box.doctor import checks, playback
from voicemaster.settings.config import DeviceSettings

PULSE = {"microphone": "pulse", "speaker": "pulse"}


@pytest.fixture
def server(monkeypatch):
    """With no device chosen by the environment."""
    with SoundServer() as server:
        server.start()
        for name in ("PULSE_SOURCE", "PULSE_SINK"):
            del server.env[name]
            monkeypatch.delenv(name, raising=False)
        for name, value in server.env.items():
            if name.startswith("PULSE_"):
                monkeypatch.setenv(name, value)
        server.add_noise(-60)
        yield server


def test_an_unplugged_microphone_is_not_replaced_by_a_monitor(server, model_dir, tmp_path):
    plugged = server.plug_microphone("jabber")
    with SpokenGame(server, model_dir, tmp_path, settings={"voice.speed": 2.0}) as game:
        game.wait_until_listening()
        server.unplug(plugged)
        game.wait_for(lambda: "no microphone" in game.screen and "Monitor of" in game.screen)
        time.sleep(3)  # she looks again every second
        assert "hear you again" not in game.screen

        server.pactl("set-default-source", "speaker.monitor")  # and there it stays
        seen = len(game.trace)
        server.plug_microphone("jabber")
        game.wait_for(lambda: "hear you again" in game.screen)
        game.wait_until_listening(seen)
        game.say("Let it through", "pass")


def test_a_monitor_counts_only_if_she_was_given_it(server, monkeypatch):
    assert "is gone" in survey({"microphone": "pulse"}).microphone.cause
    assert "was not found" in survey({"microphone": "room"}).microphone.cause
    assert "[room.monitor]" in survey({"microphone": "room.monitor"}).microphone.name
    monkeypatch.setenv("PULSE_SOURCE", "speaker.monitor")
    assert "[speaker.monitor]" in survey({"microphone": "pulse"}).microphone.name


def test_the_servers_devices_are_listed_and_can_be_named(server):
    server.plug_microphone("webcam", hears="speaker")
    plugged = server.plug_microphone("jabber")
    listed = " ".join(finding.detail for finding in checks.devices(survey(PULSE)))
    assert all(name in listed for name in ("[webcam]", "[jabber]", "[room]", "[speaker]"))

    named = DeviceSettings(microphone="JABBER", speaker="room")
    assert playback.best_trial(named, 1).outcome is playback.Playback.HEARD

    with closing(SoundCard({"microphone": "jabber", "speaker": "room"}, room := Room())) as card:
        card.start()
        room.wait_for(Device, Device)
        server.unplug(plugged)
        assert "[webcam]" in room.wait_for(Missing, Device).microphone.remedy
        server.plug_microphone("jabber")
        assert "[jabber]" in room.wait_for(Device, Device).microphone.name


def test_a_named_microphone_brings_its_own_speaker(server):
    server.plug_microphone("jabber", bus="usb-1")
    server.pactl(
        "load-module", "module-null-sink", "sink_name=own", "sink_properties=device.bus_path=usb-1"
    )
    assert "[own]" in survey({"microphone": "jabber", "speaker": ""}).speaker.name


def test_the_servers_dummy_is_no_speaker(server):
    server.pactl("load-module", "module-always-sink")
    with closing(SoundCard({"speaker": "pulse"}, room := Room())) as card:
        card.start()
        room.wait_for(type(None), Device)
        server.pactl("unload-module", "module-null-sink")
        assert "Dummy Output" in room.wait_for(type(None), Missing).speaker.cause


def test_with_bare_alsa_she_speaks_through_the_device_that_she_listens_on(
    server, tmp_path, monkeypatch
):
    def card(device):
        return f'{{ type pulse server "{os.environ["PULSE_SERVER"]}" device "{device}" }}'

    # As on a Raspberry Pi: the default is HDMI, which cannot record.
    (tmp_path / "alsa.conf").write_text(
        f"pcm.default {{ type asym playback.pcm {card('speaker')} }}\n"
        f"pcm.speakerphone {{ type asym playback.pcm {card('room')}"
        f" capture.pcm {card('room.monitor')} }}\n"
    )
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    monkeypatch.setattr(playback, "_RATES", ())
    hdmi = server.record("speaker")

    paired = playback.judge(playback.best_trial(free := DeviceSettings(), 1), free)
    assert paired.status == "ok" and "speakerphone" in paired.detail
    assert not np.any(hdmi.since())

    wrong = playback.judge(playback.best_trial(told := DeviceSettings(speaker="default"), 1), told)
    assert wrong.status == "warning" and "did not hear" in wrong.detail
    assert level(hdmi.since()) > -40
