"""The systemd user service that makes a machine into the box."""

import getpass
import subprocess
import sys
from pathlib import Path

import platformdirs

from voicemaster.system import writing
from voicemaster.system.errors import BadInput

NAME = "voicemaster.service"

# A user unit, since a system one cannot reach the user's sound server.
_UNIT = """\
[Unit]
Description=Geneviève, the game master for Atomic Days
After=pipewire.service pipewire-pulse.service pulseaudio.service
StartLimitIntervalSec=0

[Service]
Type=notify
ExecStart={command}
Restart=on-failure
RestartSec=5
TimeoutStartSec=600
WatchdogSec=30
# A watchdog's usual signal would write a core file, with the microphone's last seconds in it.
WatchdogSignal=SIGKILL
LimitCORE=0
StandardInput=null
StandardOutput=journal
StandardError=journal
SyslogIdentifier=voicemaster
Environment=PYTHONUNBUFFERED=1 PYTHONUTF8=1

[Install]
WantedBy=default.target
"""


def unit_file() -> Path:
    return platformdirs.user_config_path("systemd") / "user" / NAME


def unit(flags: list[str]) -> str:
    """`flags` go to `voicemaster play`."""
    program, *arguments = sys.executable, "-m", "voicemaster", "play", "--box", *flags
    # systemd expands variables in the arguments, but not in the program's path.
    words = [program, *(argument.replace("$", "$$") for argument in arguments)]
    return _UNIT.format(command=" ".join(map(_quoted, words)))


def install(flags: list[str]) -> str | None:
    """Returns what is still to be done by hand, if anything."""
    path = unit_file()
    _systemctl("show-environment")  # before anything is written
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        writing.replace(path, unit(flags).encode(), private=False)
    except OSError as error:
        raise BadInput(path, f"cannot be written ({error.strerror})", "Check the folder.") from None
    _systemctl("daemon-reload")
    _systemctl("enable", NAME)
    _systemctl("restart", NAME)
    if _run("loginctl", "--no-ask-password", "enable-linger") is None:
        return None
    command = f"sudo loginctl enable-linger {getpass.getuser()}"
    return f"To start her at boot with nobody logged in, run: {command}"


def remove() -> bool:
    """Whether there was a service. Games, settings and models stay."""
    if not unit_file().exists():
        return False
    _systemctl("disable", "--now", NAME)
    unit_file().unlink()
    _systemctl("daemon-reload")
    return True


def _quoted(word: str) -> str:
    escaped = "".join(
        f"\\x{ord(char):02x}" if char < " " or char in '"\\' else char for char in word
    )
    return '"' + escaped.replace("%", "%%") + '"'


def _systemctl(*arguments: str) -> None:
    if failure := _run("systemctl", "--user", *arguments):
        remedy = (
            "The box needs Linux with systemd. Run this as the user who will play, logged in, "
            "without sudo; `journalctl --user-unit voicemaster` has the service's own messages."
        )
        raise BadInput(f"systemctl --user {arguments[0]}", failure, remedy)


def _run(*command: str) -> str | None:
    """Why the command failed, or None."""
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", check=False
        )
    except OSError:
        return f"{command[0]} is not installed"
    return (" ".join(done.stderr.split()) or "it failed") if done.returncode else None
