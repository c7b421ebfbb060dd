"""Who gets in, and what one phone can do to the others."""

import http.client
import json
import socket
import stat
import time
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.phones import dial, until, view_on
from voicemaster.frontends.web import exchange, room, server
from voicemaster.frontends.web.secret import Secret
from voicemaster.language.meanings import Query
from voicemaster.listening.decision import Act, Why
from voicemaster.rules.seating import Seating
from voicemaster.session.inputs import Heard, Typed


def fetch(url, method="GET", **options):
    parts = urlsplit(url)
    with closing(http.client.HTTPConnection(parts.netloc, timeout=10)) as connection:
        connection.request(method, parts.path, **options)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def call(url):
    return socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=10)


def tap(line, meaning, ticket):
    line.send(json.dumps({"tap": meaning, "ticket": ticket}))


def close_code(line):
    with pytest.raises(ConnectionClosed) as closed:
        for _ in range(100):
            line.recv(10)
    return closed.value.rcvd.code


def heard(sit):
    return [update.heard for update in sit.updates if update.heard]


def test_nothing_is_served_without_the_secret(serve):
    _, url = serve()
    root, secret, _ = url.rsplit("/", 2)
    for key in ("", secret[:-1], secret + "a", secret.upper(), "%C3%A9%00", f"x/../{secret}"):
        for name in ("", "main.js", "code.svg"):
            status, _, body = fetch(f"{root}/{key}/{name}")
            assert status == 403
            assert secret.encode() not in body
        with pytest.raises(InvalidStatus, match="403"):
            dial(f"{root}/{key}/")
    assert fetch(url)[0] == fetch(url + "main.js")[0] == fetch(url + "code.svg")[0] == 200
    assert fetch(url + "../secret.py")[0] == 404
    assert fetch(url[:-1])[1]["Location"] == f"/{secret}/"


def test_a_wrong_path_explains_and_leads_back(serve):
    _, url = serve({"language": "fr"})
    status, headers, body = fetch(url + "no/such/page")
    assert (status, headers.get_content_type()) == (404, "text/html")
    assert f'<a href="{urlsplit(url).path}">Revenir à la table</a>' in body.decode()


def test_a_badge_is_given_once_and_hidden_from_scripts(serve):
    _, url = serve()
    cookie = fetch(url)[1]["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert fetch(url, headers={"Cookie": cookie.partition(";")[0]})[1]["Set-Cookie"] == cookie
    assert fetch(url)[1]["Set-Cookie"] != cookie


def test_a_phone_keeps_its_chair_at_a_renewed_address(serve, tmp_path):
    _, url = serve(seating=Seating(dealt=True))
    phone = {"Cookie": fetch(url)[1]["Set-Cookie"].partition(";")[0]}
    with dial(url, additional_headers=phone) as line:
        line.send(json.dumps({"action": "sit", "nation": "uk", "name": ""}))
        view_on(line, lambda view: view["hands"])
    (secret := Secret(tmp_path)).renew()
    url = f"{url.rsplit('/', 2)[0]}/{secret.value}/"
    with dial(url, additional_headers=phone) as line, dial(url) as stranger:
        assert [hand["nation"] for hand in view_on(line)["hands"]] == ["uk"]
        assert view_on(stranger)["hands"] == []


def test_own_words_that_are_broken_in_her_new_language_leave_the_page_up(serve, tmp_path, capsys):
    (tmp_path / "own" / "fr").mkdir(parents=True)
    (tmp_path / "own" / "fr" / "page.toml").write_text("[page")
    sit, url = serve({"lines": str(tmp_path / "own")})
    with dial(url) as line:
        sit.session.post(Typed("language:fr"))
        assert view_on(line, lambda view: view["language"] == "fr")["turn"] == "Tour 1"
    assert "not valid TOML" in capsys.readouterr().err


def test_another_site_can_neither_connect_nor_frame_it(serve):
    _, url = serve()
    for origin in ("http://127.0.0.1:1", "null", "http://["):
        with pytest.raises(InvalidStatus, match="403"):
            dial(url, origin=origin)
    with dial(url, origin=f"http://{urlsplit(url).netloc}") as line:
        assert view_on(line)["prompt"] == "call"
    _, headers, _ = fetch(url)
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "no-referrer"
    assert "Access-Control-Allow-Origin" not in headers


def test_a_body_is_refused_before_it_is_sent(serve):
    _, url = serve()
    assert fetch(url, "POST", headers={"Content-Length": str(10**9)})[0] == 413
    assert fetch(url, "DELETE")[0] == 405


def test_the_secret_is_private_and_outlives_a_restart(serve, tmp_path):
    first, second = (urlsplit(serve()[1]).path for _ in range(2))
    assert first == second
    assert stat.S_IMODE((tmp_path / "web-secret").stat().st_mode) == 0o600


@pytest.mark.parametrize("damage", [b"", b"abc", b"\xff" * 20])
def test_a_damaged_secret_is_replaced_and_opens_nothing(serve, tmp_path, capsys, damage):
    (tmp_path / "web-secret").write_bytes(damage)
    _, url = serve()
    assert urlsplit(url).path == f"/{Secret(tmp_path).value}/" != "//"
    assert "has a new address" in capsys.readouterr().err


def test_a_state_folder_that_cannot_be_written_still_gives_a_page(serve, tmp_path, capsys):
    (tmp_path / "file").touch()  # permissions would not stop root
    _, url = serve({"state_dir": str(tmp_path / "file" / "state")})
    assert fetch(url)[0] == 200
    assert "the address changes at each start" in capsys.readouterr().err


def test_a_phone_that_held_the_old_secret_cannot_move(serve, tmp_path):
    sit, url = serve()
    with dial(url) as line:
        ticket = view_on(line)["ticket"]
        Secret(tmp_path).renew()
        tap(line, "pass", ticket)
        assert close_code(line) == exchange.SHUT_OUT
    assert fetch(url)[0] == 403
    assert heard(sit) == []


def test_a_busy_port_is_named_and_the_game_goes_on(serve, capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        sit, url = serve(port=port)
    assert url is None
    assert f"port {port}: is already in use" in capsys.readouterr().err
    sit.session.post(Typed("pass"))
    until(lambda: sit.snapshot.prompt == "reveal")


def test_taps_at_once_make_one_move(serve):
    sit, url = serve(plain=True)
    with dial(url) as one, dial(url) as two:
        ticket = view_on(one)["ticket"]
        # A card answers three prompts in a row, so only the ticket tells these taps apart.
        for meaning, prompt in (("denounce", "denounce"), ("card:files", "reveal")):
            for line in (one, two, one):
                tap(line, meaning, ticket)
            old, ticket = ticket, view_on(one, lambda v, p=prompt: v["prompt"] == p)["ticket"]
        view_on(two, lambda view: view["ticket"] == ticket)
        tap(two, "card:weapons", old)
        until(lambda: "stale" in json.loads(two.recv(10)))
        tap(two, "score", ticket)
        until(lambda: "score" in heard(sit))
    assert heard(sit) == ["denounce", "card:files", "score"]


def test_only_what_is_on_offer_can_be_tapped(serve):
    sit, url = serve()
    with dial(url) as line:
        ticket = view_on(line)["ticket"]
        for meaning in ("quit", "truth", "I capture it", "score"):
            tap(line, meaning, ticket)
        assert until(lambda: heard(sit)) == ["score"]


@pytest.mark.parametrize(
    ("messages", "code"),
    [
        (["x" * 2000], 1009),
        (["[" * 1000], 1008),
        ([b"\xff"], 1008),
        (['{"tap": ["pass"], "ticket": 0}'], 1008),
        (['{"aloud": false}'] * exchange.MAX_RATE, 1008),
    ],
    ids=["long", "nested", "binary", "mistyped", "flood"],
)
def test_a_misbehaving_phone_is_cut_off_in_silence(serve, capfd, messages, code):
    sit, url = serve()
    capfd.readouterr()
    with dial(url) as line:
        for message in messages:
            line.send(message)
        assert close_code(line) == code
    with dial(url) as line:
        assert view_on(line)["prompt"] == "call"
    assert heard(sit) == []
    assert capfd.readouterr().err == ""


def test_phones_are_limited_and_a_place_is_freed(serve, monkeypatch):
    monkeypatch.setattr(exchange, "MAX_PHONES", 1)
    _, url = serve()
    with dial(url) as first:
        view_on(first)
        with dial(url) as second:
            assert close_code(second) == exchange.FULL
    with dial(url) as third:
        assert view_on(third)["prompt"] == "call"


def test_idle_connections_are_dropped_and_never_lock_the_table_out(serve, monkeypatch):
    monkeypatch.setattr(server, "CALLER_SECONDS", 1.5)
    sit, url = serve()
    with ExitStack() as stack:
        seated = stack.enter_context(dial(url))
        idle = [stack.enter_context(call(url)) for _ in range(server.MAX_CALLERS + 5)]
        assert fetch(url)[0] == 200
        idle[0].setblocking(False)
        assert idle[0].recv(1) == b""  # pushed out already
        assert idle[-1].recv(1) == b""  # timed out
        sit.session.post(Typed("pass"))
        assert view_on(seated, lambda view: view["prompt"] == "reveal")


def test_a_stalled_phone_holds_up_nobody_and_loses_its_place(serve, monkeypatch):
    monkeypatch.setattr(exchange, "MAX_PHONES", 2)
    monkeypatch.setattr(exchange, "STALL_SECONDS", 0.2)
    # Views so large that a few fill every buffer on the way.
    view = room.view
    monkeypatch.setattr(room, "view", lambda *args: view(*args) | {"ballast": "x" * 900_000})
    sit, url = serve()
    with dial(url, max_queue=1, close_timeout=0), dial(url) as line:
        for number in range(1, 31):
            sit.session.post(Typed("score"))
            view_on(line, lambda v, n=number: v["speeches"] and v["speeches"][-1]["number"] == n)
        time.sleep(0.4)
        with dial(url) as newcomer:
            assert view_on(newcomer)["prompt"] == "call"


def test_she_does_not_obey_a_phone_that_reads_her_lines(serve):
    sit, url = serve()

    def reading_of_spoken_score():
        count = len(sit.updates)
        sit.session.post(Heard(Act((Query.SCORE,)), sit.snapshot.ticket))
        return until(lambda: [each.decision for each in sit.updates[count:] if each.spoken])[0]

    with dial(url) as line:
        line.send('{"aloud": true}')
        until(lambda: getattr(reading_of_spoken_score(), "why", None) is Why.OWN_VOICE)
    # It left without saying that it had finished.
    until(lambda: reading_of_spoken_score() == Act((Query.SCORE,)))


def test_a_side_is_asked_for_its_chair_only_while_one_of_its_phones_is_connected(serve):
    def ask(line, action):
        line.send(json.dumps({"action": action, "nation": "uk", "name": ""}))

    _, url = serve(seating=Seating(dealt=True))
    with dial(url) as new:
        with dial(url) as old:
            ask(old, "sit")
            view_on(old, lambda view: view["hands"])
            ask(new, "replace")
            assert view_on(old, lambda view: view["requests"])["requests"][0]["role"] == "asked"
        view_on(new, lambda view: any("15 seconds" in one["then"] for one in view["requests"]))
