"""Picks her name and a command out of talk that goes on around them."""

from collections.abc import Sequence

from voicemaster.audio.recogniser import Word
from voicemaster.dialogue.meanings import Situation
from voicemaster.dialogue.phrases import Phrasebook
from voicemaster.dialogue.understand import is_phrase
from voicemaster.dialogue.words import Words, split
from voicemaster.hearing.utterances import Utterance

BREAK = 0.1  # seconds between two words, enough for another voice to take over
OTHER_VOICE_DB = 6.0  # between two words
LONGEST = 10  # words in a command
PROOF = 3  # words after a command, which show that it is over though the talk is not


def spot(
    phrases: Phrasebook, utterance: Utterance, words: Sequence[Word], situation: Situation
) -> Sequence[Word] | None:
    """Her name and the command after it, if the words hold both; her name if they end on it."""

    def level(word: Word) -> float:
        return utterance.level(word.start, word.end)

    def apart(word: Word, other: Word, name: Word) -> bool:
        pause = max(word.start, other.start) - min(word.end, other.end)
        return pause >= BREAK or level(other) < level(name) - OTHER_VOICE_DB

    lists = phrases.words
    for at in _names(phrases, [word.text for word in words]):
        name, after = words[at], words[at + 1 :]
        quoted = at and lists["quoting"].closing(split(words[at - 1].text))
        if quoted and not apart(name, words[at - 1], name):
            continue
        if not after:
            return [name]
        # Another voice may fill the pause after her name.
        resumes = next(
            (n for n, word in enumerate(after) if level(word) > level(name) - OTHER_VOICE_DB), 0
        )
        for rest in (after, after[resumes:]) if resumes else (after,):
            length = _command_length(phrases, [word.text for word in rest], situation)
            command, talk = rest[:length], rest[length:]
            if not command or (utterance.cut_end and not talk):
                continue
            if not talk or apart(command[-1], talk[0], name):
                return [name, *command]
            runs_on = lists["running_on"].opening(_split(talk)) or lists["about_her"].opening(
                _split(rest)
            )
            if not runs_on and (len(talk) >= PROOF or utterance.cut_end):
                return [name, *command]
    return None


def command_waits(phrases: Phrasebook, so_far: str, situation: Situation) -> bool | None:
    """Whether unfinished talk holds a whole command for her. None while one may be under way."""
    words = so_far.split()
    for at in _names(phrases, words):
        rest = words[at + 1 :]
        length = _command_length(phrases, rest, situation)
        if length and len(rest) >= length + PROOF:
            return True
        if len(rest) < LONGEST:
            return None
    return False


def _names(phrases: Phrasebook, words: Sequence[str]) -> list[int]:
    return [at for at, word in enumerate(words) if split(word) in phrases.words["name"]]


def _command_length(phrases: Phrasebook, words: Sequence[str], situation: Situation) -> int:
    lengths = range(min(len(words), LONGEST), 0, -1)
    return next((n for n in lengths if is_phrase(phrases, " ".join(words[:n]), situation)), 0)


def _split(words: Sequence[Word]) -> Words:
    return split(" ".join(word.text for word in words))
