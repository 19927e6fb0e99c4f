"""Makes a race's one rematch, and seats those who ask for it."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from infra.problems import Problem
from races.actions import lobbies, seating
from races.ghosts import challenge_links
from races.ghosts.actions import race_again
from races.models import Race, Seat

_TERMS = ("mode", "time_limit", "difficulty", "clean_play", "rated", "bots")


@transaction.atomic
def rematch(race_id: str, player: Player) -> Race:
    race = Race.objects.lock(race_id)
    if not seating.is_seated(race, player):
        raise seating.not_seated()
    if race.ended_at is None:
        raise Problem("race_not_over", _("A rematch must wait until this race is over."), status=409)
    following = Race.objects.select_for_update(no_key=True).filter(previous=race).first()
    if following is None:
        following = _next_race(race, player)
        seating.notify_viewers(race)
    newcomer = not seating.is_seated(following, player)
    lobbies.join(following.pk, player)
    if following.starts_at is None:
        if race.host_id == player.pk:
            Race.objects.filter(pk=following.pk).update(host=player)
        lobbies.set_ready(following.pk, player, True)
        if newcomer and any(getattr(following, name) != getattr(race, name) for name in _TERMS):
            # The host has changed the options, and this player has not seen the new ones yet.
            following.seats.filter(player=player).update(ready=False, accepted=False)
            seating.schedule_rematch(following)
    return following


def _next_race(race: Race, player: Player) -> Race:
    if race.challenge_link_id:
        link = challenge_links.find_link(race.challenge_link_id)
        return challenge_links.accept(link, player, previous=race)
    if race.kind != Race.Kind.PRIVATE and race.seats.exclude(role=Seat.Role.PLAYER).exists():
        return race_again(player, race)
    public = race.public and race.kind == Race.Kind.PRIVATE
    terms = {name: getattr(race, name) for name in _TERMS}
    following = lobbies.open_room(
        player, previous=race, series=race.series, public=public, club_id=race.club_id, **terms
    )
    for seat in race.seats.order_by("number"):
        if seat.level:
            seating.seat_bot(following, seat.level)
    following.barred.set(race.barred.all())
    return following
