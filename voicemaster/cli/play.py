"""`voicemaster play`."""

import platform
import secrets
import signal
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Annotated

import typer

from voicemaster.box.watchdog import Watchdog
from voicemaster.cli import chairs
from voicemaster.cli.options import ConfigFile, Language, ModelDir, NoInterventions, StateDir
from voicemaster.conversation.modes import House
from voicemaster.frontends import keyboard
from voicemaster.frontends.jsonlines import JsonLines, Trace
from voicemaster.frontends.page_keeper import PageKeeper
from voicemaster.language import folders
from voicemaster.session.inputs import Leave, Notice
from voicemaster.session.ports import Update
from voicemaster.session.session import Session
from voicemaster.session.starting import start_session
from voicemaster.settings.config import load_config
from voicemaster.settings.preferences import Preferences
from voicemaster.system import platforms, streams
from voicemaster.table.store import Store
from voicemaster.understanding.clashes import clashes
from voicemaster.understanding.parser import warm_up
from voicemaster.understanding.phrases import load_phrases
from voicemaster.understanding.weights import prepare

if TYPE_CHECKING:
    from voicemaster.frontends.voice import VoiceFrontend

app = typer.Typer()

M_ARENA_MAX = -8  # from malloc.h
STALLED = 10.0  # seconds without a turn of the session's loop


def _flag(name: str, text: str, metavar: str | None = None) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(name, help=text, metavar=metavar)
    return option


@app.command()
def play(
    text: Annotated[bool, _flag("--text", "Type and read; no audio.")] = False,
    json: Annotated[bool, _flag("--json", "Text mode for programs.")] = False,
    new: Annotated[bool, _flag("--new", "Shelve any unfinished game.")] = False,
    plain: NoInterventions = False,
    no_cards: Annotated[bool, _flag("--no-cards", "She deals; hands are on phones.")] = False,
    computer: Annotated[
        str | None, _flag("--computer", "It plays a faction, or nations.", "red|blue|NATION,...")
    ] = None,
    strength: Annotated[
        str | None, _flag("--strength", "The computer's.", "easy|medium|hard")
    ] = None,
    seed: Annotated[int | None, _flag("--seed", "Repeat a game that she deals.", "N")] = None,
    player: Annotated[
        list[str] | None, _flag("--player", "A person's name. Repeat it.", "NATION=NAME")
    ] = None,
    no_piper: Annotated[bool, _flag("--no-piper", "Keep to the system's voice.")] = False,
    web: Annotated[bool, _flag("--web", "Serve the phone page.")] = False,
    host: Annotated[str | None, _flag("--host", "Where the page listens.", "ADDRESS")] = None,
    port: Annotated[int | None, _flag("--port", "The page's port.", "N")] = None,
    box: Annotated[bool, _flag("--box", 'No keyboard; "quit" puts her to sleep.')] = False,
    trace: Annotated[
        Path | None, _flag("--trace", "Append the game as JSON lines.", "FILE")
    ] = None,
    lang: Language = None,
    config: ConfigFile = None,
    model: ModelDir = None,
    state_dir: StateDir = None,
) -> None:
    """Play a game of Atomic Days."""
    flags = {
        "language": lang,
        "state_dir": state_dir,
        "hearing.model": model,
        "genevieve.interventions": False if plain else None,
        "computer.strength": strength,
        "voice.engine": "pyttsx3" if no_piper else None,
        "web.enabled": web or (False if json else None),
        "web.host": host,
        "web.port": port,
    }
    seating = chairs.seating(computer, no_cards)
    preferences = Preferences(load_config(config), flags | chairs.names(player or []), file=config)
    settings, by_voice = preferences.config, not (text or json)
    if unheard := by_voice and platforms.lacks_speech():
        by_voice = False
    phones = settings.web.enabled or bool(seating and seating.secret)
    unattended = not json and (box or (keyboard.is_absent() and (by_voice or phones)))
    if by_voice:
        _share_one_heap()
    if by_voice or unattended:
        streams.output_is_optional()
    phrases = load_phrases(settings.language, settings.own_lines)
    if not json:  # a script that sends ids never needs the classifier
        prepare(phrases)
    with ExitStack() as cleanup:
        tracer = cleanup.enter_context(closing(Trace(trace, by_voice))) if trace else None
        cleanup.callback(_close, store := Store(settings.state_path))
        session = start_session(
            preferences,
            phrases,
            store,
            House(asks=not json, sleeps=unattended, seating=seating),
            resume=not new,
            seed=seed,
            variety=secrets.randbelow(60) if by_voice and seed is None else 0,
        )
        if tracer:
            session.attach(tracer)
        if unread := folders.unread(settings.language, settings.own_lines) + clashes(phrases):
            for problem in unread:
                streams.warn(problem)
            if by_voice:
                session.post(Notice("own_files"))
        if unheard:
            session.post(Notice("no_recogniser", str(unheard)))
        voice = None
        if by_voice:
            from voicemaster.frontends.voice import VoiceFrontend

            # A model that a flag names is for the language that she starts in.
            configured = settings if model else preferences.configured
            voice = VoiceFrontend(session, settings, phrases, configured.language)
            cleanup.enter_context(closing(voice)).start()
            session.attach_speech(voice)
        page = cleanup.enter_context(closing(PageKeeper(session, preferences)))
        if settings.web.enabled or (session.snapshot.seating.secret and not json):
            page.serve()
        elif unattended and not box:
            session.attach(_LeavesIfDeaf(session))
        if not json:
            session.attach(page)
        _attach_terminal(session, cleanup, voice, json, unattended)
        if text and not unattended and sys.stdin.isatty():  # while the first question is read
            Thread(target=warm_up, args=[phrases], daemon=True).start()
        _run(session, voice)


def _close(store: Store) -> None:
    store.close()
    if store.behind:
        streams.warn(f"the latest moves were not saved, and are lost. {store.trouble}")


def _share_one_heap() -> None:
    """glibc gives each thread a heap of its own, where memory freed by one is lost to the rest."""
    if platform.libc_ver()[0] == "glibc":
        import ctypes

        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def _attach_terminal(
    session: Session,
    cleanup: ExitStack,
    voice: "VoiceFrontend | None",
    json: bool,
    unattended: bool,
) -> None:
    bar = not unattended and voice is not None and sys.stdin.isatty() and sys.stdout.isatty()
    if json:
        session.attach(JsonLines(sys.stdout))
    else:
        from voicemaster.frontends.terminal import Terminal

        # A box's output goes to a log, which is no place for what people say among themselves.
        session.attach(Terminal(session.bank, scores=not bar, overheard=not unattended))
    if bar and voice:
        from voicemaster.frontends.statusbar import StatusBar

        cleanup.enter_context(closing(StatusBar(session, lambda: voice.level))).start()
    elif not unattended:
        keyboard.start(session, enter_skips=voice is not None)


def _run(session: Session, voice: "VoiceFrontend | None") -> None:
    def healthy() -> bool:
        return time.monotonic() - session.last_beat < STALLED and (not voice or voice.healthy())

    # Leaving through the queue lets the move in hand be saved, and the devices be closed.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: session.post(Leave()))
    with closing(Watchdog(healthy)) as watchdog:
        watchdog.start()
        session.run()
    signal.signal(signal.SIGINT, signal.default_int_handler)


class _LeavesIfDeaf:
    """With no keyboard, no page and no speech model, nobody could ever answer her."""

    def __init__(self, session: Session) -> None:
        self._session, self._deaf = session, False

    def show(self, update: Update) -> None:
        self._deaf |= any(line.id == "notice.no_model" for line in update.said)
        if self._deaf and update.waiting:
            self._session.post(Leave())
