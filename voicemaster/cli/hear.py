"""`voicemaster hear`: what she would make of recorded speech, or of its words."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from voicemaster.cli.options import ConfigFile, Language, ModelDir
from voicemaster.language.context import ANSWERS, Context
from voicemaster.system.errors import BadInput

if TYPE_CHECKING:
    from voicemaster.understanding.phrases import Phrasebook
    from voicemaster.understanding.readings import Reading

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
    model: ModelDir = None,
    config: ConfigFile = None,
    lang: Language = None,
) -> None:
    """Print the commands that she hears in each file, as if one prompt were open throughout."""
    from voicemaster.settings.config import load_config
    from voicemaster.understanding.phrases import load_phrases

    if prompt not in ANSWERS:
        remedy = f"Choose one of: {', '.join(ANSWERS)}."
        raise BadInput("--prompt", f"there is no prompt {prompt!r:.60}", remedy)
    if bool(files) == bool(words):
        cause = "was given both sound and words" if files else "was given nothing to hear"
        raise BadInput("hear", cause, "Give either WAV files or --words FILE.")
    settings = load_config(config, {"language": lang, "hearing.model": model})
    phrases = load_phrases(settings.language, settings.own_lines)
    context = Context(prompt, strict=settings.hearing.strict)
    if words:
        reports = _lines(words, phrases, context)
    else:
        reports = _recordings(files or [], settings.hearing.model, phrases, context)
    for report in reports:
        print(json.dumps(report), flush=True)


def _lines(path: Path, phrases: "Phrasebook", context: Context) -> Iterator[Report]:
    from voicemaster.system.files import read_text
    from voicemaster.understanding.understand import understand_speech

    lines = read_text(path).split("\n")
    for line in lines if lines[-1] else lines[:-1]:
        yield {"words": line, **_report([({}, understand_speech(phrases, line, context))])}


def _recordings(
    files: list[str], model: str, phrases: "Phrasebook", context: Context
) -> Iterator[Report]:
    from voicemaster.audio.wav import read_wav
    from voicemaster.hearing.listener import Listener
    from voicemaster.hearing.recogniser import SpeechModel
    from voicemaster.hearing.recording import listen_to
    from voicemaster.models import speech_model

    for file in files:  # a wrong path should not wait for a model, or for the files before it
        next(read_wav(Path(file)), None)
    speech = SpeechModel(speech_model(phrases.language, model))
    decoder = None
    for file in files:
        listener = Listener(speech, phrases, decoder)
        decoder = listener.decoder
        heard = listen_to(listener, read_wav(Path(file)), context)
        yield {"file": file, **_report(({"at": round(at, 2)}, one) for at, one in heard)}


def _report(readings: Iterable[tuple[Report, "Reading"]]) -> Report:
    """Each reading comes with the keys to add to its entry."""
    from voicemaster.language.meanings import reported
    from voicemaster.understanding.readings import Command, Doubt

    commands, doubts = [], []
    for keys, reading in readings:
        if isinstance(reading, Command) and (command := reported(reading.meaning)):
            commands.append(command | keys)
        elif isinstance(reading, Doubt):
            doubts.append({"meaning": reading.meanings[0], "meanings": reading.meanings} | keys)
    return {"commands": commands, "doubts": doubts}
