"""Endings on one deal share a transaction, and come to what they would one by one."""

import json

from daily.actions.attempts import attempt_today
from games.engine import parse_action
from games.models import Game
from games.play import log
from games.play.state import state_of
from leaderboards.models import Row
from races.models import Race, RatingChange
from spiderette_site.audit import faults
from tests import factories
from tests.races import scenes as races


def last_step(game, *, wins):
    *before, last = game.deal.line if wins else ["deal", "resign"]
    game = factories.play(game, before, ms_each=10)
    return log.Step(game, last, state_of(game).after(parse_action(last), game.elapsed_ms))


def attempts(players):
    factories.stock()
    return [attempt_today(player, "spiderette-1") for player in players]


def test_wins_losses_guests_and_bots_reach_their_own_boards(db, small_sections):
    people = [factories.account() for _ in range(6)]
    bot = factories.account(kind="bot", declared_bot=True)
    games = attempts([*people, bot, factories.guest()])
    assert len(log.store_on_one_deal([last_step(game, wins=n % 2 == 0) for n, game in enumerate(games)])) == 8
    placed = Row.objects.filter(board__bots=False)
    assert [placed.filter(board__kind=kind).count() for kind in ("score", "time", "streaks")] == [6, 3, 3]
    assert set(Row.objects.filter(board__bots=True).values_list("player", flat=True)) == {bot.pk}
    assert not list(faults())


def test_a_race_whose_players_all_end_together_is_rated_once(db):
    race = races.racing(factories.account(), factories.account(), factories.account(), rated=True)
    games = Game.objects.filter(competition=race.pk)
    log.store_on_one_deal([last_step(game, wins=n == 1) for n, game in enumerate(games)])
    assert (Race.objects.running().count(), RatingChange.objects.count()) == (0, 3)
    assert not list(faults())


def test_a_damaged_game_keeps_no_other_from_ending(server, connect):
    games = attempts([factories.account() for _ in range(12)])
    tables = [connect(server, game.player).table(game.pk) for game in games]
    Game.objects.filter(pk=games[6].pk).update(kind="unknown")
    for table in tables:
        table.send(json.dumps({"type": "act", "seq": 1, "action": "resign"}))
    del tables[6]
    assert {table.until(lambda frame: frame["seq"] == 1)["status"] for table in tables} == {"resigned"}
    assert list(Game.objects.unfinished()) == [games[6]]
