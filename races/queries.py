"""Lists of races: the public ones, a player's own, a club's, and the quick match queue."""

from collections.abc import Collection, Iterable

from django.db.models import Count, F, OuterRef, Subquery

from accounts.models import Player
from clubs.queries import check_member
from games.models import GameQuerySet
from infra import clock
from races.models import Race, RaceQuerySet, Seat
from races.snapshots import Snapshot, read_snapshots


def queue() -> RaceQuerySet:
    return Race.objects.lobbies().filter(kind=Race.Kind.QUICK)


def waiting_in(modes: Iterable[str]) -> list[Snapshot]:
    ids = queue().filter(mode__in=list(modes)).values_list("pk", flat=True)
    snapshots = [snapshot for snapshot in read_snapshots(list(ids)) if snapshot.seats]
    return sorted(snapshots, key=lambda snapshot: snapshot.created_at)


def counting_down(player: Player, mode: str) -> Race | None:
    """Returns the quick match that has just taken this player out of the queue, if there is one."""
    races = Race.objects.running().filter(kind=Race.Kind.QUICK, mode=mode, starts_at__gt=clock.now())
    return races.filter(seats__player=player).first()


def listed_races() -> RaceQuerySet:
    """Returns the public races that can be watched or joined now, except quick match lobbies."""
    return Race.objects.unfinished().filter(public=True).exclude(kind=Race.Kind.QUICK, starts_at=None)


def races_of(player_id: int) -> RaceQuerySet:
    """Returns the races that the player is waiting for or playing in."""
    seats = Seat.objects.filter(player=player_id, role=Seat.Role.PLAYER, rank=None, game__ended_at=None)
    return Race.objects.unfinished().filter(pk__in=seats.values("race")).order_by("-created_at")


def with_race_places(games: GameQuerySet) -> GameQuerySet:
    """Adds `race_rank` and `race_size` to each game. The rank is None until a race ends, or if it is void."""
    own = Seat.objects.filter(game=OuterRef("pk"), race__voided=False)
    field = Seat.objects.filter(race=OuterRef("competition")).values("race").annotate(size=Count("pk"))
    return games.annotate(race_rank=Subquery(own.values("rank")), race_size=Subquery(field.values("size")))


def rooms_of(club_ids: Collection[str], most: int) -> list[Snapshot]:
    """Returns the unfinished races of these clubs: lobbies first, and then the newest."""
    if not club_ids:
        return []
    races = Race.objects.unfinished().filter(club__isnull=False, club__in=club_ids)
    in_order = races.order_by(F("starts_at").desc(nulls_first=True), "-created_at")
    ids = list(in_order.values_list("pk", flat=True)[:most])
    return sorted(read_snapshots(ids), key=lambda snapshot: ids.index(snapshot.id))


def check_may_see(race_id: str, player_id: int | None) -> str | None:
    """Refuses a player who is not a member of the race's club. Returns the club's id, if it has one."""
    club_id = Race.objects.filter(pk=race_id).values_list("club", flat=True).first()
    check_member(club_id, player_id)
    return club_id
