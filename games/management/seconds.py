"""The `--seconds` option of the commands that run the solver."""

import math
from argparse import ArgumentParser, ArgumentTypeError


def add_seconds(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seconds", type=_seconds, default=1.0, help="CPU time for each position, on one core. Default: 1."
    )


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise ArgumentTypeError(f"{text!r} is not a number of seconds above 0, like 1 or 0.5.")
    return seconds
