"""A session in this process, on a clock that tests move by hand."""

from dataclasses import replace
from functools import cache

from voicemaster.conversation.modes import House
from voicemaster.language.meanings import parse
from voicemaster.listening.decision import Act, Ask, Ignore
from voicemaster.rules.seating import Seating
from voicemaster.session.inputs import Heard, Hearing, Spoken, Tapped, Typed
from voicemaster.session.starting import start_session
from voicemaster.settings.config import Config
from voicemaster.settings.preferences import Preferences
from voicemaster.table.store import Store
from voicemaster.understanding.phrases import load_phrases

phrases_for = cache(load_phrases)


class FakeVoice:
    def __init__(self):
        self.lines, self.prepared, self.playing = [], [], None
        self.chimes = self.hushes = 0
        self.dials = None

    def say(self, line, number):
        self.lines.append(line)
        self.playing = number

    def hush(self):
        self.hushes += 1
        self.playing = None

    def chime(self):
        self.chimes += 1

    def prepare(self, texts):
        self.prepared = list(texts)

    def adjust(self, speed, volume):
        self.dials = speed, volume


class Sit:
    """`settings` are as in config.toml; the rest goes to `start_session`."""

    def __init__(
        self, settings=None, *, plain=False, store=None, ask=False, voice=False, **options
    ):
        settings = {"genevieve": {"interventions": not plain}} | (settings or {})
        self.config = Config.model_validate(settings)
        self.now, self.updates = 0.0, []
        computer, seating = options.pop("computer", None), options.pop("seating", None)
        house = House(
            ask, options.pop("sleeps", False), Seating.against(computer) if computer else seating
        )
        preferences = Preferences(
            self.config, options.pop("flags", None), keep=options.pop("keep", False)
        )
        self.session = start_session(
            preferences,
            phrases_for(preferences.config.language),
            store or Store(None),
            house,
            clock=lambda: self.now,
            **options,
        )
        self.session.attach(self)
        self.voice = FakeVoice() if voice else None
        if voice:
            self.session.give_voice(self.voice)
            self.session.post(Hearing(True))
        self.session.begin()

    def show(self, update):
        self.updates.append(update)

    @property
    def snapshot(self):
        return self.session.snapshot

    @property
    def json(self):
        return self.snapshot.as_json()

    @property
    def table(self):
        return self.session._host.sitting.table

    @property
    def mode(self):
        return self.session._host.mode

    @property
    def phrases(self):
        return self.session._host.dials.phrases

    def post(self, *items):
        """Returns the lines that came of it."""
        seen = len(self.updates)
        for item in items:
            self.session.post(_typed(item))
        while self.session.step():
            pass
        return [line for update in self.updates[seen:] for line in update.said]

    def type(self, *texts):
        """Returns the update for the last line typed."""
        self.post(*map(Typed, texts))
        return next(update for update in reversed(self.updates) if update.decision)

    def hear(self, reading):
        return self.post(Heard(reading, self.snapshot.ticket))

    def say(self, *steps, **more):
        """One breath, already understood. Returns its update."""
        self.hear(Act(steps, **more))
        return next(update for update in reversed(self.updates) if update.decision)

    def wait(self, seconds):
        self.now += seconds
        return self.post()

    def let_her_speak(self):
        """Play her lines until she stops, for a window or for good."""
        while self.voice.playing is not None:
            number, self.voice.playing = self.voice.playing, None
            self.post(Spoken(number))


def at_table(*meanings, **options):
    sit = Sit(plain=True, voice=True, **options)
    for meaning in meanings:
        settle(sit)
        sit.hear(Act((meaning,)))
    sit.let_her_speak()
    return sit


def settle(sit):
    sit.let_her_speak()
    while sit.snapshot.context.window:
        sit.wait(1)
        sit.let_her_speak()


def _typed(item):
    """Tests write meanings as their ids."""
    match item:
        case Heard(decision):
            return replace(item, decision=_typed(decision))
        case Tapped(meaning) | Ignore(meaning=str(meaning)) if type(meaning) is str:
            return replace(item, meaning=parse(meaning))
        case Act(steps, left):
            return replace(item, steps=_meanings(steps), left=_meanings(left))
        case Ask(choices):
            return replace(item, choices=_meanings(choices))
    return item


def _meanings(some):
    return tuple(parse(one) if type(one) is str else one for one in some)


def ids(update_or_lines):
    return [line.id for line in getattr(update_or_lines, "said", update_or_lines)]


def words(update_or_lines):
    return " ".join(line.text for line in getattr(update_or_lines, "said", update_or_lines))
