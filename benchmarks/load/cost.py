"""Server CPU per stored action in a closed loop, beside a stock echo consumer in the same run."""

import asyncio
import statistics
from collections import defaultdict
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
ROUNDS = 5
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
    """Each case takes turns with the echo, since the machine's speed drifts."""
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
    echoes: list[float] = []
    ratios: defaultdict[str, list[float]] = defaultdict(list)
    async with yardstick() as stock:

        async def measure(case: str, tables: Sequence[Table]) -> None:
            spent = await _timed(pid, tables, STRETCH)
            echoes.append(await stock.echo_ms())
            ratios[case].append(spent / statistics.mean(echoes[-2:]))

        for _ in range(ROUNDS):
            await measure("past move 2,000", late)
            early = await open_tables(SOCKETS)
            await measure("moves 1 to 40", early)
            await _close(early)
        await _close(late)
        crowd = await open_tables(MANY_SOCKETS)
        # What opening them left to tidy is not the cost of an action.
        await asyncio.sleep(IDLE_SECONDS)
        before = cpu_seconds(pid)
        await asyncio.sleep(IDLE_SECONDS)
        upkeep = (cpu_seconds(pid) - before) / IDLE_SECONDS
        echoes.append(await stock.echo_ms())
        for _ in range(ROUNDS):
            await measure("with 2,000 sockets open", crowd[:SOCKETS])
        await _close(crowd)

    logs = site.stored_logs(table.game_id for table in played)
    return {
        "echo, CPU ms per frame": statistics.median(echoes),
        **{f"{case}, echoes per action": statistics.median(each) for case, each in ratios.items()},
        "2,000 idle sockets, % of one core": 100 * upkeep,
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
