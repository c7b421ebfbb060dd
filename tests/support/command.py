"""The real command line, in a process of its own."""

import json
import subprocess
import sys

VOICEMASTER = [sys.executable, "-m", "voicemaster"]


def run(*arguments, typed="", **options):
    data = typed if isinstance(typed, bytes) else typed.encode()
    command = [*VOICEMASTER, *map(str, arguments)]
    done = subprocess.run(command, input=data, capture_output=True, timeout=120, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def play_json(folder, *lines, flags=()):
    done = run(
        "play", "--json", "--state-dir", folder, *flags, typed="".join(f"{x}\n" for x in lines)
    )
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def start(*arguments, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*VOICEMASTER, *map(str, arguments)], **pipes | options)


def assert_refused(done, *mentions):
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    for words in mentions:
        assert str(words) in done.stderr
