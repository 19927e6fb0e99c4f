"""Reads ratings, and their history."""

from django.db.models import QuerySet, Window
from django.db.models.functions import Rank, Round

from accounts.models import Player
from races.models import RACES_TO_ESTABLISH, Rating, RatingChange
from races.ratings.model import FIRST_RATING, FIRST_SIGMA


def unrated(player_id: int, mode: str) -> Rating:
    return Rating(player_id=player_id, mode=mode, mu=FIRST_RATING, sigma=FIRST_SIGMA)


def rating_of(player: Player, mode: str) -> Rating:
    return Rating.objects.filter(player=player, mode=mode).first() or unrated(player.pk, mode)


def leaderboard(mode: str) -> QuerySet[Rating]:
    """Established ratings, best first, each with its `rank`."""
    ratings = Rating.objects.filter(mode=mode, races__gte=RACES_TO_ESTABLISH, player__is_active=True)
    ranked = ratings.annotate(rank=Window(Rank(), order_by=Round("mu").desc()))
    return ranked.select_related("player").order_by("-mu", "pk")


def changes_in(mode: str) -> QuerySet[RatingChange]:
    """In the order of rating, which keeps those of one race together."""
    changes = RatingChange.objects.filter(seat__race__mode=mode).order_by("pk")
    figures = ("mu_before", "sigma_before", "mu", "sigma", "counted")
    seat = ("seat__player_id", "seat__rank", "seat__race__voided", "seat__game__voided")
    return changes.select_related("seat__race", "seat__game").only(*figures, *seat)


def changes_of(player: Player) -> QuerySet[RatingChange]:
    """Those that count, oldest first."""
    return RatingChange.objects.filter(seat__player=player, counted=True).order_by("pk")
