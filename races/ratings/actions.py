"""Rates a race as it ends."""

from races.actions.locks import lock_name
from races.models import Race, Rating, RatingChange
from races.ratings.model import fill_in
from races.ratings.queries import unrated


def rate(race: Race) -> None:
    """In the transaction that ends the race. A seat can have only one change, so this cannot count twice."""
    seats = list(race.seats.filter(rated=True).select_related("race", "game").order_by("number"))
    if not any(seat.game and seat.game.moves for seat in seats):
        return
    lock_name(f"ratings:{race.mode}")
    ratings = {seat.player_id: unrated(seat.player_id, race.mode) for seat in seats}
    ratings |= {each.player_id: each for each in Rating.objects.filter(mode=race.mode, player__in=ratings)}
    changes = [RatingChange(seat=seat) for seat in seats]
    fill_in(changes, {player_id: (rating.mu, rating.sigma) for player_id, rating in ratings.items()})
    for change in RatingChange.objects.bulk_create(changes):
        rating = ratings[change.seat.player_id]
        rating.mu, rating.sigma, rating.races = change.mu, change.sigma, rating.races + change.counted
        rating.save()
    established = [rating.player_id for rating in ratings.values() if not rating.provisional]
    race.seats.filter(player__in=established, provisional=True).update(provisional=False)
