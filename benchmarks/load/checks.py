"""Checks what the simulated players were told against the database."""

import asyncio

from benchmarks.load.crowd import Crowd
from benchmarks.load.temporary_site import Site


async def check_actions(site: Site, crowd: Crowd) -> tuple[int, list[str]]:
    """How many acknowledged actions there are, and each game that lost, doubled or changed one."""
    acked = [(run, len(run.acked_at)) for race in crowd.races for run in race if run.game_id]
    logs = await asyncio.to_thread(site.stored_logs)
    faults = [
        f"Game {run.game_id}: {count} actions acknowledged, but the log is {logs[run.game_id]}."
        for run, count in acked
        if len(logs[run.game_id]) < count or logs[run.game_id] != run.plan[: len(logs[run.game_id])]
    ]
    return sum(count for _, count in acked), faults


def check_results(site: Site, crowd: Crowd) -> tuple[int, list[str]]:
    """How many races ended, and each player who was shown another order than the rules give."""
    rows = site.query("SELECT id, status, elapsed_ms, moves, progress, progress_ms FROM games_game")
    order = {
        game_id: (0, elapsed_ms, moves) if status == "won" else (1, -progress, progress_ms)
        for game_id, status, elapsed_ms, moves, progress, progress_ms in rows
    }
    ended = [race for race in crowd.races if all(run.final_ranks for run in race)]
    faults = []
    for race in ended:
        ranks = {
            run.name: 1 + sum(order[rival.game_id] < order[run.game_id] for rival in race) for run in race
        }
        faults += [
            f"{run.name} saw {run.final_ranks}, not {ranks}." for run in race if run.final_ranks != ranks
        ]
    return len(ended), faults


def stale_standings(crowd: Crowd) -> int:
    """How many players do not yet see every rival's last move. For a crowd that has stopped acting."""
    return sum(
        any(run.rivals_moves.get(rival.name, 0) != rival.moves for rival in race)
        for race in crowd.current.values()
        for run in race
    )
