"""A crowd of racers, beside whom others play the daily and one tournament after another."""

import asyncio
from collections.abc import Coroutine, Sequence

from benchmarks.load.client import Client
from benchmarks.load.crowd import SEATS, Crowd, Run, read_competition
from benchmarks.load.temporary_site import MODE


class MixedCrowd(Crowd):
    def __init__(
        self, client: Client, players: Sequence[tuple[str, str]], *, racers: int, pace: float, seed: int
    ) -> None:
        """After the racers come a tournament's field, and then those who each play the daily once."""
        super().__init__(client, players[:racers], pace=pace, seed=seed)
        self.field, self.newcomers = players[racers : racers + SEATS], list(players[racers + SEATS :])
        self.daily, self.tournament = len(self.rooms), len(self.rooms) + 1
        self.acks_by_room += [0, 0]
        self.dailies = self.tournaments = 0

    def _work(self) -> list[Coroutine[None, None, None]]:
        dailies = (self._keep_playing_dailies() for _ in range(SEATS))
        return [*super()._work(), *dailies, self._keep_holding_tournaments()]

    def _run(self, name: str, token: str, game_id: str) -> Run:
        self.runs.append(run := Run(name, token, self._plan(), game_id))
        run.seated.set()
        return run

    async def _keep_playing_dailies(self) -> None:
        while not self.last_race:
            name, token = self.newcomers.pop()
            game = await self.client.call("POST", f"daily/today/{MODE}/attempt/?cards=socket", token)
            await self._play(self.daily, self._run(name, token, game["id"]), head_start=0)
            self.dailies += 1

    async def _keep_holding_tournaments(self) -> None:
        _, organiser = self.field[0]
        while not self.last_race:
            format = self.rng.choice(["live", "knockout"])
            terms = {"name": "Faults", "format": format, "modes": [MODE] * 2, "break_seconds": 10}
            path = (
                f"tournaments/{(await self.client.call('POST', 'tournaments/', organiser, **terms))['id']}/"
            )
            for _, token in self.field:
                await self.client.call("POST", f"{path}join/", token)
            async with asyncio.TaskGroup() as group:
                for name, token in self.field:
                    group.create_task(self._take_part(path, name, token))
                await self.client.call("POST", f"{path}start/", organiser, done_already="tournament_begun")
            self.tournaments += 1

    async def _take_part(self, path: str, name: str, token: str) -> None:
        games, phase = set[str](), ""
        async with asyncio.TaskGroup() as group:
            while phase != "finished":
                async with self._link(path, token) as socket:
                    while socket and phase != "finished":
                        frame = read_competition(await socket.recv(decode=False))
                        phase = frame.phase
                        assert phase != "cancelled", f"{path} was cancelled."
                        if frame.game and frame.game not in games:
                            games.add(frame.game)
                            run = self._run(name, token, frame.game)
                            group.create_task(self._play(self.tournament, run, head_start=0))
