"""Rates races with openskill's Plackett-Luce model, on a scale that starts at 1500."""

from collections.abc import Sequence
from itertools import groupby

from openskill.models import PlackettLuce

from races.actions.locks import lock_name
from races.models import FEWEST_SEATS, Race, Rating, RatingChange, Seat
from races.ratings.queries import FIRST_RATING, FIRST_SIGMA, unrated

_model = PlackettLuce(mu=FIRST_RATING, sigma=FIRST_SIGMA, beta=200, tau=8)


def rate(race: Race) -> None:
    """In the transaction that ends the race. A seat can have only one change, so this cannot count twice."""
    seats = list(race.seats.filter(rated=True).select_related("race", "game").order_by("number"))
    if not any(seat.game and seat.game.moves for seat in seats):
        return
    lock_name(f"ratings:{race.mode}")
    ratings = _ratings(race.mode, {seat.player_id for seat in seats})
    changes = [RatingChange(seat=seat) for seat in seats]
    _apply(changes, ratings)
    RatingChange.objects.bulk_create(changes)
    for rating in ratings.values():
        rating.save()
    established = [rating.player_id for rating in ratings.values() if not rating.provisional]
    race.seats.filter(player__in=established, provisional=True).update(provisional=False)


def correct_from(race: Race) -> None:
    """Rate this race again, and every later one of its mode, since each built on those before."""
    lock_name(f"ratings:{race.mode}")
    first = RatingChange.objects.filter(seat__race=race).order_by("pk").first()
    if first is None:
        return
    since = RatingChange.objects.filter(pk__gte=first.pk, seat__race__mode=race.mode)
    changes = list(since.select_related("seat__race", "seat__game").order_by("pk"))
    ratings = _ratings(race.mode, {change.seat.player_id for change in changes})
    for change in reversed(changes):
        rating = ratings[change.seat.player_id]
        rating.mu, rating.sigma = change.mu_before, change.sigma_before
        rating.races -= change.counted
    for _, together in groupby(changes, key=lambda change: change.seat.race_id):
        _apply(list(together), ratings)
    RatingChange.objects.bulk_update(changes, ["mu_before", "sigma_before", "mu", "sigma", "counted"], 200)
    Rating.objects.bulk_update(ratings.values(), ["mu", "sigma", "races"], 200)


def _ratings(mode: str, player_ids: set[int]) -> dict[int, Rating]:
    stored = {rating.player_id: rating for rating in Rating.objects.filter(mode=mode, player__in=player_ids)}
    return {player_id: stored.get(player_id) or unrated(player_id, mode) for player_id in player_ids}


def _stands(seat: Seat) -> bool:
    return not (seat.race.voided or (seat.game and seat.game.voided))


def _apply(changes: Sequence[RatingChange], ratings: dict[int, Rating]) -> None:
    """Fill in one race's changes, and move the ratings on."""
    for change in changes:
        rating = ratings[change.seat.player_id]
        change.mu_before, change.sigma_before = change.mu, change.sigma = rating.mu, rating.sigma
        change.counted = False
    standing = [change for change in changes if _stands(change.seat)]
    if len(standing) < FEWEST_SEATS:
        return
    teams = [[_model.rating(change.mu, change.sigma)] for change in standing]
    ranks = [float(change.seat.rank or 0) for change in standing]
    for change, (after,) in zip(standing, _model.rate(teams, ranks=ranks), strict=True):
        rating = ratings[change.seat.player_id]
        rating.mu, rating.sigma = change.mu, change.sigma = after.mu, after.sigma
        rating.races += 1
        change.counted = True
