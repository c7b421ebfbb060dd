"""A session with phones that need no socket. A phone is any name, which serves as its badge."""

import json
from collections import defaultdict
from functools import cache

from tests.support.table import Sit
from voicemaster.art.words import load_words
from voicemaster.frontends.web.room import Room
from voicemaster.rules.cards import NATIONS
from voicemaster.rules.seating import Seating


@cache
def words_in(language):
    return load_words(language, None, "page.toml")


class Lounge(Sit):
    """Four people and no cards, unless `seating` says otherwise. The television is always on."""

    def __init__(self, settings=None, seating=Seating(dealt=True), **options):  # noqa: B008
        self.room, self.told = None, defaultdict(list)
        self.present = {"television"}
        super().__init__(settings, seating=seating, **{"ask": bool(seating)} | options)
        self.room = Room(self.snapshot, self.session.post, words_in, lambda: self.now)
        for update in self.updates:
            self.room.publish(update)

    def show(self, update):
        super().show(update)
        if self.room:
            self._deliver(self.room.publish(update))

    def view(self, phone="television"):
        return json.loads(self.room.message(phone))["view"]

    def large(self, phone="television"):
        return [each["meaning"] for each in self.view(phone)["buttons"]["large"]]

    def hands(self, phone):
        return [hand["nation"] for hand in self.view(phone)["hands"]]

    def queue(self, phone, **message):
        """Send it, but leave the session no time to act."""
        if phone not in self.present:
            self.present.add(phone)
            self.room.connected(self.present)
        self._deliver(self.room.take(phone, message))

    def send(self, phone, **message):
        """Returns the lines that came of it."""
        self.queue(phone, **message)
        return self.post()

    def tap(self, phone, meaning):
        return self.send(phone, tap=meaning, ticket=self.snapshot.ticket)

    def sit(self, phone, nation, name="", action="sit"):
        return self.send(phone, action=action, nation=nation, name=name)

    def answer(self, phone, yes):
        """The first request for a chair."""
        return self.send(phone, request=self.view(phone)["requests"][0]["number"], yes=yes)

    def switch(self, *phones, on):
        self.present = self.present | {*phones} if on else self.present - {*phones}
        self.room.connected(self.present)
        return self.post()

    def seat_everyone(self):
        """Each on a phone named after the nation."""
        for nation in NATIONS:
            if nation in self.snapshot.seating.people:
                self.sit(nation, nation)
        return self

    def _deliver(self, news):
        for phone, message in news.told:
            self.told[phone].append(json.loads(message))
