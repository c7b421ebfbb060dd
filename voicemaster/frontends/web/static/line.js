// The WebSocket to the game. It calls back by itself after sleep, a lost network or a restart.

const SHUT_OUT = 4403;
const FULL = 4503;
const SILENCE_MS = 7000; // the server sends something every 2 s
const FRESH_MS = 3000;
const RETRY_MS = [200, 500, 1000, 2000];

export class Line {
  /** `onDown` is told why: "reconnecting", "full" or "forbidden". */
  constructor({ onMessage, onDown }) {
    Object.assign(this, { onMessage, onDown, socket: null, failures: 0, lastHeard: 0 });
    const wake = () => {
      if (this.socket && !document.hidden && Date.now() - this.lastHeard > FRESH_MS) {
        this.dropped("reconnecting");
      }
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("pageshow", wake);
    addEventListener("online", wake);
    addEventListener("offline", () => this.socket && this.dropped("reconnecting"));
    this.dial();
  }

  /** Nothing is queued: an answer that cannot go now would be stale by the time it could. */
  send(message) {
    if (!this.socket || this.socket.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify(message));
  }

  dial() {
    const url = new URL("live", location.href);
    this.socket = new WebSocket(url.href.replace(/^http/, "ws"));
    this.socket.onmessage = ({ data }) => {
      this.failures = 0;
      this.expectMore();
      this.onMessage(JSON.parse(data));
    };
    this.socket.onclose = ({ code }) =>
      this.dropped({ [SHUT_OUT]: "forbidden", [FULL]: "full" }[code] || "reconnecting");
    this.expectMore();
  }

  expectMore() {
    this.lastHeard = Date.now();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.dropped("reconnecting"), SILENCE_MS);
  }

  dropped(why) {
    clearTimeout(this.timer);
    if (this.socket) {
      this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
      this.socket = null;
    }
    this.onDown(why);
    if (why === "forbidden") return;
    const wait = RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)];
    this.timer = setTimeout(() => this.redial(), wait);
  }

  /** A refused WebSocket gives no reason, so ask whether the secret changed while we were away. */
  redial() {
    this.dial();
    if (this.failures < 2) return;
    fetch(".", { method: "HEAD" }).then(
      ({ status }) => status === 403 && this.dropped("forbidden"),
      () => {},
    );
  }
}
