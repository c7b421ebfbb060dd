"""The real command, when its port or its address is not there yet."""

import socket
import subprocess

from tests.support.command import VOICEMASTER, start
from tests.support.namespace import ALONE, needs_namespaces

FLAGS = ("play", "--text", "--no-cards", "--new", "--state-dir")


def read_until(game, words):
    shown = ""
    while words not in shown:
        line = game.stdout.readline().decode()
        assert line, shown
        shown += line
    return shown


def test_a_busy_port_is_taken_once_it_is_free(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        where = ("--host", "127.0.0.1", "--port", port := busy.getsockname()[1])
        with start(*FLAGS, tmp_path, *where, stderr=subprocess.STDOUT) as game:
            before = read_until(game, "I cannot serve the page")
            busy.close()
            assert "Phone page: http" in read_until(game, "My page is up")
            socket.create_connection(("127.0.0.1", port)).close()
    assert "is already in use" in before
    assert "on your phones" not in before


def test_an_address_is_taken_once_the_network_brings_it(tmp_path):
    needs_namespaces()
    # The network comes when the test writes a line to the pipe.
    later = "read _ <$0/go; ip address add 10.0.0.20 dev lo"
    script = f'mkfifo $0/go; ip link set lo up; ({later}) & exec "$@"'
    command = [*ALONE, "sh", "-c", script, tmp_path, *VOICEMASTER, *FLAGS, tmp_path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*command, "--host", "10.0.0.20"], **pipes) as game:
        try:
            read_until(game, "I cannot serve the page")
        finally:
            (tmp_path / "go").write_text("\n")
        assert "http://10.0.0.20:8062/" in read_until(game, "My page is up")
