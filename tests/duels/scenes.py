"""Duels, made and read the way the site does."""

from duels.actions import attempts, challenges
from duels.actions.challenges import Terms
from duels.models import Duel
from games.play.start import start_clock
from tests import factories as make
from tests.daily.scenes import MODE, finish, program


def challenge(player, opponent=None, mode=MODE, **terms):
    return challenges.challenge(player, Terms(mode, **terms), opponent)


def seek(player, **terms):
    make.stock(MODE)
    return attempts.seek(player, Terms(MODE, **terms))


def begin(duel, player):
    """Starts the player's attempt, and shows them the cards."""
    if Duel.objects.get(pk=duel.pk).deal_id is None:
        make.stock(duel.mode)
    return start_clock(attempts.attempt(duel.pk, player))


def win(duel, player, ms_each=1000, wasted=0):
    """Wins with the deal's own line, after some deals that are taken back and cost score."""
    return finish(begin(duel, player), ["deal", "undo"] * wasted, ms_each)


def give_up(duel, player, moves=0):
    game = begin(duel, player)
    return make.play(game, [*game.deal.line[:moves], "resign"])


def decided(winner, loser):
    duel = challenge(winner, loser)
    win(duel, winner)
    give_up(duel, loser)
    return duel


def call(player, path, method="post", /, **body):
    return getattr(program(player), method)(f"/api/v1/{path}", body, content_type="application/json")


def seen(duel, player):
    response = call(player, f"duels/{duel.pk}/", "get")
    assert response.status_code == 200, response.content
    return response.json()


def ending(duel, player):
    answer = seen(duel, player)
    return answer["phase"], answer["winner"]


def refusal(response):
    return response.status_code, response.json().get("code")
