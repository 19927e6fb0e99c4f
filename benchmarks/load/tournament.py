"""One live round on one process. Everyone makes an action a second, until the time limit cuts them off."""

import asyncio
import gc
import random
import time
from dataclasses import dataclass, field

import msgspec

from benchmarks.load.checks import wrong_logs
from benchmarks.load.client import Client, act_frame, read_frame, spread
from benchmarks.load.temporary_site import LINE, MODE, Site, cpu_seconds

SETTLING_SECONDS = 3
"""Left out of the CPU figure at each end of the round."""


class Row(msgspec.Struct):
    moves: int


class Board(msgspec.Struct):
    own: Row | None


class TournamentFrame(msgspec.Struct):
    phase: str
    game: str | None
    board: Board | None


_read_tournament = msgspec.json.Decoder(TournamentFrame).decode


@dataclass
class Viewer:
    """A player or, with no token, a spectator. Times are Unix times, to compare with the server's."""

    token: str = ""
    game_id: str = ""
    connected: asyncio.Event = field(default_factory=asyncio.Event)
    table_at: float = 0
    podium_at: float = 0
    acked_at: list[float] = field(default_factory=list)


class Field:
    def __init__(self, client: Client, path: str, seconds: int) -> None:
        self.client, self.path, self.rng = client, path, random.Random(1)
        self.plan = [*LINE[:100], "restart"] * (1 + seconds // 100)
        self.ack_seconds: list[float] = []
        self.standings_seconds: list[float] = []
        self.begun = asyncio.Event()

    async def watch(self, viewer: Viewer) -> None:
        shown = 0
        async with await self.client.socket(self.path, viewer.token) as socket, asyncio.TaskGroup() as group:
            while not viewer.podium_at:
                frame, now = _read_tournament(await socket.recv(decode=False)), time.time()
                viewer.connected.set()
                if frame.game and not viewer.game_id:
                    viewer.game_id = frame.game
                    group.create_task(self._play(viewer))
                if frame.board and frame.board.own:
                    # The delay of the oldest action that this frame is the first to show.
                    if shown < min(frame.board.own.moves, len(viewer.acked_at)) and frame.phase == "playing":
                        self.standings_seconds.append(now - viewer.acked_at[shown])
                    shown = frame.board.own.moves
                if frame.phase == "finished":
                    viewer.podium_at = now

    async def _play(self, viewer: Viewer) -> None:
        async with await self.client.socket(f"games/{viewer.game_id}/", viewer.token) as socket:
            while read_frame(await socket.recv(decode=False)).status == "waiting":
                pass
            viewer.table_at = time.time()
            self.begun.set()
            due = viewer.table_at + self.rng.random()
            for seq, action in enumerate(self.plan, 1):
                await asyncio.sleep(due - time.time())
                sent = time.time()
                await socket.send(act_frame(seq, action))
                if read_frame(await socket.recv(decode=False)).status != "playing":
                    return
                viewer.acked_at.append(time.time())
                self.ack_seconds.append(viewer.acked_at[-1] - sent)
                due = max(due + 1, sent)


async def measure_tournament(site: Site, *, players: int, seconds: int) -> dict[str, object]:
    """There is one spectator for every five players."""
    client, pid = Client([site.servers[0].url]), site.servers[0].process.pid
    entrants = [Viewer(token) for _, token in site.populate(players=players, deals=1)]
    viewers, organiser = entrants + [Viewer() for _ in range(players // 5)], entrants[0].token
    terms = {"name": "Load", "format": "live", "modes": [MODE], "round_seconds": seconds}
    path = f"tournaments/{(await client.call('POST', 'tournaments/', organiser, **terms))['id']}/"
    await asyncio.gather(*(client.call("POST", f"{path}join/", each.token) for each in entrants))
    crowd = Field(client, path, seconds)
    async with asyncio.timeout(seconds + 300), asyncio.TaskGroup() as group:
        for viewer in viewers:
            group.create_task(crowd.watch(viewer))
            await asyncio.sleep(0.01)
        for viewer in viewers:
            await viewer.connected.wait()
        # A pause of this process would be blamed on the server.
        gc.freeze()
        gc.set_threshold(100_000)
        await client.call("POST", f"{path}start/", organiser)
        await crowd.begun.wait()
        await asyncio.sleep(SETTLING_SECONDS)
        cpu_before, steady = cpu_seconds(pid), seconds - 2 * SETTLING_SECONDS
        await asyncio.sleep(steady)
        cpu = cpu_seconds(pid) - cpu_before
    starts_at = site.moment("SELECT starts_at FROM tournaments_round")
    acked = {each.game_id: (len(each.acked_at), crowd.plan) for each in entrants}
    site.run("audit")
    return {
        "table shown after the start, ms": spread([each.table_at - starts_at for each in entrants]),
        "ack ms": spread(crowd.ack_seconds),
        "standings delay ms": spread(crowd.standings_seconds),
        "final results after the time limit, ms": spread(
            [each.podium_at - starts_at - seconds for each in viewers]
        ),
        "server's share of one core, %": 100 * cpu / steady,
        "CPU ms a player and second": 1000 * cpu / steady / players,
        "actions checked in the database": len(crowd.ack_seconds),
        "faults": wrong_logs(site, acked),
    }
