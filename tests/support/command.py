"""The real command line, in a process of its own."""

import json
import multiprocessing
import os
import subprocess
import sys
from contextlib import contextmanager

from voicemaster.cli import main

# scripts/check-floors names a Python that has the oldest libraries allowed.
PYTHON = os.environ.get("VOICEMASTER_TEST_PYTHON", sys.executable)
VOICEMASTER = [PYTHON, "-P", "-m", "voicemaster"]
# Root passes every permission check unless it gives up these capabilities.
_OVERRIDES = "-dac_override,-dac_read_search"
_AS_A_USER = ["setpriv", f"--bounding-set={_OVERRIDES}", f"--inh-caps={_OVERRIDES}"]


def run(*arguments, typed="", unprivileged=False, redirect="", **options):
    """With `unprivileged`, permissions bind even root. `redirect` is a shell's, such as ">&-"."""
    data = typed if isinstance(typed, bytes) else typed.encode()
    command = [*VOICEMASTER, *map(str, arguments)]
    if unprivileged and os.geteuid() == 0:
        command = [*_AS_A_USER, *command]
    if redirect:
        command = ["sh", "-c", f'exec "$@" {redirect}', "sh", *command]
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


@contextmanager
def forked(*arguments):
    """Like `start`, but much quicker: her modules are imported once. Gives it and its two pipes."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["voicemaster.cli.play"])
    (typed, stdin), (stdout, shown) = context.Pipe(duplex=False), context.Pipe(duplex=False)
    with stdin, stdout:
        with typed, shown:
            process = context.Process(target=_main, args=(typed, shown, arguments))
            process.start()
        try:
            with (
                open(stdin.fileno(), "wb", buffering=0, closefd=False) as keys,
                open(stdout.fileno(), "rb", closefd=False) as screen,
            ):
                yield process, keys, screen
        finally:
            process.kill()
            process.join()


def _main(typed, shown, arguments):
    os.dup2(typed.fileno(), 0)
    os.dup2(shown.fileno(), 1)
    sys.stdin, sys.argv[1:] = os.fdopen(0), map(str, arguments)
    main()


def assert_refused(done, *mentions):
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    for words in mentions:
        assert str(words) in done.stderr
