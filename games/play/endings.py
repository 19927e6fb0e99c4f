"""Everything that starts a game, or changes one from outside its socket."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction

from accounts.models import Player
from games.engine import Action, Command, Play
from games.models import Deal, Game
from games.play import log
from games.play.log import COMPETITIONS_TOPIC, GAMES_TOPIC, Step
from games.play.state import Event, state_of
from games.signals import game_changed
from infra import clock
from infra.problems import Problem
from infra.realtime.notify import notify

PRACTICE_LASTS = timedelta(days=30)


def create_game(
    player: Player,
    deal: Deal,
    *,
    kind: str = Game.Kind.PRACTICE,
    starts_at: datetime | None = None,
    deadline: datetime | None = None,
    room: str = "",
    clean_play: bool = False,
    known_deal: bool = False,
) -> Game:
    now, play = clock.now(), Play.begin(deal.start)
    return Game.objects.create(
        player=player,
        deal=deal,
        mode=deal.mode,
        kind=kind,
        room=room,
        clean_play=clean_play,
        known_deal=known_deal,
        created_at=min(now, starts_at or now),
        starts_at=starts_at or now,
        deadline=deadline or (starts_at or now) + PRACTICE_LASTS,
        score=play.score,
        progress=play.progress,
        runs=len(play.position.runs),
    )


def expire_if_overdue(game: Game) -> Game:
    """The game, ended first if it is overdue. Results therefore never wait for the worker."""
    if game.finished or clock.now() < game.deadline:
        return game
    with transaction.atomic():
        game = _locked(game)
        return game if game.finished else _append(game, Event.EXPIRE, game.deadline)


def resign(game: Game) -> Game:
    return _append_now(game, Command.RESIGN)


def mark_assisted(game: Game) -> Game:
    """Record that the player was told something that depends on unseen cards."""
    return game if game.assisted else _append_now(game, Event.ASSIST)


@transaction.atomic
def _append_now(game: Game, action: Action | Event) -> Game:
    game, now = _locked(game), clock.now()
    if game.finished or now >= game.deadline:
        raise Problem("game_over", "This game is over.", status=409)
    if game.created_at <= now < game.starts_at:
        raise Problem("not_started", "Wait for the countdown to end.", status=409)
    return _append(game, action, now)


def _locked(game: Game) -> Game:
    log.lock_deal(game.deal_id)
    games = Game.objects.select_related("deal", "player")
    return games.select_for_update(of=["self"], no_key=True).get(pk=game.pk)


def _append(game: Game, action: Action | Event, when: datetime) -> Game:
    state = state_of(game).after(action, clock.ms_between(game.starts_at, when))
    log.store(Step(game, str(action), state))
    notify_watchers(game)
    return Game.objects.select_related("deal", "player").get(pk=game.pk)


@transaction.atomic
def bring_deadline_forward(game_ids: Iterable[str], deadline: datetime) -> None:
    """For games on one deal, whose lock the caller holds."""
    games = Game.objects.unfinished().filter(pk__in=list(game_ids), deadline__gt=deadline)
    ids = list(games.order_by("pk").select_for_update(no_key=True).values_list("pk", flat=True))
    Game.objects.filter(pk__in=ids).update(deadline=deadline)
    notify(GAMES_TOPIC, *ids)


def seal_until(deal: Deal, moment: datetime, game_ids: Iterable[str] = ()) -> None:
    """Set when a competition lets go of its deal, and tell the sockets of its games."""
    deal.sealed_until = moment
    deal.save(update_fields=["sealed_until"])
    notify(GAMES_TOPIC, *game_ids)


@transaction.atomic
def set_voided(game: Game, voided: bool) -> Game:
    """Strike a result from boards, streaks and bests, or restore it. The log stays as it was."""
    game = _locked(game)
    if game.voided != voided:
        game.voided = voided
        game.save(update_fields=["voided"])
        game_changed.send(Game, game=game)
        notify_watchers(game)
    return game


def notify_watchers(game: Game) -> None:
    notify(GAMES_TOPIC, game.pk)
    if game.room:
        notify(COMPETITIONS_TOPIC, game.room)
