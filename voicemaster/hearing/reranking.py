"""Ranks what Vosk may have heard anew, by its score and Whisper's together."""

from collections.abc import Iterator

from voicemaster.hearing.grammar import Grammar
from voicemaster.hearing.recogniser import N_BEST
from voicemaster.hearing.segmenter import Segment
from voicemaster.hearing.transcript import Hypothesis, Transcript, Word
from voicemaster.hearing.whisper import Whisper

BRANCHES = 48  # words in the tree of hypotheses, which bounds the time taken
MARGIN = 0.45  # seconds of the room that Whisper hears on either side
ONE_WORD = 1.0  # seconds


def reranked(
    whisper: Whisper, grammar: Grammar, first: Transcript, enhanced: Transcript | None
) -> Transcript:
    own = (enhanced or first).segment  # the enhanced pass knows where the loudest voice is
    offered = [one for heard in filter(None, (enhanced, first)) for one in _offered(heard, own)]
    offered.sort(key=lambda one: -one.score)
    # A call in an odd voice may be in none of them.
    calls = grammar.commonest if offered and own.end - own.start < ONE_WORD else []
    pool = _pool(grammar, offered)
    for text in calls:
        pool.setdefault(text, Hypothesis((Word(text, own.start, own.end),), offered[-1].score))
    sound = own.samples[own.index(own.start - MARGIN) : own.index(own.end + MARGIN)]
    opinions = zip(pool.values(), whisper.scores(sound, [*pool]) if pool else (), strict=True)
    # Vosk's score counts for half, since Whisper is the better judge.
    ranked = (
        Hypothesis(one.words, one.score / 2 + opinion, grammar.prior(one.words) / 2, opinion)
        for one, opinion in opinions
    )
    return Transcript(own, sorted(ranked, key=lambda one: -one.score)[:N_BEST])


def _offered(heard: Transcript, own: Segment) -> Iterator[Hypothesis]:
    """Each hypothesis with and without its soft ends, scored from the best of them."""
    for every, score, *_ in heard.hypotheses:
        words = tuple(
            one for one in every if own.start - MARGIN <= one.start <= own.end + MARGIN / 2
        )
        for first, last in heard.loud_stretches(words):
            behind = heard.hypotheses[0].score - score + (last - first < len(words))
            yield Hypothesis(words[first:last], -behind)


def _pool(grammar: Grammar, offered: list[Hypothesis]) -> dict[str, Hypothesis]:
    """As many of the first as the tree has room for, by their text."""
    pool, tree = dict[str, Hypothesis](), set[tuple[str, ...]]()
    for one in offered:
        words = grammar.as_heard(one.words)
        grown = tree | {words[:end] for end in range(len(words) + 1)}
        if len(grown) <= BRANCHES:
            tree = grown
            pool.setdefault(" ".join(words), one)
    return pool
