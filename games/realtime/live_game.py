"""A game held in memory, shared by all of this process's sockets that have it open."""

import asyncio
import sys
from functools import reduce
from typing import ClassVar, NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _
from msgspec import UNSET, UnsetType

from games import schemas
from games.engine import Action, Command, Refusal, RefusalCode, parse_action
from games.models import Game
from games.play.endings import expire_if_overdue
from games.play.log import Step
from games.play.state import Event, State, log_of
from games.player.plans import Plan
from games.queries import find_game
from games.realtime.feeds import StoredGame, stored_games
from games.realtime.hints import adviser
from games.realtime.writer import writer
from games.schemas import GameState
from infra import clock
from infra.database import DatabaseFault, in_database_thread
from infra.problems import Problem, limit_reached, unavailable
from infra.realtime.sockets import Refused, Socket, encode

MOST_ACTIONS = 10_000
_HINTS = (Command.HINT, Event.FREE_HINT)


class Replayed(NamedTuple):
    state: State
    actions: list[str]


def replayed(game: Game, state: State) -> Replayed:
    """Replays the game's log from that state to its end."""
    entries = log_of(game, after=state.seq) if game.seq > state.seq else []
    return Replayed(reduce(State.after_entry, entries, state), [sys.intern(each.action) for each in entries])


class LiveGame:
    _open: ClassVar[dict[str, "LiveGame"]] = {}

    def __init__(self, game: Game, past: Replayed) -> None:
        self.game = game
        self.actions: list[str] = []
        self._advance(*past)
        self.tabs: dict[Socket, tuple[object, ...] | None] = {}
        """Each socket, and a mark of the state that it was last shown; `None` until greeted."""
        self.lock = asyncio.Lock()
        self._following: asyncio.Task[None] | None = None
        self._stored: StoredGame | None = None

    @classmethod
    def join(cls, game: Game, past: Replayed, tab: Socket) -> "LiveGame":
        if (live := cls._open.get(game.pk)) is None:
            live = cls._open[game.pk] = cls(game, past)
            stored_games.subscribe(game.pk, live._on_stored)
        live.tabs[tab] = None
        if game.rules.hints and not game.finished:
            adviser.get_ready()
        return live

    def leave(self, tab: Socket) -> None:
        del self.tabs[tab]
        if not self.tabs:
            del self._open[self.game.pk]
            stored_games.unsubscribe(self.game.pk, self._on_stored)

    async def greet(self, tab: Socket, stored_seq: int) -> None:
        """Sends a new tab its first state, which is at least at `stored_seq`. The feed brings later ones."""
        async with self.lock:
            if stored_seq > self.state.seq:
                await self._catch_up()
            await self._show(to=tab, with_trail=True)

    async def act(self, tab: Socket, seq: int, text: str, after: str | None = None) -> None:
        """Answers one `act` frame. If it raises, the action has not been acknowledged."""
        async with self.lock:
            try:
                await self._act(tab, seq, text, after)
            except Refusal as refusal:
                raise Problem(refusal.code, refusal.message) from None
            except DatabaseFault:
                raise unavailable() from None

    async def _act(self, tab: Socket, seq: int, text: str, after: str | None) -> None:
        if seq > self.state.seq + 1 or self.game.paused:
            # The tab may have heard from a server that is ahead of this one.
            await self._catch_up()
        follows = after is None or (bool(self.actions) and _is_same_action(after, self.actions[-1]))
        if seq == self.state.seq + 1 and follows and await self._play(text):
            return
        logged = self.actions[seq - 1] if 1 <= seq <= self.state.seq else None
        if logged is not None and _is_same_action(text, logged):
            just_hinted = logged in _HINTS and seq == self.state.seq and not self.game.paused
            await self._show(to=tab, advice=await adviser.plan_for(self.state) if just_hinted else UNSET)
        elif logged == Event.EXPIRE:
            raise Refusal(RefusalCode.GAME_OVER, _("Time ran out before that action arrived."))
        else:
            message = _("The next action of this game is number %(seq)s.") % {"seq": self.state.seq + 1}
            await tab.push(Refused(seq, "out_of_step", message))
            await self._show(to=tab, with_trail=True)

    async def _play(self, text: str) -> bool:
        """Stores the next action and shows its result. Returns False if another action took its `seq`."""
        now, action = clock.now(), self.state.play.read(text)
        if action is not Command.RESIGN:
            self.game.check_playable(now)
        if self.state.seq >= MOST_ACTIONS and action is not Command.RESIGN:
            message = _("A game takes %(limit)s actions at most. Resign this one.")
            raise limit_reached("too_many_actions", message, MOST_ACTIONS)
        entry: Action | Event = action
        advice: Plan | UnsetType | None = UNSET
        if action is Command.HINT and self.state.play.rules.hints:
            advice = await adviser.plan_for(self.state)
            entry = self.state.charge_for(advice.actions[0] if advice else None)
        state = self.state.after(entry, self.game.time_on_clock(now))
        step = Step(self.game, sys.intern(str(entry)), state)
        if not await writer.commit(step):
            # Through the feed, since a time limit may have cut off a thousand players at once.
            await self._apply(await stored_games.read(self.game.pk))
            return False
        self._advance(state, [step.action])
        await self._show(advice=advice)
        return True

    async def _catch_up(self) -> None:
        self.game, news = await in_database_thread(_read_new_entries, self.game.pk, self.state)
        self._advance(*news)
        await self._show(with_trail=True)

    def _advance(self, state: State, actions: list[str]) -> None:
        """Moves to a new state, and updates the `Game` in memory, from which the clock and seal are read."""
        self.state = state
        self.actions += actions
        self.game.seq, self.game.elapsed_ms = state.seq, state.at_ms
        self.game.status, self.game.moves = state.play.status.value, state.play.moves

    async def _show(
        self, *, to: Socket | None = None, advice: Plan | UnsetType | None = UNSET, with_trail: bool = False
    ) -> None:
        """Sends the state to one tab, or else to every tab that does not have it yet.

        `advice` adds a hint, and `with_trail` adds the earlier tables that an undo leads back to.
        """
        message = schemas.seen(GameState, self.game, self.state)
        if advice is None:
            message.hint = None
        elif advice is not UNSET:
            message.hint, message.hint_purpose = str(advice.actions[0]), schemas.purpose_of(advice)
        if with_trail and not self.game.paused:
            message.trail = schemas.trail_of(self.state)
        frame = encode(message)
        mark = message.seq, message.status, message.sealed, message.kind, message.voided, not message.columns
        for tab in [to] if to else [tab for tab, shown in self.tabs.items() if shown not in (None, mark)]:
            self.tabs[tab] = mark
            await tab.push(frame)

    async def _on_stored(self, stored: StoredGame | None) -> None:
        before, self._stored = self._stored, stored
        if stored and before and stored.seq <= self.state.seq and stored[1:] == before[1:]:
            return
        if self._following is None or self._following.done():
            self._following = asyncio.create_task(self._follow())

    async def _follow(self) -> None:
        """Applies the latest stored row. It is a separate task, since the feed must not wait for our lock."""
        while self.tabs:
            try:
                async with self.lock:
                    stored = self._stored
                    # Every tab is the same player's, so any of them has the language for a refusal.
                    with translation.override(next((tab.language for tab in self.tabs), None)):
                        await self._apply(stored)
            except DatabaseFault:
                await asyncio.sleep(1)
            except Problem as problem:
                for tab in list(self.tabs):
                    await tab.close_for(problem)
                return
            else:
                if stored is self._stored:
                    return

    async def _apply(self, stored: StoredGame | None) -> None:
        if stored and stored.expired_at_ms is not None and stored.seq == self.state.seq + 1:
            self._advance(self.state.after(Event.EXPIRE, stored.expired_at_ms), [Event.EXPIRE.value])
        finished = self.state.play.finished
        if stored is None or stored.seq > self.state.seq or (stored.deadline <= clock.now() and not finished):
            await self._catch_up()
        else:
            self.game.deadline, self.game.deal.sealed_until = stored.deadline, stored.sealed_until
            self.game.kind, self.game.voided = stored.kind, stored.voided
            was_paused = self.game.paused
            self.game.starts_at, self.game.paused_at = stored.starts_at, stored.paused_at
            await self._show(with_trail=was_paused)


def _read_new_entries(game_id: str, state: State) -> tuple[Game, Replayed]:
    game = expire_if_overdue(find_game(game_id))
    return game, replayed(game, state)


def _is_same_action(text: str, logged: str) -> bool:
    try:
        return str(parse_action(text)) == (Command.HINT if logged in _HINTS else logged)
    except Refusal:
        return False
