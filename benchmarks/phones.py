"""How long a move takes to show on 20 phones, with a 21st that reads nothing.

    .venv/bin/python -m benchmarks.phones

The real program serves on loopback, so Wi-Fi is not counted. The clock starts as a tap is sent,
and includes the rules, the journal and her narration. Real phones each draw with their own
processor, so by default one phone is a Chromium page and the others are bare WebSockets.
"""

import argparse
import json
import socket
import statistics
import tempfile
import time
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path

from tests.support.phones import PHONE, Host, chromium, dial, view_on

# A whole turn and its undoing, so that the game never ends.
MOVES = ("capture", "card:files", "lie", "card:weapons", "undo_turn")
# Notes when each view has been put in the page and laid out, and when the next frame is done.
WATCH = """() => {
  window.times = {};
  new MutationObserver(() => {
    document.body.offsetHeight;
    const seen = (times[document.body.dataset.ticket] ??= { page: Date.now() });
    requestAnimationFrame(() => setTimeout(() => (seen.frame ??= Date.now())));
  }).observe(document.body, { attributeFilter: ["data-ticket"] });
}"""


def measure(browser, pages, sockets, moves):
    """For each move, the milliseconds until the last socket, page and frame had it."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        host = stack.enter_context(Host(folder, "--new", "--no-interventions"))
        url = host.url
        host.play("capture", "undo")
        tabs = [stack.enter_context(browser.new_context(**PHONE)).new_page() for _ in range(pages)]
        for tab in tabs:
            tab.goto(url)
            tab.wait_for_selector("#large button")
            tab.evaluate(WATCH)
        stalled = socket.create_connection(("127.0.0.1", host.port))
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        stack.enter_context(
            dial(url, sock=stalled, max_queue=1, close_timeout=0, ping_interval=None)
        )
        lines = [stack.enter_context(dial(url)) for _ in range(max(sockets, 1))]

        ticket = view_on(lines[0], lambda view: view["prompt"] == "call")["ticket"]
        started, arrived = {}, []
        for move in islice(cycle(MOVES), moves):
            time.sleep(1 if pages > 1 else 0.5)
            start = time.time()
            lines[0].send(json.dumps({"tap": move, "ticket": ticket}))
            views = [
                view_on(line, lambda view, old=ticket: view["ticket"] != old) for line in lines
            ]
            arrived.append((time.time() - start) * 1000)
            started[ticket := views[0]["ticket"]] = start * 1000
        time.sleep(1)
        seen = [tab.evaluate("times") for tab in tabs]
    return {"socket": arrived} | {
        stage: [max(each[str(key)][stage] for each in seen) - at for key, at in started.items()]
        for stage in ("page", "frame")
    }


def report(name, times):
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(f"| {name} | {statistics.median(times):.0f} | {p95:.0f} | {max(times):.0f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--phones", type=int, default=20)
    parser.add_argument("--pages", type=int, default=1, help="how many of them are Chromium pages")
    parser.add_argument("--moves", type=int, default=40)
    args = parser.parse_args()
    if not 1 <= args.pages <= args.phones or args.moves < 2:
        parser.error("give 1 to PHONES pages, and at least 2 moves")
    with chromium() as browser:
        times = measure(browser, args.pages, args.phones - args.pages, args.moves)
    print("| Milliseconds from the tap until | median | p95 | worst |\n|---|---|---|---|")
    report("every bare WebSocket has the move", times["socket"])
    report("every page has laid it out", times["page"])
    report("every page has drawn its frame", times["frame"])


if __name__ == "__main__":
    main()
