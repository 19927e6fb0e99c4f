"""Rates a race as it ends."""

from infra import clock
from races.models import WELL_KNOWN_RIVALS, NamedLock, Race, Rating, RatingChange, Seat
from races.ratings.model import REPEATS_WITHIN, is_newcomer, work_out_changes
from races.ratings.queries import meetings, rivals_of, unrated


def rate(race: Race) -> None:
    """Stores a race's rating changes. Call it in the transaction that ends the race."""
    seats = list(race.seats.filter(rated=True).select_related("race", "game", "player").order_by("number"))
    if not any(seat.game and seat.game.moves for seat in seats):
        return
    NamedLock.lock(f"ratings:{race.mode}")
    ratings = {seat.player_id: unrated(seat.player_id, race.mode) for seat in seats}
    ratings |= {each.player_id: each for each in Rating.objects.filter(mode=race.mode, player__in=ratings)}
    Rating.objects.bulk_create(each for each in ratings.values() if each.pk is None)
    changes = _blank_changes(race, seats, ratings)
    work_out_changes(changes, {player_id: (rating.mu, rating.sigma) for player_id, rating in ratings.items()})
    RatingChange.objects.bulk_create(changes)
    rivals = rivals_of([pk for pk, each in ratings.items() if each.rivals < WELL_KNOWN_RIVALS], race.mode)
    for change in changes:
        rating = ratings[change.seat.player_id]
        rating.mu, rating.sigma, rating.races = change.mu, change.sigma, rating.races + change.counted
        rating.rivals = rivals.get(rating.player_id, rating.rivals)
        rating.raced_at = race.ended_at if change.counted else rating.raced_at
        rating.save()
    established = [rating.player_id for rating in ratings.values() if not rating.provisional]
    race.seats.filter(player__in=established, provisional=True).update(provisional=False)


def _blank_changes(race: Race, seats: list[Seat], ratings: dict[int, Rating]) -> list[RatingChange]:
    now = clock.now()
    met = meetings(ratings, race.mode, since=now - REPEATS_WITHIN)
    return [
        RatingChange(
            seat=seat,
            rating=ratings[seat.player_id],
            newcomer=is_newcomer(ratings[seat.player_id].races, now - seat.player.created_at),
            rivals=ratings[seat.player_id].rivals,
            repeats={
                str(rival.number): count for rival in seats if (count := met[seat.player_id, rival.player_id])
            },
        )
        for seat in seats
    ]
