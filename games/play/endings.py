"""Changes to a game that do not come through its socket: expiry, resigning, assists and deadlines."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player
from games.engine import Action, Command
from games.models import Deal, Game, GameQuerySet
from games.play import log
from games.play.log import COMPETITIONS_TOPIC, GAMES_TOPIC, Step
from games.play.state import Event, state_of
from infra import clock
from infra.problems import Problem
from infra.quarantine import Quarantine
from infra.realtime.notify import notify

_expiring = Quarantine[str]("Expiring game")


def expire_if_overdue(game: Game) -> Game:
    """Returns the game, after ending it if it is overdue. Readers call it, and so wait for no worker.

    The overdue games of its competition on the same deal end with it, since there may be thousands.
    """
    if game.finished or clock.now() < game.deadline:
        return game
    with transaction.atomic():
        log.lock_deals(game.deal_id)
        rivals = Q(competition=game.competition, deal=game.deal_id) if game.competition else Q(pk=game.pk)
        expired = expire_together(Game.objects.overdue().filter(rivals))
        game = Game.objects.select_related("deal", "player").get(pk=game.pk)
        if expired:
            game.policy.after_endings([game])
            notify_watchers(game)
        return game


def expire_together(games: GameQuerySet) -> bool:
    """Ends games of one locked deal at their deadlines, and returns whether there were any.

    It does not call `after_endings`: the caller updates the competition.
    """
    expired = log.store_expiries(games)
    notify(GAMES_TOPIC, *expired)
    return bool(expired)


def expire_overdue_games(player: Player | None) -> None:
    if player:
        expire_some(player.games.all())


def expire_some(games: GameQuerySet, most: int | None = None) -> bool:
    """Ends up to `most` of these games that are overdue, oldest first. Returns whether there were any."""
    overdue = list(games.overdue().exclude(pk__in=_expiring.held()).order_by("deadline")[:most])
    for game in {(game.competition or game.pk, game.deal_id): game for game in overdue}.values():
        _expiring.attempt(game.pk, expire_if_overdue, game)
    return bool(overdue)


def resign(game: Game) -> Game:
    return _append(game, Command.RESIGN)


def mark_assisted(game: Game) -> Game:
    """Records that the player was told something that depends on unseen cards."""
    return game if game.assisted else _append(game, Event.ASSIST)


@transaction.atomic
def _append(game: Game, action: Action | Event) -> Game:
    game, now = lock_game(game), clock.now()
    if action is not Command.RESIGN:
        game.check_playable(now)
    if game.finished:
        raise game_over()
    step = Step(game, str(action), state_of(game).after(action, game.time_on_clock(now)))
    if not (stored := log.store_on_one_deal([step])):
        raise game_over()
    notify_watchers(game)
    return stored[0]


def game_over() -> Problem:
    return Problem("game_over", _("This game is over."), status=409)


def lock_game(game: Game) -> Game:
    """Locks its deal and then the game, and reads it afresh."""
    log.lock_deals(game.deal_id)
    games = Game.objects.select_related("deal", "player")
    return games.select_for_update(of=["self"], no_key=True).get(pk=game.pk)


@transaction.atomic
def bring_deadline_forward(game_ids: Iterable[str], deadline: datetime) -> None:
    """Makes unfinished games end by `deadline`. They are all on one deal, which the caller has locked."""
    games = Game.objects.unfinished().filter(pk__in=list(game_ids), deadline__gt=deadline)
    ids = list(games.order_by("pk").select_for_update(no_key=True).values_list("pk", flat=True))
    Game.objects.filter(pk__in=ids).update(deadline=deadline)
    notify(GAMES_TOPIC, *ids)


def seal_until(deal: Deal, moment: datetime, game_ids: Iterable[str] = ()) -> None:
    """Sets when the deal is unsealed, and tells the sockets of these games."""
    deal.sealed_until = moment
    deal.save(update_fields=["sealed_until"])
    notify(GAMES_TOPIC, *game_ids)


def notify_watchers(game: Game) -> None:
    notify(GAMES_TOPIC, game.pk)
    if game.competition:
        notify(COMPETITIONS_TOPIC, game.competition)
