"""What a player's latest reviews have in common."""

from collections import Counter
from typing import NamedTuple

from accounts.models import Player
from games.models import Game
from games.player.mistakes import Mistake
from reviews.models import Review

GAMES_SEARCHED, MOST_REVIEWS, MOST_MISTAKES = 500, 50, 3


class Habits(NamedTuple):
    games: int
    accuracies: list[int]
    """The oldest game first."""
    mistakes: list[tuple[Mistake, int]]
    """The commonest first, each with the number of games that it was made in."""


def habits_of(player: Player, *, with_sealed: bool) -> Habits:
    """Sums up the reviewed games in which the player could not have known the hidden cards."""
    latest = Game.objects.filter(player=player).order_by("-created_at").values("pk")[:GAMES_SEARCHED]
    games = Game.objects.all() if with_sealed else Game.objects.unsealed()
    games = games.filter(pk__in=latest, known_deal=False, assisted=False, voided=False)
    reviews = Review.objects.filter(game__in=games, result__coaching__has_key="mistakes")
    figures = reviews.values_list("result__coaching__accuracy", "result__coaching__mistakes")
    rows = list(figures.order_by("-game__created_at")[:MOST_REVIEWS])
    named = Counter(Mistake(name) for _, names in rows for name in dict.fromkeys(names))
    del named[Mistake.OTHER]
    accuracies = [accuracy for accuracy, _ in reversed(rows) if accuracy is not None]
    return Habits(len(rows), accuracies, named.most_common(MOST_MISTAKES))
