"""`voicemaster hear`: what she would make of recorded speech, or of its words."""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from voicemaster.cli.options import ConfigFile, Language, ModelDir
from voicemaster.language.context import ANSWERS, Context
from voicemaster.language.meanings import reported
from voicemaster.listening.decision import Act, Ask, Decision
from voicemaster.rules.cards import NATIONS, Nation
from voicemaster.system.errors import BadInput
from voicemaster.system.streams import or_warning

if TYPE_CHECKING:
    from voicemaster.hearing.speakers import Voices
    from voicemaster.hearing.speakers.encoder import Encoder
    from voicemaster.settings.config import HearingSettings
    from voicemaster.understanding.phrases import Phrasebook

app = typer.Typer()
Report = dict[str, Any]


@app.command()
def hear(
    prompt: Annotated[str, typer.Option(metavar="PROMPT", help=f"One of: {', '.join(ANSWERS)}.")],
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE...]", help="WAV files.")
    ] = None,
    words: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A text file, one utterance a line, in place of sound."),
    ] = None,
    player: Annotated[
        list[str] | None, typer.Option(metavar="NATION=NAME", help="Who plays a nation.")
    ] = None,
    voice: Annotated[
        list[str] | None,
        typer.Option(metavar="NATION=FILE", help="A WAV file of that nation's person talking."),
    ] = None,
    model: ModelDir = None,
    config: ConfigFile = None,
    lang: Language = None,
) -> None:
    """Print the commands that she hears in each file, as if one prompt were open throughout."""
    from voicemaster.cli import chairs
    from voicemaster.settings.config import load_config
    from voicemaster.understanding.phrases import load_phrases

    if prompt not in ANSWERS:
        remedy = f"Choose one of: {', '.join(ANSWERS)}."
        raise BadInput("--prompt", f"there is no prompt {prompt!r:.60}", remedy)
    if bool(files) == bool(words):
        cause = "was given both sound and words" if files else "was given nothing to hear"
        raise BadInput("hear", cause, "Give either WAV files or --words FILE.")
    if words and voice:
        raise BadInput("--voice", "needs sound to compare with", "Give WAV files, not --words.")
    flags = {"language": lang, "hearing.model": model, **chairs.names(player or [])}
    settings = load_config(config, flags)
    phrases = load_phrases(settings.language, settings.own_lines)
    names = tuple(settings.players.named().items())
    context = Context(prompt, strict=settings.hearing.strict, names=names)
    if words:
        reports = _lines(words, phrases, context)
    else:
        reports = _recordings(files or [], voice or [], settings.hearing, phrases, context)
    for one in reports:
        print(json.dumps(one), flush=True)


def report(decisions: Iterable[tuple[float | None, Decision]]) -> Report:
    """Each decision comes with the second at which it was made."""
    commands: list[Report] = []
    doubts: list[Report] = []
    last = 0  # where the latest act's commands begin
    for at, decision in decisions:
        when = {} if at is None else {"at": round(at, 2)}
        if isinstance(decision, Act):
            del commands[last if decision.instead else len(commands) :]
            last = len(commands)
            commands += [one | when for one in map(reported, decision.steps) if one]
        elif isinstance(decision, Ask):
            meanings = [str(one) for one in decision.choices]
            doubts.append({"meaning": meanings[0], "meanings": meanings} | when)
    return {"commands": commands, "doubts": doubts}


def _lines(path: Path, phrases: "Phrasebook", context: Context) -> Iterator[Report]:
    from voicemaster.listening.words import decide_spoken
    from voicemaster.system.files import read_text

    lines = read_text(path).split("\n")
    for line in lines if lines[-1] else lines[:-1]:
        yield {"words": line, **report([(None, decide_spoken(phrases, line, context))])}


def _recordings(
    files: list[str],
    introductions: list[str],
    settings: "HearingSettings",
    phrases: "Phrasebook",
    context: Context,
) -> Iterator[Report]:
    from voicemaster.audio.wav import read_wav
    from voicemaster.hearing.recogniser import SpeechModel
    from voicemaster.hearing.whisper import Whisper
    from voicemaster.listening.listener import Listener
    from voicemaster.listening.vocabulary import Vocabulary
    from voicemaster.models import rescoring_model, speech_model

    for file in files:  # a wrong path should not wait for a model, or for the files before it
        next(read_wav(Path(file)), None)
    encoder, voices = _introduced(introductions)
    vocabulary = Vocabulary(SpeechModel(speech_model(phrases.language, settings.model)), phrases)
    whisper = None
    with or_warning("She will hear less well."):
        if settings.second_opinion and (folder := rescoring_model(phrases.language)):
            whisper = Whisper(folder)
    for nation, name in context.names:
        if not vocabulary.can_hear(name):
            print(f"voicemaster: the model lacks the name {name!r}; say {nation}.", file=sys.stderr)
    for file in files:
        listener = Listener(vocabulary, whisper, encoder, context)
        heard = report(listener.play(read_wav(Path(file)), context, voices))
        yield {"file": file, **heard, **({"speakers": listener.speakers} if voices else {})}


def _introduced(introductions: list[str]) -> tuple["Encoder | None", "Voices"]:
    import numpy as np

    from voicemaster.audio.samples import RATE
    from voicemaster.audio.wav import read_wav
    from voicemaster.hearing.speakers import Voices
    from voicemaster.hearing.speakers.encoder import Encoder
    from voicemaster.models import speaker_model

    encoder, voices = None, Voices()
    for introduction in introductions:
        written, _, file = introduction.partition("=")
        if not file or (nation := written.strip().lower()) not in NATIONS:
            remedy = f"Write --voice ussr=FILE; the nations are {', '.join(NATIONS)}."
            raise BadInput("--voice", f"{introduction!r:.60} is not NATION=FILE", remedy)
        samples = np.concatenate([np.zeros(0, np.float32), *read_wav(Path(file))])[: 60 * RATE]
        encoder = encoder or Encoder(speaker_model())
        if (embedding := encoder.embed(samples, password=True)) is None:
            raise BadInput(file, "holds no speech", "Give four or five seconds of one person.")
        voices = voices.enrol([Nation(nation)], embedding)
    return encoder, voices
