"""Composes whole breaths from the examples of lines/, with what each word does in them."""

from collections import defaultdict
from itertools import accumulate
from random import Random
from typing import NamedTuple

from voicemaster.language import intents
from voicemaster.language.context import Context
from voicemaster.language.intents import CARD, INTENTS, PROMPTS, Risk, Slot
from voicemaster.rules.cards import NATIONS
from voicemaster.understanding import lexicon
from voicemaster.understanding.examples import SLOT, fill
from voicemaster.understanding.labels import LABELS, Cue, Gloss, Piece
from voicemaster.understanding.lexicon import Lexicon
from voicemaster.understanding.tagger import ASIDE, FIRST_STEP, WITHDRAWN, Role

TURN_ONE = Context("call")
PEOPLE = dict(zip(NATIONS, ("Zadig", "Zazie", "Zelig", "Zorro"), strict=True))
IGNORED = -100  # a role that is not learned
CALLS, VERDICTS = ("pass", "capture", "denounce"), ("truth", "lie")
SAID_TWICE = ("undo", "repeat", "pause", "advice", "done")  # "that's wrong, go back" is one undo
REQUESTS = [
    *("undo", "pause") * 6,
    *(
        name
        for name, one in INTENTS.items()
        if one.anytime and one.risk in (Risk.REQUEST, Risk.GRAVE) and name in LABELS
        if name != intents.NAME and not name.endswith(("_on", "_off"))
    ),
]
IN_PLAY = ("call",) * 6 + ("verdict",) * 4 + ("claim", "reveal") * 3 + ("claim", "denounce")
ANYWHERE = IN_PLAY * 2 + PROMPTS + ("lesson", "over", "call") * 2
ANSWERS = {
    "call": CALLS,
    "denounce": (CARD,),
    "claim": (CARD,),
    "reveal": (CARD,),
    "verdict": VERDICTS,
}
# What the context must hold for a label to count, and where it is then likely.
NEEDS = {
    "follow": ("advised", ("call", "call", "verdict")),
    "help:why": ("advised", ("call", "call", "verdict")),
    intents.WAS: ("last_card", ("call", "call", "lay", "over", "order")),
    intents.NAME: ("naming", ("lesson", "call", "opening")),
    Gloss.SAME_QUESTION: ("question", ANYWHERE),
    Gloss.FIRST: ("choices", (*IN_PLAY, "confirm")),
    Gloss.SECOND: ("choices", (*IN_PLAY, "confirm")),
    Gloss.CORRECTION: (None, ("verdict",)),
}
FLAGS = ("advised", "last_card", "naming", "question", "choices", "done", "yes", "no")
# How often each label is drawn alone, where most are drawn once.
OFTEN = {
    **dict.fromkeys((*CALLS, *VERDICTS), 13),
    **dict.fromkeys(("done", "follow", "pause", intents.NAME, Gloss.SAME_QUESTION), 6),
    **dict.fromkeys((intents.WAS, "fix", "undo", "help:allies", "help:deck"), 2.5),
    **dict.fromkeys(("rematch", "swap", "help:played", "help:why", "yes", "no"), 2),
    CARD: 28,
    Gloss.UNKNOWN: 8,
    Gloss.TALK: 175,
}
_OFTEN = [*accumulate(OFTEN.get(one, 1.7 if one.startswith("help") else 1.2) for one in LABELS)]
# Of talk.
SOURCES = {
    "remark": 120,
    "framed": 11,
    "denial": 12,
    "aside": 7,
    "guess": 7,
    "salad": 8,
    "speech": 8,
}
_PROMPTS_OF = {
    **{f"@{one}": ("call",) * 2 for one in CALLS},
    **{f"@{one}": ("verdict",) * 2 for one in VERDICTS},
    lexicon.CARD: ("claim", "reveal", "reveal", "claim", "call"),
    "@done": ("lesson", "order"),
    "@refuse": ("order",),
    "@rematch": ("over",),
}
_ROLES = {"actor": Role.ACTOR, "name": Role.NAME}
_VALUES = ("card", "nation", "faction", "number")
_MOVES = {f"@{one}" for one in (*CALLS, *VERDICTS, Piece.RETRACTION)} | {"cards", "suits"}
_CUES = frozenset(f"@{one}" for one in (Cue.ASKED, Cue.DENIED, Cue.SUPPOSED, Cue.REPORTED))


class Run(NamedTuple):
    """Some text whose words all have one place and one role."""

    text: str
    place: int
    role: int | None = Role.NONE  # None: a card in it fills the slot


class Clause(NamedTuple):
    label: str
    shared: bool = False
    late: bool = False


class Breath(NamedTuple):
    tokens: list
    places: list
    roles: list
    pauses: list  # whether a comma follows each token, shown or not
    clauses: list
    situation: list


class Composer:
    def __init__(self, phrases, common, seed=0):
        self.phrases, self.common, self.chance = phrases, common, Random(seed)
        self.lexicon = Lexicon(phrases, phrases.keys)
        self.templates = defaultdict(list)
        for one in phrases.templates:
            self.templates[one.label, one.prompt].append(one)
        # A wide template is drawn more often, though less than its width would have it.
        self.widths = {
            name: [*accumulate((1 + sum(map(one.text.count, "|[<<<"))) ** 0.7 for one in group)]
            for name, group in self.templates.items()
        }
        self.set_phrases = defaultdict(list)
        for one in phrases.phrases:
            if one.share and not one.prompt:
                self.set_phrases[intents.label(one.meaning)].append(one)
        self.shares = {
            name: [*accumulate(one.share for one in group)]
            for name, group in self.set_phrases.items()
        }

    def breath(self):
        makers = self.single, self.corrected, self.chained, self.spoilt, self.requests
        (make,) = self.chance.choices(makers, (69, 11, 10, 5.5, 4.5))
        self.flags = {flag for flag in FLAGS if self.odds(0.3 if flag == "last_card" else 0.06)}
        prompt, runs, clauses = make()
        return self.tokenised(self.addressed(runs, clauses), clauses, prompt)

    def single(self):
        (label,) = self.chance.choices(LABELS, cum_weights=_OFTEN)
        if label == Gloss.TALK:
            return self.talk()
        prompt = self.prompt_for(label)
        if label in VERDICTS and prompt == "claim":  # a longer one might hold the claim too
            return prompt, self.padded(self.say(label, prompt, short=1)[0]), [Clause(label)]
        runs, shared = self.say(label, prompt, short=0.3 if label == "pause" else 0.2)
        if label in (*CALLS, *VERDICTS, CARD):
            runs = self.argued(runs, label, prompt)
        if label in (*CALLS, *VERDICTS, CARD, "follow") and self.odds(0.16):
            if not any(run.role == Role.ACTOR for run in runs):
                runs, label = self.called(runs, label, prompt)
        elif label in ("follow", "done", "rematch", "swap", intents.WAS) and self.odds(0.1):
            runs = self.argued(runs, CARD, prompt, 1)
        elif label == "pause" and self.odds(0.35):
            runs += [self.comma(), *self.chat()]
        elif label in SAID_TWICE and self.odds(0.2):
            runs += [self.comma(), *self.say(label, prompt)[0]]
        elif label in INTENTS and INTENTS[label].anytime and self.odds(0.08):
            runs = [*self.chat(), *runs]
        if label == intents.NAME and prompt == "lesson" and self.odds(0.15):
            runs += [self.comma(), *self.chat()]  # a password, at the roll call
        plain = label in ("yes", "no", "done", "follow") and self.odds(0.8)  # not "no, yes"
        return prompt, runs if plain else self.padded(runs), [Clause(label, shared)]

    def talk(self):
        """Mostly at a prompt whose answers it could be taken for."""
        (source,) = self.chance.choices([*SOURCES], [*SOURCES.values()])
        runs, prompts = getattr(self, source)()
        marks = self.marks(runs)
        near = [prompt for mark in sorted(marks) for prompt in _PROMPTS_OF.get(mark, ())]
        if source == "remark" and not near and self.odds(0.5):
            return self.talk()
        prompts = prompts or (near if near and self.odds(0.75) else ANYWHERE)
        padded = self.padded(runs)
        holds = "@pause" in self.marks(padded) - marks and not marks & _MOVES  # "hang on, …"
        return self.chance.choice(prompts), runs if holds else padded, [Clause(Gloss.TALK)]

    # Each of these gives some talk, and the prompts at which it is talk, unless it is at any.

    def remark(self):
        runs = self.draw(Piece.NEAR_MISS if self.odds(0.05) else Gloss.TALK)
        if self.odds(0.3):
            more = self.draw(self.chance.choice((Gloss.TALK, Piece.REASON)))
            runs = [*runs, self.comma(), *more] if self.odds(0.6) else [*more, self.comma(), *runs]
        return runs, None

    def speech(self):
        """Or nearly every long utterance would hold a decision."""
        runs = self.draw(Gloss.TALK)
        for _ in range(self.chance.randint(1, 3)):
            more = self.draw(self.chance.choice((Gloss.TALK, Gloss.TALK, Piece.REASON)))
            runs += [self.comma(), *self.piece(Piece.LINK, FIRST_STEP) * self.odds(0.6), *more]
        return runs, IN_PLAY

    def framed(self):
        if self.odds(0.75):
            return self.draw(Piece.FRAME), None
        cue = self.chance.choice(self.phrases.keys[Cue.SUPPOSED])
        return [Run(f"{cue} {self.filler('move')}", FIRST_STEP)], ("call", "verdict", "reveal")

    def denial(self):
        other = self.chance.choice(("undo", "pause", "concede", "quit", "done", "refuse"))
        keys = self.phrases.keys[self.chance.choice((*CALLS * 2, other))]
        cue = self.chance.choice(self.phrases.keys[Cue.DENIED])
        self.denied = [one for one in keys[:3] if " " not in one] or keys
        if self.odds(0.15):
            denied = self.filler(self.chance.choice(("key", "card")))
            return [Run(f"{cue} {denied}", FIRST_STEP)], None
        return self.draw(Piece.DENIAL), None

    def aside(self):
        self.flags.discard("advised")
        piece = self.chance.choice((Piece.PADDING, Piece.OPENING, Piece.REASON, Piece.REASON))
        return self.draw(piece), IN_PLAY

    def guess(self):
        if self.odds(0.15):
            return self.draw(Gloss.TALK, "reveal"), ("reveal",)
        if self.odds(0.5):
            return self.draw(CARD, self.chance.choice(("denounce", "claim"))), ("call", "verdict")
        if self.odds(0.3):  # a card that is turned over is seen, and never chosen
            runs = self.draw(CARD, "denounce")
            first = self.tokens_of(runs)[0]
            return self.guess() if first.word == lexicon.CARD else (runs, ("reveal",))
        runs = self.draw(CARD, "denounce") if self.odds(0.3) else self.draw(Piece.GUESS)
        hedged = self.marks(runs) & {f"@{Cue.SUPPOSED}", f"@{Cue.OPINION}"}
        return (runs, ("reveal", "reveal", "claim")) if hedged else self.guess()

    def salad(self):
        """Any words at all, often with a move's key word in the midst of them."""
        if self.odds(0.3):
            return [Run(self.words(1, plain=True), FIRST_STEP)], None
        if self.odds(0.5):
            return [Run(self.words(self.chance.randint(1, 9)), FIRST_STEP)], None
        key = self.chance.choice(self.phrases.keys[self.chance.choice((*CALLS, *VERDICTS))])
        key = self.filler("card") if self.odds(0.2) else key
        before, after = (self.words(self.chance.randint(2, 7), 1500) for _ in range(2))
        return [Run(f"{before} {key} {after}", FIRST_STEP)], None

    def tokens_of(self, runs):
        return self.lexicon.tokens("".join(run.text for run in runs))

    def marks(self, runs):
        return {mark for token in self.tokens_of(runs) for mark in (*token.marks, token.word)}

    def argued(self, runs, label, prompt, reasoned=0.42):
        """With a reason, a guess at the card, or the same thing said again."""
        if self.odds(reasoned):
            first, link = self.odds(0.55), self.piece(Piece.LINK) if self.odds(0.25) else []
            reason = self.piece(Piece.REASON) if self.odds(0.5) else self.chat(first and label)
            if first and self.odds(0.15):
                runs = [*runs, self.comma(), *self.piece(Piece.REASON)]
            return [*reason, *link, *runs] if first else [*runs, self.comma(), *link, *reason]
        if self.odds(0.3) and label not in (CARD, "denounce"):
            guess = self.piece(Piece.GUESS)
            return [*guess, *runs] if self.odds(0.25) else [*runs, self.comma(), *guess]
        if self.odds(0.08) and label not in (CARD, "denounce"):
            return [*runs, self.comma(), *self.say(label, prompt, named=False)[0]]
        return runs

    def chat(self, before=None):
        """Talk that has nothing to do with any move. Before a decision it may weigh the others."""
        runs = self.draw(Gloss.TALK)
        barred = {lexicon.HER, *_MOVES, *_CUES, lexicon.CARD}
        if before in (*CALLS, *VERDICTS):
            barred = {
                lexicon.HER,
                *(f"@{one}" for one in (Cue.ASKED, Cue.SUPPOSED, Piece.RETRACTION)),
            }
        if self.marks(runs) & barred:
            return self.chat(before)
        return [Run(" ", ASIDE), *self.moved(runs, ASIDE), self.comma()]

    def corrected(self):
        prompt = self.chance.choice(IN_PLAY)
        labels = ANSWERS[prompt]
        if self.odds(0.05):
            labels = [one for one in INTENTS if INTENTS[one].anytime and one in LABELS]
        first, second = self.chance.choices(labels, k=2)
        if first == second and first not in (CARD, "denounce"):
            second = self.chance.choice(labels)
        said = self.say(first, prompt, short=0.5)[0]
        if self.odds(0.12):  # broken off
            text = "".join(run.text for run in said)
            said = [Run(text[: self.chance.randint(len(text) // 2 + 1, len(text))], WITHDRAWN)]
        said = [*self.moved(said, WITHDRAWN), self.comma()]
        if self.odds(0.22):
            return prompt, self.padded([*said, *self.piece(Piece.ABANDON, WITHDRAWN)], 0), []
        runs, shared = self.say(second, prompt, short=0.5)
        retraction = self.piece(Piece.RETRACTION, WITHDRAWN)
        cards = [at for at, run in enumerate(runs) if run.role == Role.VALUE]
        if cards and self.odds(0.6 if second == "denounce" else 0.35):
            # Only the card is put right: "I denounce weapons, sorry, files".
            wrong = Run(f"{self.filler('card')},", WITHDRAWN)
            runs[cards[0] : cards[0]] = [wrong, *retraction]
        else:
            if self.odds(0.08):  # twice
                again = self.say(self.chance.choice(labels), prompt, short=0.8)[0]
                said += [*self.piece(Piece.RETRACTION), *again, self.comma()]
            runs = [*self.moved(said, WITHDRAWN), *retraction, *self.padded(runs, 0)]
        return prompt, self.padded(runs), [Clause(second, shared)]

    def chained(self):
        """Steps that follow the turn's course."""
        prompt = now = self.chance.choice(("call",) * 6 + ("claim", "verdict") * 3 + IN_PLAY[-1:])
        runs, clauses, late = [], [], self.odds(0.1)
        if prompt == "call" and self.odds(0.05):
            prompt, runs, clauses = "lay", [*self.say("done", "lay")[0]], [Clause("done")]
        while now and len(clauses) < 4 and (len(clauses) < 2 or self.odds(0.55)):
            label, shown = self.chance.choice(ANSWERS[now]), now == "reveal"
            if now == "claim" and clauses:
                shown = self.odds(0.15)  # a Counter Spy
            if shown:
                said = self.draw(Piece.SHOWN)
            elif now == "claim":
                said = self.draw(CARD, "claim")
            else:
                said = self.say(label, now, short=0.45, named=None if clauses else False)[0]
            if label == "denounce" and not any(run.role in (Role.VALUE, None) for run in said):
                continue
            if shown and self.odds(0.06):
                at = next(at for at, run in enumerate(said) if run.role == Role.VALUE)
                wrong = Run(f"{self.filler('card')},", WITHDRAWN)
                said[at:at] = [wrong, *self.piece(Piece.RETRACTION, WITHDRAWN)]
            if not clauses and self.odds(0.08):
                taken = self.say(self.chance.choice(ANSWERS[now]), now, short=0.8)[0]
                runs += self.moved([*taken, self.comma(), *self.piece(Piece.RETRACTION)], WITHDRAWN)
            if clauses:
                joint = self.piece(Piece.JOINT) if self.odds(0.1 if shown else 0.6) else []
                runs += [self.comma(), *joint]
            place = FIRST_STEP + len(clauses)
            runs += [run._replace(place=place) if run.place >= FIRST_STEP else run for run in said]
            clauses.append(Clause(label, late=late))
            after = {"capture": "claim", "claim": "verdict", "reveal": None}
            now = None if shown else after.get(label, after.get(now, "reveal"))
        if self.odds(0.15):
            reason = self.piece(Piece.REASON)
            runs = [*reason, *runs] if self.odds(0.5) else [*runs, self.comma(), *reason]
        return prompt, self.padded([*self.piece(Piece.LATE) * late, *runs]), clauses

    def requests(self):
        labels = [one for one in LABELS if one in INTENTS and INTENTS[one].anytime]
        labels += ["undo", "undo", "pause", "score", "repeat"] * 16
        first = self.chance.choice(labels)
        chosen = [first, self.chance.choice([one for one in labels if one != first])]
        if self.odds(0.3):
            chosen = [intents.NAME] * self.chance.choice((2, 2, 3, 4))
        elif self.odds(0.15):
            chosen = ["undo", self.chance.choice((*CALLS, *VERDICTS))]
        runs = []
        for at, label in enumerate(chosen):
            joint = self.piece(Piece.JOINT) if self.odds(0.85) else []
            runs += [self.comma(), *joint] if at else []
            runs += self.moved(self.say(label, "call", short=0.6)[0], FIRST_STEP + at)
        return self.chance.choice(ANYWHERE), self.padded(runs), [*map(Clause, chosen)]

    def spoilt(self):
        """A command that is asked, or whose key words are other words: the frame alone is talk."""
        prompt = self.chance.choice(IN_PLAY)
        label = self.chance.choice(ANSWERS[prompt] if self.odds(0.8) else LABELS)
        text = "".join(run.text for run in self.say(label, prompt)[0]).strip()
        keys = [
            token
            for token in self.lexicon.tokens(text)
            if f"@{label}" in token.marks or (label == CARD and token.word == lexicon.CARD)
        ]
        if label in ANSWERS[prompt] and not {*",?"} & {*text} and self.odds(0.2):
            text += "?"
        elif keys and label != Gloss.TALK and len(keys) < 4:
            for token in reversed(keys):
                text = text[: token.start] + self.words(1, plain=True) + text[token.end :]
        else:
            return self.single()
        move = label in ANSWERS[prompt]
        clause = Clause(Gloss.TALK if move or self.odds(0.5) else Gloss.UNKNOWN)
        return prompt, self.padded([Run(text, FIRST_STEP)], 0 if "?" in text else 1), [clause]

    def prompt_for(self, label):
        flag, prompts = NEEDS.get(label, (None, None))
        if flag and self.odds(0.85):
            self.flags.add(flag)
        if label in ("done", "yes", "no") and self.odds(0.12):
            self.flags.add(label)
            return self.chance.choice(ANYWHERE)
        intent = INTENTS.get(label)
        if not prompts and intent and intent.prompts and self.odds(0.5 if intent.anytime else 0.92):
            usual = [one for one in IN_PLAY if label in ANSWERS[one]]
            prompts = [*intent.prompts, *usual * 2, *["lesson"] * 3 * (label == "done")]
        return self.chance.choice(prompts or ANYWHERE)

    def say(self, label, prompt, short=0.12, named=None):
        """Its runs, and whether others say it too."""
        if label in self.set_phrases and self.odds(short):
            (phrase,) = self.chance.choices(self.set_phrases[label], cum_weights=self.shares[label])
            if label == CARD and self.odds(0.5):
                return [Run(self.filler("card"), FIRST_STEP, Role.VALUE)], False
            if named is None or not phrase.named:
                role = Role.NONE if label in VERDICTS else None
                return [Run(phrase.text, FIRST_STEP, role)], phrase.named and label in VERDICTS
        special = (label, prompt) in self.templates and self.odds(0.6 if label != CARD else 0.45)
        if special and label == intents.NAME:
            self.flags.add("naming")
        template = self.template(label, prompt if special else None)
        if template.named and named is False:
            return self.say(label, prompt, short, named)
        return self.runs(template), template.named

    def template(self, label, prompt=None):
        group = label, prompt
        return self.chance.choices(self.templates[group], cum_weights=self.widths[group])[0]

    def draw(self, label, prompt=None):
        return self.runs(self.template(label, prompt))

    def piece(self, label, place=ASIDE):
        return [Run(" ", place), *self.moved(self.draw(label), place), self.comma()]

    def runs(self, template):
        parts = SLOT.split(template.draw(self.chance))
        intent = INTENTS.get(template.label)
        takes = intent is None or intent.slots is not Slot.NONE
        literal = None if takes and not {"card", "other_card"} & {*parts[1::2]} else Role.NONE
        if template.label in ("undo", "fix") and "number" not in parts[1::2]:
            literal = Role.VALUE  # "twice", "no captures"
        runs = []
        for at, part in enumerate(parts):
            if at % 2 == 0:
                runs.append(Run(part, FIRST_STEP, literal))
            else:
                role = Role.VALUE if takes and part in _VALUES else _ROLES.get(part, Role.NONE)
                runs.append(Run(self.filler(part, template.label), FIRST_STEP, role))
        return runs

    def filler(self, slot, label=None):
        if slot in ("actor", "person", "nation"):
            return self.somebody(slot, label)
        if slot == "key":
            return self.chance.choice(self.denied)
        if slot in ("move", "request"):
            label = self.chance.choice(REQUESTS if slot == "request" else (*CALLS, *VERDICTS, CARD))
            said = "".join(run.text for run in self.say(label, "", short=0.7)[0])
            return self.filler(slot) if "," in said or "?" in said else said
        text = fill(slot, self.phrases.fillers, self.chance)
        if slot == "name":
            if self.odds(0.3):  # one that she has never met
                text = "".join(self.chance.sample(text * 2, len(text)))
            if self.odds(0.1):
                text += self.chance.choice(" -") + fill(slot, self.phrases.fillers, self.chance)
            return self.chance.choice([*PEOPLE.values()]) if self.odds(0.12) else text.title()
        if "number" in slot and self.odds(0.15):
            return str(self.chance.randint(0, 24))
        return text

    def somebody(self, slot, label):
        """Whoever decides is seldom named in any other way, and mostly named as the actor."""
        nation, decides = self.chance.choice(NATIONS), TURN_ONE.responder
        if label in (*CALLS, *VERDICTS, "follow", Piece.PADDING) and slot != "actor":
            nation = self.chance.choice([*NATIONS[:3], TURN_ONE.sender, TURN_ONE.sender])
        if slot == "actor" and self.odds(0.75):
            nation = TURN_ONE.sender if label == CARD else decides
        return self.named(nation) if slot == "nation" or self.odds(0.88) else self.filler("name")

    def named(self, nation):
        names = self.phrases.names["nations"][nation]
        return PEOPLE[nation] if self.odds(0.6) else self.chance.choice(names)

    def called(self, runs, label, prompt):
        """With someone's name. A call put to the responder is only advice."""
        nation = self.chance.choice((*NATIONS, TURN_ONE.sender, TURN_ONE.responder))
        name = Run(f" {self.named(nation) if self.odds(0.85) else self.filler('name')}, ", ASIDE)
        runs = [name, *runs] if self.odds(0.55) else [*runs, self.comma(), name]
        if label not in (*CALLS, *VERDICTS) or PEOPLE[TURN_ONE.responder] not in name.text:
            return runs, label
        return self.moved(runs, FIRST_STEP), Gloss.TALK

    def padded(self, runs, after=1):
        if self.odds(0.3):
            runs = [*self.piece(self.chance.choice((Piece.PADDING, Piece.OPENING))), *runs]
        if self.odds(0.08):
            runs = [*self.piece(self.chance.choice((Piece.PADDING, Piece.OPENING))), *runs]
        if self.odds(0.2 * after):
            runs = [*runs, self.comma(), *self.piece(Piece.PADDING)]
        return runs

    def addressed(self, runs, clauses):
        label = clauses[0].label if clauses else Gloss.TALK
        intent = INTENTS.get(label)
        request = label != Gloss.TALK and not (intent and intent.risk is Risk.MOVE)
        if self.odds(0.4 if request else 0.02 if label == Gloss.TALK else 0.12):
            name = Run(f" {self.phrases.name}, ", ASIDE, Role.CALL)
            if self.odds(0.2):
                return [*runs, self.comma(), name]
            opening = self.piece(Piece.OPENING) if self.odds(0.15) else []
            return [*opening, name, *runs]
        return runs

    def tokenised(self, runs, clauses, prompt):
        """Half are as the recogniser gives them: bare, and with small words lost or added."""
        text = "".join(run.text for run in runs)
        ends = [*accumulate(len(run.text) for run in runs)]
        label = clauses[-1].label if clauses else Gloss.TALK
        spoken = self.odds(0.5) and not text.endswith("?")
        intent = INTENTS.get(label)
        asks = label in (Gloss.TALK, Gloss.UNKNOWN) or (intent and intent.anytime)
        if asks and not spoken and self.odds(0.6 if intent and label.startswith("help") else 0.2):
            text += "?" * (label != "follow")
        tokens, places, roles, pauses = [], [], [], []
        for token in self.lexicon.tokens(text, tuple(PEOPLE.items())):
            run = runs[next(at for at, end in enumerate(ends) if end >= token.end)]
            heard = self.heard(token, run) if spoken else [self.typed(token)]
            tokens += heard
            places += [run.place] * len(heard)
            pauses += [lexicon.PAUSE in token.marks and one.end > 0 for one in heard]
            roles += [self.role(one, run, label) if one.end else Role.NONE for one in heard]
        if {*places} - {ASIDE, WITHDRAWN} != {*range(FIRST_STEP, FIRST_STEP + len(clauses))}:
            return None
        situation = [f"at:{one}" for one in (prompt, *self.flags)]
        return Breath(tokens, places, roles, pauses, clauses, situation) if tokens else None

    def role(self, token, run, label):
        if token.word == lexicon.HER:
            return Role.CALL if run.role == Role.CALL else Role.NONE
        if run.place == WITHDRAWN or (label == Gloss.TALK and token.section):
            return IGNORED
        if run.role is None:
            return Role.VALUE if token.section in ("cards", "nicknames") else Role.NONE
        return Role.NONE if run.place == ASIDE else run.role

    def typed(self, token):
        lost = {one for one in (lexicon.PAUSE, lexicon.CAPITAL) if self.odds(0.15)}
        return token._replace(marks=token.marks - lost)

    def heard(self, token, run):
        marks = token.marks - {lexicon.QUESTION, lexicon.CAPITAL}
        if not self.odds(0.15):
            marks -= {lexicon.PAUSE}
        token = token._replace(marks=marks | {lexicon.PAUSE} if self.odds(0.015) else marks)
        if not self.odds(0.06):
            return [token]
        stray = self.lexicon.tokens("unk" if self.odds(0.1) else self.words(1, 300, True))[0]
        stray = stray._replace(end=0)
        small = len(token.word) < 4 and not token.section and not marks & _CUES
        if small and run.place != WITHDRAWN and run.role != Role.NAME:
            return self.chance.choice(([], [], [stray]))
        return self.chance.choice(([token], [stray, token], [token, stray]))

    def words(self, count, among=None, plain=False):
        """Common words more often. `plain` ones are neither cues nor names of things."""
        top = among or len(self.common)
        text = " ".join(self.common[int(top ** self.chance.random()) - 1] for _ in range(count))
        if plain and not among:
            text = self.chance.choice(self.common[:3000])
        marks = {mark for token in self.lexicon.tokens(text) for mark in token.marks}
        spoils = marks & (_MOVES | _CUES if plain else _MOVES)
        return self.words(count, among, plain) if spoils else text

    def moved(self, runs, place):
        return [run._replace(place=place) for run in runs]

    def comma(self):
        return Run(", ", ASIDE)

    def odds(self, chance):
        return self.chance.random() < chance
