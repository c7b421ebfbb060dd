import os
import socket
import subprocess
import threading

import pytest

from tests.support.command import assert_refused, run, start
from voicemaster.box.watchdog import Watchdog


@pytest.fixture
def systemd(tmp_path):
    """Stand-ins for systemctl and loginctl that write down what they were asked."""
    for name in ("systemctl", "loginctl"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "{name} $*" >>"{tmp_path}/asked"\n')
        (tmp_path / name).chmod(0o755)
    return os.environ | {"PATH": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}


@pytest.fixture
def notify(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(str(tmp_path / "n"))
        listener.settimeout(60)
        yield listener


def test_install_and_remove(tmp_path, systemd, model_dir):
    awkward = tmp_path / 'my "games" 100% $HOME\\'
    flags = ("--no-piper", "--model", model_dir, "--state-dir", awkward)
    done = run("service", "install", *flags, env=systemd)
    assert done.returncode == 0, done.stderr
    unit = tmp_path / "systemd/user/voicemaster.service"
    for setting in ("Type=notify", "Restart=on-failure", "WatchdogSec=", "WantedBy=default.target"):
        assert setting in unit.read_text()
    assert r'my \x22games\x22 100%% $$HOME\x5c"' in unit.read_text()
    assert "LogRateLimit" not in unit.read_text()  # which a user's systemd ignores
    assert '"--no-piper"' in unit.read_text()
    runtime = os.environ | {"XDG_RUNTIME_DIR": str(tmp_path)}
    verify = subprocess.run(
        ["systemd-analyze", "verify", "--user", unit], capture_output=True, text=True, env=runtime
    )
    assert verify.returncode == 0, verify.stderr
    assert "voicemaster.service" not in verify.stderr
    asked = (tmp_path / "asked").read_text()
    assert "--user enable voicemaster.service" in asked
    assert "enable-linger" in asked

    assert run("service", "remove", env=systemd).returncode == 0
    assert "disable --now voicemaster.service" in (tmp_path / "asked").read_text()
    assert not unit.exists()
    assert "no service" in run("service", "remove", env=systemd).stdout


def test_without_systemd_nothing_is_written(tmp_path, systemd, model_dir):
    (tmp_path / "systemctl").unlink()
    assert_refused(
        run("service", "install", "--no-piper", "--model", model_dir, env=systemd), "systemd"
    )
    assert not (tmp_path / "systemd").exists()


def test_the_box_feeds_the_watchdog_with_no_keyboard_and_no_sound_card(tmp_path, notify, model_dir):
    (tmp_path / "c.toml").write_text('[devices]\nmicrophone = "no such"\nspeaker = "no such"')
    env = os.environ | {"NOTIFY_SOCKET": notify.getsockname(), "WATCHDOG_USEC": "300000"}
    flags = (
        "--box",
        "--no-piper",
        "--model",
        model_dir,
        "--state-dir",
        tmp_path,
        "--config",
        tmp_path / "c.toml",
    )
    with start("play", *flags, stdin=subprocess.DEVNULL, env=env) as box:
        try:
            assert [notify.recv(99) for _ in range(4)] == [b"READY=1", *[b"WATCHDOG=1"] * 3]
            box.terminate()
            assert b"STOPPING=1" in (notify.recv(99) for _ in range(100))
            assert box.wait(20) == 0
        finally:
            box.kill()


def test_the_watchdog_starves_when_she_is_stuck(notify, monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", notify.getsockname())
    monkeypatch.setenv("WATCHDOG_USEC", "3000")
    health, checked = iter([True, True, False, False]), threading.Event()
    watchdog = Watchdog(lambda: next(health, None) or bool(checked.set()))
    watchdog.start()
    assert checked.wait(10)
    watchdog.close()
    assert [notify.recv(99) for _ in range(4)] == [
        b"READY=1",
        b"WATCHDOG=1",
        b"WATCHDOG=1",
        b"STOPPING=1",
    ]
