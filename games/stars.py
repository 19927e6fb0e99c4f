"""Gives a win one to three stars, by how near its moves came to par."""

from games.engine import Status
from games.models import Game

TIMES_PAR = {2: 2.25, 3: 1.5}
"""The most moves for each number of stars. Par is far below fair play, as the solver sees every card."""


def moves_for(stars: int, par: int) -> int:
    """Returns the most moves that earn two or three stars."""
    return int(TIMES_PAR[stars] * par)


def stars_for(moves: int, par: int, *, assisted: bool) -> int:
    return 1 if assisted else 1 + sum(moves <= moves_for(stars, par) for stars in TIMES_PAR)


def stars_of(game: Game) -> int | None:
    """Returns None unless the game is a win that stands. Stars would give a sealed deal's par away."""
    if game.status != Status.WON or game.voided or game.sealed or not game.deal.par:
        return None
    return stars_for(game.moves, game.deal.par, assisted=game.assisted)
