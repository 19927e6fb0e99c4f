"""Rooms of simulated players who race again and again, and who behave as the browser does on a fault."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import msgspec
from websockets.asyncio.client import ClientConnection

from benchmarks.load.client import LINK_FAULTS, Client, Frame, act_frame, read_frame
from benchmarks.load.temporary_site import LINE, MODE, Site
from games.engine import MODES

SEATS = 8
PATIENCE_SECONDS = 10
"""After this long without an answer, a player takes the link for dead."""


class Standing(msgspec.Struct):
    player: str
    rank: int | None
    moves: int


class CompetitionFrame(msgspec.Struct):
    type: str
    phase: str = ""
    game: str | None = None
    standings: list[Standing] = []


read_competition = msgspec.json.Decoder(CompetitionFrame).decode


@dataclass
class Run:
    """One player's game."""

    name: str
    token: str
    plan: list[str]
    game_id: str = ""
    acked_at: list[float] = field(default_factory=list)
    rivals_moves: dict[str, int] = field(default_factory=dict)
    final_ranks: dict[str, int | None] | None = None
    seated: asyncio.Event = field(default_factory=asyncio.Event)
    over: bool = False

    @property
    def moves(self) -> int:
        return min(len(self.acked_at), len(self.plan) - (self.plan[-1] == "resign"))


class Crowd:
    def __init__(
        self,
        client: Client,
        players: Sequence[tuple[str, str]],
        *,
        pace: float,
        seed: int,
        restarts: int = 0,
        supplied_by: Site | None = None,
    ) -> None:
        """Each of `restarts` makes every game 101 actions longer.

        If `supplied_by` a site's worker, the rooms play all the modes, and each deal has its own line.
        """
        self.supplied_by, self.modes = supplied_by, list(MODES) if supplied_by else [MODE]
        self.start_seconds: list[float] = []
        self.detour = [*LINE[:100], "restart"] * restarts
        self.client, self.pace, self.rng = client, pace, random.Random(seed)
        self.rooms = [players[start : start + SEATS] for start in range(0, len(players), SEATS)]
        self.races: list[list[Run]] = []
        self.runs: list[Run] = []
        self.current: dict[int, list[Run]] = {}
        self.acks_by_room = [0] * len(self.rooms)
        self.ack_seconds: list[float] = []
        self.standings_seconds: list[float] = []
        self.reconnections = 0
        self.warm: set[int] = set()
        self.acting = asyncio.Event()
        self.last_race = False

    @asynccontextmanager
    async def racing(self) -> AsyncIterator[None]:
        """The crowd races until the block ends. A room that fails ends the block with its error."""
        self.acting.set()
        async with asyncio.TaskGroup() as group:
            self._tasks = list(map(group.create_task, self._work()))
            yield
            for task in self._tasks:
                task.cancel()

    def _work(self) -> list[Coroutine[None, None, None]]:
        return [self._keep_racing(room) for room in range(len(self.rooms))]

    async def finish(self) -> None:
        """Lets every race that has begun come to its end."""
        self.last_race = True
        await asyncio.wait(self._tasks)

    async def _keep_racing(self, room: int) -> None:
        # Rooms begin at different times or depths, so that endings and starts are spread as on a real site.
        await asyncio.sleep(room * (0.8 if self.supplied_by else 0.25))
        head_start = 0 if self.detour or self.supplied_by else self.rng.randrange(len(LINE) - 20)
        mode = self.modes[room % len(self.modes)]
        while not self.last_race:
            runs = [Run(name, token, self._plan()) for name, token in self.rooms[room]]
            host, *guests = (run.token for run in runs)
            race = f"races/{(await self.client.call('POST', 'races/', host, mode=mode))['id']}/"
            for token in guests:
                await self.client.call("POST", f"{race}join/", token)
            self.races.append(runs)
            self.runs += runs
            self.current[room] = runs
            async with asyncio.TaskGroup() as group:
                for run in runs:
                    group.create_task(self._watch(race, run, runs))
                    group.create_task(self._play(room, run, head_start))
                asked = time.monotonic()
                await self.client.call("POST", f"{race}start/", host)
                self.start_seconds.append(time.monotonic() - asked)
            head_start = 0

    def _plan(self, line: list[str] = LINE) -> list[str]:
        """The winning line after a few slips. One player in ten gives up just short of the end."""
        slips = self.detour + [line[0], "undo"] * self.rng.randrange(2)
        return slips + (line if self.rng.random() < 0.9 else [*line[: -self.rng.randint(1, 3)], "resign"])

    async def _watch(self, race: str, run: Run, runs: list[Run]) -> None:
        acked_at = {each.name: each.acked_at for each in runs}
        while run.final_ranks is None:
            async with self._link(race, run.token) as socket:
                while socket and run.final_ranks is None:
                    frame = read_competition(await socket.recv(decode=False))
                    now = time.monotonic()
                    for standing in frame.standings:
                        seen = run.rivals_moves.get(standing.player, 0)
                        run.rivals_moves[standing.player] = standing.moves
                        # The delay of the oldest action that this frame is the first to show.
                        if seen < min(standing.moves, len(acked_at[standing.player])):
                            self.standings_seconds.append(now - acked_at[standing.player][seen])
                    if frame.game:
                        run.game_id = frame.game
                        run.seated.set()
                    if frame.phase == "finished":
                        run.final_ranks = {standing.player: standing.rank for standing in frame.standings}

    async def _play(self, room: int, run: Run, head_start: int) -> None:
        await run.seated.wait()
        if self.supplied_by:
            run.plan = self._plan(await self.supplied_by.line_of(run.game_id))
        while not run.over:
            async with self._link(f"games/{run.game_id}/", run.token) as socket:
                if socket:
                    await self._play_on(socket, room, run, head_start)

    async def _play_on(self, socket: ClientConnection, room: int, run: Run, head_start: int) -> None:
        while (state := await _next(socket)).status in ("", "waiting"):
            pass
        if (state.seq or 0) < len(run.acked_at):
            raise AssertionError(
                f"Game {run.game_id} came back at {state.seq} of {len(run.acked_at)} actions."
            )
        due = time.monotonic() + self.rng.random() / self.pace
        while not run.over:
            seq = len(run.acked_at) + 1
            if seq > head_start:
                self.warm.add(room)
                await asyncio.sleep(due - time.monotonic())
                await self.acting.wait()
            sent = time.monotonic()
            due = max(due + 1 / self.pace, sent) if seq > head_start else sent + self.rng.random() / self.pace
            await socket.send(act_frame(seq, run.plan[seq - 1]))
            while (frame := await _next(socket)).type == "state" and (frame.seq or 0) < seq:
                pass
            if frame.code == "unavailable":
                await asyncio.sleep(0.3)
                continue
            if frame.type != "state":
                raise AssertionError(f"Action {seq} of game {run.game_id} got {frame}.")
            run.acked_at.append(time.monotonic())
            run.over = seq == len(run.plan)
            self.ack_seconds.append(run.acked_at[-1] - sent)
            self.acks_by_room[room] += 1

    @asynccontextmanager
    async def _link(self, path: str, token: str) -> AsyncIterator[ClientConnection | None]:
        """A socket, or `None`. When it fails, the block ends quietly, after a pause."""
        socket = None
        with suppress(*LINK_FAULTS):
            socket = await self.client.socket(path, token)
        try:
            yield socket
            if socket:
                return
        except LINK_FAULTS:
            self.reconnections += 1
        finally:
            if socket:
                await socket.close()
        await asyncio.sleep(0.1 + 0.4 * self.rng.random())


async def _next(socket: ClientConnection) -> Frame:
    async with asyncio.timeout(PATIENCE_SECONDS):
        return read_frame(await socket.recv(decode=False))
