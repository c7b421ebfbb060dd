import io
import os
import re
import subprocess

import numpy as np
import pytest
import zxingcpp

from tests.support.command import VOICEMASTER, assert_refused, run
from tests.support.namespace import ALONE, needs_namespaces
from voicemaster.frontends.web import address
from voicemaster.frontends.web.address import Listening, expected, print_address
from voicemaster.settings.config import load_config

WIFI = "wire wlan0 10.0.0.20/24; ip route add default via 10.0.0.1 metric 600"
# Each is run by sh in a network namespace of its own. The first address is the one for phones.
NETWORKS = {
    "a VPN adapter": (f"wire zt0 192.168.192.7/24; {WIFI}", ["10.0.0.20", "192.168.192.7"]),
    "a VPN that takes all traffic": (
        f"tunnel work 192.168.192.7/24; ip route add default dev work metric 50; {WIFI}",
        ["10.0.0.20", "192.168.192.7"],
    ),
    "a cable beside the Wi-Fi": (
        f"{WIFI}; wire eth0 172.20.1.9/16; ip route add default via 172.20.0.1 metric 100",
        ["172.20.1.9", "10.0.0.20"],
    ),
    "a second address": (
        "wire eth0 192.168.7.7/24; ip address add 10.0.0.20/24 dev eth0;"
        "ip route add default via 10.0.0.1",
        ["10.0.0.20", "192.168.7.7"],
    ),
    "a hotspot with no router": (
        "wire bridge0 192.168.122.1/24; ip link set bridge0-end down;"
        "wire eth0 169.254.3.3/16; wire wlan0 10.42.0.1/24",
        ["10.42.0.1", "169.254.3.3", "192.168.122.1"],
    ),
    "none": ("true", ["127.0.0.1"]),
}
STAGE = """
set -e
up() { ip address add $2 dev $1; ip link set $1 up; }
wire() { ip link add $1 type veth peer name $1-end; ip link set $1-end up; up $1 $2; }
tunnel() { ip tuntap add $1 mode tun; up $1 $2; }
"""


@pytest.fixture
def machine(monkeypatch):
    def describe(name=None, *numbers):
        monkeypatch.setattr(address, "own_numbers", lambda: list(numbers))
        monkeypatch.setattr(address, "own_name", lambda: name)

    return describe


@pytest.mark.parametrize("network", NETWORKS)
def test_the_routes_decide_which_address_is_for_phones_and_the_rest_are_printed(tmp_path, network):
    setup, numbers = NETWORKS[network]
    staged = [*ALONE, "sh", "-c", f'{STAGE}{setup}; exec "$@"', "sh"]
    command = [*staged, *VOICEMASTER, "web", "--state-dir", tmp_path]
    needs_namespaces()
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    *others, best = re.findall(r"http://([\d.]+):", printed)
    assert [best, *others] == numbers


def test_paper_gets_the_name_and_the_number(machine):
    machine("box.local", "192.168.1.20")
    assert Listening("0.0.0.0", 8062).urls("s") == {
        "by_name": "http://box.local:8062/s/",
        "by_number": "http://192.168.1.20:8062/s/",
    }
    assert Listening("::1", 80).urls("s") == {"by_number": "http://[::1]:80/s/"}


def test_a_box_off_the_network_gets_only_its_name(machine):
    machine("box.local")
    assert list(Listening("0.0.0.0", 8062).urls("s")) == ["by_name"]


def test_the_box_has_a_page_if_it_is_set_up_or_has_served_one(tmp_path):
    config = load_config(None, {"state_dir": tmp_path})
    assert expected(config) is None
    Listening("127.0.0.1", 9000).remember(tmp_path)
    assert expected(config) == ("127.0.0.1", 9000)
    enabled = load_config(None, {"state_dir": tmp_path, "web.enabled": True, "web.port": 9001})
    assert expected(enabled).port == 9001
    (tmp_path / "web-address").write_bytes(b"\xff\x00")
    assert expected(config) is None


def test_the_terminals_code_scans():
    url, terminal = "http://192.168.1.20:8062/abcdefghijkmnpqrstuv/", io.StringIO()
    terminal.isatty = lambda: True
    print_address(url, terminal)
    *code, last = terminal.getvalue().splitlines()
    rows = [line.partition("m")[2].partition("\x1b")[0] for line in code]
    dark = [[block in half for block in row] for row in rows for half in ("▀█", "▄█")]
    image = np.kron(np.where(dark, 0, 255), np.ones((4, 4))).astype(np.uint8)
    assert [found.text for found in zxingcpp.read_barcodes(image)] == [url]
    assert last == f"Phone page: {url}"


def test_the_code_scans_on_a_latin_1_terminal_too():
    url, terminal = "http://10.0.0.20:8062/abcdefghijkmnpqrstuv/", io.BytesIO()
    terminal.isatty = lambda: True
    print_address(url, out := io.TextIOWrapper(terminal, "latin-1"))
    rows = [re.findall(rb"48;5;(\d+)m  ", row) for row in out.buffer.getvalue().splitlines()[:-1]]
    image = np.kron(np.where(np.array(rows) == b"16", 0, 255), np.ones((4, 4))).astype(np.uint8)
    assert [found.text for found in zxingcpp.read_barcodes(image)] == [url]
    assert 2 * len(rows[0]) <= 80


def test_a_latin_1_terminal_gets_no_question_marks_for_her_typography(tmp_path):
    latin = os.environ | {"PYTHONIOENCODING": "latin-1"}
    command = [*VOICEMASTER, "history", "--state-dir", tmp_path / "“Дом” → œ"]
    assert b'"Dom" > oe' in subprocess.run(command, env=latin, capture_output=True).stderr


def test_renewing_in_the_wrong_folder_is_refused_and_makes_nothing(tmp_path):
    for folder in (tmp_path, tmp_path / "mistyped"):
        done = run("web", "--renew", "--state-dir", folder)
        assert_refused(done, folder, "no code was renewed")
        assert (done.stdout, list(tmp_path.iterdir())) == ("", [])
