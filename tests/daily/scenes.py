"""Days, attempts and results, made the way the site makes them."""

from datetime import datetime

from django.test import Client

from accounts.credentials.tokens import issue_token
from daily.actions.attempts import attempt_today
from daily.queries import find_challenge
from games.models import Entry, Game
from infra import clock
from tests import factories

MODE = "spiderette-1"


def at(moment):
    """Stops the site's clock at a datetime, or at a UTC time in ISO form."""
    return clock.stopped_at(datetime.fromisoformat(moment + "Z") if isinstance(moment, str) else moment)


def attempt(player, mode=MODE):
    if find_challenge(clock.today(), mode) is None:
        factories.stock(mode)
    return attempt_today(player, mode)


def won(player, mode=MODE, *, ms_each=1000, hints=0):
    return finish(attempt(player, mode), ["hint"] * hints, ms_each=ms_each)


def finish(game, first=(), ms_each=1000):
    """Wins a game. All but the last action are stored at once, which keeps tests quick."""
    *most, last = [*first, *game.deal.line]
    entries = [
        Entry(game=game, seq=seq, action=text, at_ms=seq * ms_each) for seq, text in enumerate(most, 1)
    ]
    Entry.objects.bulk_create(entries)
    Game.objects.filter(pk=game.pk).update(seq=len(most))
    return factories.play(game, [last], ms_each)


def resigned(player, moves=0, mode=MODE, ms_each=1000):
    game = attempt(player, mode)
    return factories.play(game, [*game.deal.line[:moves], "resign"], ms_each)


def crowd(size):
    """New players who all resign at once, and so tie."""
    players = [factories.account() for _ in range(size)]
    for player in players:
        resigned(player)
    return players


def program(player=None):
    """An API client, through Django's own handler."""
    return Client(headers={"Authorization": f"Bearer {issue_token(player, 'Test')}"} if player else {})


def board(path=f"daily/today/{MODE}/", viewer=None):
    response = program(viewer).get(f"/api/v1/leaderboards/{path}")
    assert response.status_code == 200, response.content
    return response.json()


def places(path=f"daily/today/{MODE}/", *fields):
    return [tuple(row[name] for name in ("rank", "player", *fields)) for row in board(path)["results"]]
