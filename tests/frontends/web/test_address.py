import io
from types import SimpleNamespace

import ifaddr
import numpy as np
import pytest
import zxingcpp

from voicemaster.frontends.web import address
from voicemaster.frontends.web.address import Listening, expected, own_number, print_address
from voicemaster.settings.config import load_config


@pytest.fixture
def machine(monkeypatch):
    """Describes a machine. Nothing here opens a socket."""

    def describe(name=None, **interfaces):
        adapters = [
            SimpleNamespace(nice_name=interface, ips=[ifaddr.IP(ip, 24, interface)])
            for interface, ip in {"lo": "127.0.0.1", **interfaces}.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(address, "own_name", lambda: name)

    return describe


@pytest.mark.parametrize(
    ("interfaces", "number"),
    [
        ({"docker0": "172.17.0.1", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        ({"virbr0": "192.168.122.1", "eth0": "172.20.1.9"}, "172.20.1.9"),
        ({"tailscale0": "100.64.0.3", "eth0": "192.168.1.20"}, "192.168.1.20"),
        ({"eth0": "169.254.3.3", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        ({"wlan0": ("fe80::1", 0, 2)}, "127.0.0.1"),
    ],
)
def test_it_picks_the_network_that_phones_are_on(machine, interfaces, number):
    machine(**interfaces)
    assert own_number() == number


def test_paper_gets_the_name_and_the_number(machine):
    machine("box.local", wlan0="192.168.1.20")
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
