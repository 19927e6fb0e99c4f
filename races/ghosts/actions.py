"""Starts a race against another player's ghost, or a bot. None is rated."""

from datetime import timedelta
from typing import Any

from django.db import transaction

from accounts.models import Player
from games.engine import Status
from games.models import Deal, Game, GameQuerySet
from games.play.state import log_of
from games.policies import usual_time_limit
from races.actions import quick_match, seating
from races.actions.endings import close_at
from races.actions.lobbies import NEW_RACES
from races.ghosts.bots import BOTS, LEVEL_AT_PACE
from races.ghosts.recordings import final_figures, record
from races.models import Pace, Race, Seat
from races.queries import counting_down
from races.snapshots import CLOSING_TIME

_GHOSTS_TO_CHOOSE_FROM = 30
_DEALS_SEARCHED = 20_000
"""Only this many of the latest deals are searched for a ghost."""


def race_alone(
    player: Player, mode: str, *, pace: str = Pace.STEADY, bot: bool = False, level: int | None = None
) -> Race:
    """Leaves the queue to race a ghost or a bot, unless quick match has just found an opponent.

    `level` names a bot. Without it, `pace` chooses the ghost or the bot.
    """
    quick_match.stop_seeking(player)
    return counting_down(player, mode) or race_recording(player, mode, pace=pace, bot=bot, level=level)


@transaction.atomic
def race_recording(
    player: Player, mode: str, *, pace: str, bot: bool, level: int | None, **fields: Any
) -> Race:
    fields |= {"pace": pace, "time_limit": usual_time_limit(mode)}
    if not (bot or level) and (game := _ghost_for(player, mode, pace)):
        return race_ghost(player, game, kind=Race.Kind.GHOST, **fields)
    return _begin(player, None, level or LEVEL_AT_PACE[pace], kind=Race.Kind.BOT, mode=mode, **fields)


def race_again(player: Player, race: Race) -> Race:
    """Starts the rematch of a ghost or bot race. It uses a new ghost, or the same if no other is left."""
    pace, bot = race.pace or Pace.STEADY, race.kind == Race.Kind.BOT
    fields = {"series": race.series, "previous": race}
    if not bot and not _ghost_for(player, race.mode, pace):
        rival = race.seats.filter(role=Seat.Role.GHOST).values("player")
        if same := _fit_wins(race.mode).filter(deal=race.deal, player__in=rival).first():
            return race_ghost(
                player, same, kind=Race.Kind.GHOST, pace=pace, time_limit=race.time_limit, **fields
            )
    level = race.seats.filter(role=Seat.Role.BOT).values_list("level", flat=True).first()
    return race_recording(player, race.mode, pace=pace, bot=bot, level=level, **fields)


def _fit_wins(mode: str) -> GameQuerySet:
    return Game.objects.unsealed().filter(
        mode=mode,
        status=Status.WON,
        elapsed_ms__lt=1000 * usual_time_limit(mode),
        assisted=False,
        voided=False,
        suspicion="",
        known_deal=False,
        player__profile_private=False,
        player__is_active=True,
    )


def _ghost_for(player: Player, mode: str, pace: str) -> Game | None:
    """Returns the recent win that is nearest to the pace, among deals that this player was never dealt."""
    newest = Deal.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
    wins = _fit_wins(mode).filter(deal__gt=newest - _DEALS_SEARCHED)
    unseen = wins.exclude(deal__in=Game.objects.filter(player=player).values("deal"))
    latest = unseen.exclude(player__kind=Player.Kind.BOT).select_related("deal", "player").order_by("-deal")
    tempo = BOTS[LEVEL_AT_PACE[pace]].tempo
    return min(
        latest[:_GHOSTS_TO_CHOOSE_FROM],
        key=lambda game: abs(game.elapsed_ms / 1000 - tempo * (game.deal.par or game.moves)),
        default=None,
    )


def race_ghost(player: Player, game: Game, **fields: Any) -> Race:
    race = _begin(player, game.deal, None, mode=game.mode, **fields)
    recording = record(game.deal, log_of(game), 1000 * race.time_limit)
    role = Seat.Role.GHOST
    tally = seating.tally_of(race, game.player, role)
    race.seats.create(number=2, player=game.player, role=role, recording=recording, ready=True, tally=tally)
    result = final_figures(recording, 1000 * race.time_limit)
    if race.starts_at and result.status == Status.WON:
        # Everyone knows that a ghost wins, so setting its closing clock now gives nothing away.
        close_at(race, race.starts_at + timedelta(milliseconds=result.elapsed_ms) + CLOSING_TIME)
    return race


def _begin(player: Player, borrowed: Deal | None, bot_level: int | None, **fields: Any) -> Race:
    race = Race.objects.create(**fields)
    seating.seat(race, player)
    if bot_level:
        seating.seat_bot(race, bot_level)
    seating.begin(race, borrowed)
    # Spent last, so that retrying while no deal is ready does not count against the limit.
    NEW_RACES.spend(player.pk)
    return race
