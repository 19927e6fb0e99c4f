"""Checks what the simulated players were told against the database."""

import asyncio

from benchmarks.load.crowd import Crowd
from benchmarks.load.temporary_site import Data, Site

Acked = dict[str, tuple[int, list[str]]]
"""By game, the number of acknowledged actions and the plan that they followed."""


def acknowledged(crowd: Crowd, *, latest: int = 0) -> Acked:
    return {run.game_id: (len(run.acked_at), run.plan) for run in crowd.runs[-latest:] if run.game_id}


def count_actions(acked: Acked) -> int:
    return sum(count for count, _ in acked.values())


async def check_actions(site: Site, crowd: Crowd, *, latest: int = 0) -> tuple[int, list[str]]:
    """How many acknowledged actions there are, and each game that lost, doubled or changed one."""
    acked = acknowledged(crowd, latest=latest)
    return count_actions(acked), await asyncio.to_thread(wrong_logs, site, acked)


def wrong_logs(data: Data, acked: Acked) -> list[str]:
    logs = data.stored_logs(acked)
    return [
        f"Game {game_id}: {count} actions acknowledged, but the log is {logs[game_id]}."
        for game_id, (count, plan) in acked.items()
        if len(logs[game_id]) < count or logs[game_id] != plan[: len(logs[game_id])]
    ]


def order_of_games(site: Site) -> dict[str, tuple[int, int, int]]:
    """Gives each game a key that sorts it as the rules of a race do."""
    rows = site.query("SELECT id, status, elapsed_ms, moves, progress, progress_ms FROM games_game")
    return {
        game_id: (0, elapsed_ms, moves) if status == "won" else (1, -progress, progress_ms)
        for game_id, status, elapsed_ms, moves, progress, progress_ms in rows
    }


def check_results(site: Site, crowd: Crowd) -> tuple[int, list[str]]:
    """How many races ended, and each player who was shown another order than the rules give."""
    order = order_of_games(site)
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
