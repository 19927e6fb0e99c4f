"""Recordings of ghosts and bots: their figures after each action, worked out once and looked up by time."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any, TypeAlias

from games.engine import Play, Status
from games.models import Deal
from games.play.state import Event, Logged, State
from games.results import Figures

Recording: TypeAlias = Sequence[Sequence[Any]]
"""A row for the start and one for each entry: the time, the action, then the other `Figures`."""


def figures_of(state: State) -> Figures:
    play = state.play
    runs = len(play.position.runs)
    return Figures(
        state.at_ms, play.status.value, play.progress, state.progress_ms, play.moves, play.score, runs
    )


def record(deal: Deal, log: Iterable[Logged], limit_ms: int) -> Recording:
    state = State(Play.begin(deal.start))
    rows = [(0, "", *figures_of(state)[1:])]
    for entry in takewhile(lambda entry: entry.at_ms < limit_ms, log):
        state = state.after_entry(entry)
        rows.append((state.at_ms, entry.action, *figures_of(state)[1:]))
    return rows


def as_log(recording: Recording, limit_ms: int) -> list[Logged]:
    """Returns a recording as a game's log, which ends as expired if it is unfinished at the time limit."""
    rows = recording[1 : _rows_by(recording, limit_ms)]
    log = [Logged(seq, action, at_ms) for seq, (at_ms, action, *_) in enumerate(rows, 1)]
    if figures_at(recording, limit_ms).status == Status.PLAYING:
        log.append(Logged(len(log) + 1, Event.EXPIRE.value, limit_ms))
    return log


def figures_at(recording: Recording, at_ms: int) -> Figures:
    row = recording[_rows_by(recording, at_ms) - 1]
    return Figures(row[0], *row[2:])


def final_figures(recording: Recording, limit_ms: int) -> Figures:
    figures = figures_at(recording, limit_ms)
    if figures.status == Status.PLAYING:
        return figures._replace(status=Status.EXPIRED.value, elapsed_ms=limit_ms)
    return figures


def next_step_ms(recording: Recording, at_ms: int) -> int | None:
    index = _rows_by(recording, at_ms)
    return recording[index][0] if index < len(recording) else None


def _rows_by(recording: Recording, at_ms: int) -> int:
    return bisect_right(recording, at_ms, key=lambda row: row[0])
