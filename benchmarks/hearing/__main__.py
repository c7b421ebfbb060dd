"""Measures how well she hears. Run it by `scripts/measure-hearing`; see docs/hearing.md."""

import argparse
from collections import defaultdict
from pathlib import Path

from benchmarks.hearing import listeners, report
from benchmarks.hearing.decoding import MODEL, context_of
from benchmarks.hearing.material import Material

ROOMS = ("table", "party", "lively")
LISTENERS = {
    "ours": listeners.Ours,
    "alone": listeners.OursAlone,
    "plain": listeners.PlainVosk,
    "open": listeners.OpenVosk,
    "pocketsphinx": listeners.PocketSphinx,
    "whisper": listeners.PlainWhisper,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, nargs="?", help="the optional folder")
    parser.add_argument("--model", type=Path, default=MODEL)
    parser.add_argument(
        "--only", nargs="+", default=[""], help="sets whose name holds any of these"
    )
    parser.add_argument("--listeners", nargs="*", choices=LISTENERS, default=["ours", "plain"])
    parser.add_argument("--command", action="append", default=[], help="another `voicemaster`")
    args = parser.parse_args()
    if args.recordings and not args.recordings.is_dir():
        parser.error(f"{args.recordings} is not a folder")
    material = Material(args.recordings)
    sets = {
        **{f"held-out, {room}": material.held_out(room) for room in ROOMS},
        "amid talk": material.amid_talk(),
        "spoken breath": material.breaths(),
        **{f"clips, {room}": material.recorded("clips", room) for room in ROOMS},
        **{f"people, {room}": material.recorded("people", room) for room in ROOMS[:2]},
        "natural, table": material.recorded("natural-en", "table"),
        "real talk": material.real_talk(),
    }
    ears = [LISTENERS[name](args.model) for name in args.listeners]
    ears += [listeners.Command(args.model, command) for command in args.command]
    report.heading()
    for name, clips in sets.items():
        if any(part in name for part in args.only) and (made := list(clips)):
            for listener in ears:
                report.rows(name, listener.name, *run(listener, made))


def run(listener, clips):
    """The trials, and the processor time that they took. Mistakes are never shown."""
    groups, trials, began = defaultdict(list), [], listeners.processor_time()
    for clip in clips:
        groups[context_of(clip.line.prompt, clip.line.players)].append(clip)
    for context, own in groups.items():
        heard = listener.hear([clip.samples for clip in own], context)
        trials += map(report.Trial.of, own, heard)
    return trials, listeners.processor_time() - began


if __name__ == "__main__":
    main()
