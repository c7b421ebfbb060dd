"""python -m benchmarks.speakers fit|accuracy|games [--recordings DIR] [--model DIR]"""

import argparse
from pathlib import Path

from benchmarks.hearing.corpus import Recordings
from benchmarks.hearing.rooms import RandomRooms, Rooms
from benchmarks.speakers import accuracy, fit, games
from benchmarks.speakers.people import people
from voicemaster.hearing.speakers.encoder import Encoder
from voicemaster.models import speaker_model


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("part", choices=("fit", "accuracy", "games"))
    parser.add_argument("--recordings", type=Path, help="real people: see docs/speakers.md")
    parser.add_argument("--model", type=Path, default=Path(".cache/test-model"), help="Vosk's")
    parser.add_argument("--games", type=int, default=4, help="how many of each kind")
    args = parser.parse_args()
    encoder, held_out = Encoder(speaker_model()), args.part != "fit"
    recordings = Recordings(args.recordings, held_out)
    group = list(people(recordings, held_out))
    if args.part == "fit":
        fit.fit(list(fit.clips(encoder, group, RandomRooms(recordings))))
    elif args.part == "accuracy":
        accuracy.report(encoder, group, Rooms(recordings))
        accuracy.speed(encoder, group[0])
    else:
        games.report(encoder, group, Rooms(recordings), args.model, args.games)


if __name__ == "__main__":
    main()
