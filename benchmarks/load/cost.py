"""Server CPU per stored action in a closed loop, beside a stock echo consumer in the same run."""

import asyncio
import statistics
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from websockets.asyncio.client import ClientConnection

from benchmarks.load.client import Client, act_frame, read_frame
from benchmarks.load.temporary_site import LINE, MODE, Site, cpu_seconds
from benchmarks.load.yardstick import yardstick

SOCKETS = 200
MANY_SOCKETS = 2000
STRETCH = [*LINE[:39], "restart"]
"""What each socket plays in one timing: the same moves, whatever came before."""
ROUNDS = 3
IDLE_SECONDS = 6
TO_AND_FRO = [LINE[0], "undo"] * 1000


@dataclass
class Table:
    socket: ClientConnection
    game_id: str = ""
    acknowledged: list[str] = field(default_factory=list)

    async def play(self, actions: Sequence[str]) -> None:
        for action in actions:
            seq = len(self.acknowledged) + 1
            await self.socket.send(act_frame(seq, action))
            frame = read_frame(await self.socket.recv(decode=False))
            if frame.type == "refused" or frame.seq != seq:
                raise RuntimeError(f"Action {seq}, {action}, got {frame}.")
            self.acknowledged.append(action)


async def measure_cost(site: Site) -> dict[str, object]:
    """The first three cases take turns, so that the machine's drift falls on all alike."""
    server = site.servers[0]
    client, pid = Client([server.url]), server.process.pid
    players = site.populate(players=SOCKETS, deals=SOCKETS * (ROUNDS + 1) + MANY_SOCKETS)
    tokens = [token for _, token in players]
    played: list[Table] = []

    async def open_tables(count: int) -> list[Table]:
        tables = await _each(count, lambda index: _open_table(client, tokens[index % SOCKETS]))
        played.extend(tables)
        return tables

    late = await open_tables(SOCKETS)
    await _close(late)
    _lengthen_every_log(site)
    for index, table in enumerate(late):
        table.socket = await _connect(client, table.game_id, tokens[index])
        table.acknowledged += TO_AND_FRO
    timings: dict[str, list[float]] = {"echo": [], "early": [], "late": [], "crowded": []}
    async with yardstick() as echo_ms:
        for _ in range(ROUNDS):
            timings["echo"].append(await echo_ms())
            timings["late"].append(await _timed(pid, late, STRETCH))
            early = await open_tables(SOCKETS)
            timings["early"].append(await _timed(pid, early, STRETCH))
            await _close(early)
        await _close(late)
    crowd = await open_tables(MANY_SOCKETS)
    # What opening them left to tidy is not the cost of an action.
    await asyncio.sleep(IDLE_SECONDS)
    before = cpu_seconds(pid)
    await asyncio.sleep(IDLE_SECONDS)
    upkeep = (cpu_seconds(pid) - before) / IDLE_SECONDS
    for _ in range(2 * ROUNDS):
        timings["crowded"].append(await _timed(pid, crowd[:SOCKETS], STRETCH))
    await _close(crowd)

    logs = site.stored_logs()
    ms = {case: statistics.median(values) for case, values in timings.items()}
    return {
        "echo, CPU ms per frame": ms["echo"],
        "moves 1 to 40, CPU ms per action": ms["early"],
        "past move 2,000, CPU ms per action": ms["late"],
        "with 2,000 sockets open, CPU ms per action": ms["crowded"],
        "2,000 idle sockets, % of one core": 100 * upkeep,
        "action to echo": ms["early"] / ms["echo"],
        "actions checked in the database": sum(len(table.acknowledged) for table in played),
        "faults": [table.game_id for table in played if logs[table.game_id] != table.acknowledged],
    }


async def _timed(pid: int, tables: Sequence[Table], actions: Sequence[str]) -> float:
    before = cpu_seconds(pid)
    await asyncio.gather(*(table.play(actions) for table in tables))
    return 1000 * (cpu_seconds(pid) - before) / (len(tables) * len(actions))


async def _each(count: int, make: Callable[[int], Awaitable[Table]]) -> list[Table]:
    return list(await asyncio.gather(*map(make, range(count))))


async def _open_table(client: Client, token: str) -> Table:
    game = await client.call("POST", "games/", token, mode=MODE)
    return Table(await _connect(client, game["id"], token), game["id"])


async def _connect(client: Client, game_id: str, token: str) -> ClientConnection:
    socket = await client.socket(f"games/{game_id}/", token)
    await socket.recv()
    return socket


def _lengthen_every_log(site: Site) -> None:
    """Stores 2,000 moves in each game, which the server then replays. Sending them would take minutes."""
    count, (there, back) = len(TO_AND_FRO), TO_AND_FRO[:2]
    site.query(f"""
        WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})
        INSERT INTO games_entry (game_id, seq, action, at_ms)
        SELECT id, n, CASE n % 2 WHEN 1 THEN '{there}' ELSE '{back}' END, 0 FROM games_game, numbers
    """)
    site.query(f"UPDATE games_game SET seq = {count}")


async def _close(tables: Sequence[Table]) -> None:
    await asyncio.gather(*(table.socket.close() for table in tables))
