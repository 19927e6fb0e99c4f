"""Races in each phase, made the way the site makes them."""

from datetime import timedelta

import pytest
from django.db.models import F

from games.models import Deal, Game, Uptime
from games.play.endings import resign
from infra.problems import Problem
from races.actions import lobbies, seating
from races.actions.overdue import advance_and_view
from races.models import Race, Seat
from tests import factories

MODE = "spiderette-1"


def lobby(*players, mode=MODE, **options):
    race = lobbies.open_room(players[0], mode, **options)
    for player in players[1:]:
        lobbies.join(race.pk, player)
    return race


def counting_down(*players, mode=MODE, **options):
    factories.stock(mode)
    race = lobby(*players, mode=mode, **options)
    lobbies.start(race.pk, players[0])
    return Race.objects.get(pk=race.pk)


def racing(*players, **options):
    return age(counting_down(*players, **options), seconds=seating.COUNTDOWN.seconds)


def finished(*players, **options):
    """The players place in the order given: the first wins, and each of the others gets less far."""
    race = racing(*players, **options)
    for place, player in enumerate(players):
        game = game_of(race, player)
        game = factories.play(game, game.deal.line[: len(game.deal.line) - 8 * place], ms_each=10)
        if not game.finished:
            resign(game)
    return Race.objects.get(pk=race.pk)


def short_race(*players):
    """A rated one, in which each makes a move and resigns. They place in the order given."""
    race = racing(*players, rated=True)
    for place, player in enumerate(players, 1):
        factories.play(game_of(race, player), [race.deal.line[0], "resign"], ms_each=place)
    return race


def age(race, **span):
    """Moves everything about a race into the past, which a real server sees too.

    A lobby has had the site up for all of that time.
    """
    if Race.objects.lobbies().filter(pk=race.pk).exists():
        Uptime.objects.update_or_create(
            pk=1, defaults={"since": factories.ago(days=1), "until": factories.ago()}
        )

    def earlier(*names):
        return {name: F(name) - timedelta(**span) for name in names}

    Race.objects.filter(pk=race.pk).update(**earlier("created_at", "countdown_at", "starts_at", "deadline"))
    Seat.objects.filter(race=race.pk).update(**earlier("present_until", "held_until"))
    Game.objects.filter(competition=race.pk).update(**earlier("created_at", "starts_at", "deadline"))
    Deal.objects.filter(races=race.pk).update(**earlier("sealed_until"))
    return Race.objects.get(pk=race.pk)


def game_of(race, player):
    return Game.objects.get(competition=race.pk, player=player)


def seen(race, player=None):
    return advance_and_view(race.pk).seen_by(player and player.pk)


def table(race, *fields):
    """The standings, as tuples of these fields."""
    return [tuple(getattr(standing, name) for name in fields) for standing in seen(race).standings]


def refusal(action, *args, **kwargs):
    """The code of the `Problem` that the call must raise."""
    with pytest.raises(Problem) as raised:
        action(*args, **kwargs)
    return raised.value.code
