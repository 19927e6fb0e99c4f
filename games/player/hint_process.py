"""Answers a web process's requests for hints, which come pickled on standard input, until that closes."""

import os
import pickle
import sys
from contextlib import suppress

from games.player.advice import advise
from games.player.playing import warm_up


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(5)
    warm_up()
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(advise(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.flush()


if __name__ == "__main__":
    main()
