"""Reads ratings, and their history."""

from django.db.models import QuerySet, Window
from django.db.models.functions import Rank, Round

from accounts.models import Player
from races.models import RACES_TO_ESTABLISH, Rating, RatingChange

FIRST_RATING, FIRST_SIGMA = 1500, 250


def unrated(player_id: int, mode: str) -> Rating:
    return Rating(player_id=player_id, mode=mode, mu=FIRST_RATING, sigma=FIRST_SIGMA)


def rating_of(player: Player, mode: str) -> Rating:
    return Rating.objects.filter(player=player, mode=mode).first() or unrated(player.pk, mode)


def leaderboard(mode: str) -> QuerySet[Rating]:
    """Established ratings, best first, each with its `rank`."""
    ratings = Rating.objects.filter(mode=mode, races__gte=RACES_TO_ESTABLISH, player__is_active=True)
    ranked = ratings.annotate(rank=Window(Rank(), order_by=Round("mu").desc()))
    return ranked.select_related("player").order_by("-mu", "pk")


def changes_of(player: Player) -> QuerySet[RatingChange]:
    """Those that count, oldest first."""
    return RatingChange.objects.filter(seat__player=player, counted=True).order_by("pk")
