"""Each workflow against an ending or a start at the same instant. A deadlock would raise."""

from functools import partial

import pytest

from accounts.models import Player
from daily.models import Attempt
from games.models import Game
from games.play.endings import resign
from leaderboards.audit import check_boards
from races.actions import lobbies
from races.audit import check_races
from tests import factories as make
from tests.daily.scenes import attempt, resigned
from tests.races.scenes import MODE, game_of, lobby, racing
from tests.threads import at_once
from workflows.banning import ban
from workflows.deleting import delete_account
from workflows.merging import merge_guest
from workflows.voiding import set_race_voided, set_voided

pytestmark = pytest.mark.django_db(transaction=True)

TRIES = range(6)
WORKFLOWS = {
    "merge": (make.guest, lambda player: merge_guest(player, make.account())),
    "ban": (make.account, ban),
    "delete": (make.account, delete_account),
}
each_workflow = pytest.mark.parametrize(("new_player", "workflow"), WORKFLOWS.values(), ids=WORKFLOWS)


def assert_all_adds_up():
    assert [*check_boards(), *check_races()] == []
    assert not Player.objects.filter(kind="guest").exists()


@each_workflow
def test_a_workflow_meets_the_end_of_its_players_daily(new_player, workflow):
    for _ in TRIES:
        game = attempt(new_player())
        at_once(partial(resign, game), partial(workflow, game.player))
    assert Attempt.objects.counted().count() == len(TRIES)
    assert_all_adds_up()


@each_workflow
def test_a_workflow_meets_the_first_win_of_its_players_race(new_player, workflow):
    for _ in TRIES:
        player, rival = new_player(), make.account()
        game = game_of(racing(player, rival, rated=True), rival)
        *most, last = game.deal.line
        game = make.play(game, most, ms_each=1)
        at_once(partial(make.play, game, [last]), partial(workflow, player))
    assert Game.objects.filter(status="won").count() == len(TRIES)
    assert_all_adds_up()


@each_workflow
def test_a_workflow_meets_the_start_of_its_players_race(new_player, workflow):
    for _ in TRIES:
        make.stock(MODE)
        host, player = make.account(), new_player()
        race = lobby(host, make.account(), player)
        at_once(partial(lobbies.start, race.pk, host), partial(workflow, player))
        assert not race.seats.filter(game=None).exists()
    assert_all_adds_up()


def test_voiding_meets_endings_on_the_same_board_and_in_the_same_race():
    for _ in TRIES:
        ann, bob = make.account(), make.account()
        result, playing, race = resigned(ann), attempt(bob), racing(ann, bob, rated=True)
        first, last = make.play(game_of(race, ann), ["deal", "resign"]), game_of(race, bob)
        at_once(
            partial(set_voided, result, True),
            partial(resign, playing),
            partial(set_voided, first, True),
            partial(set_race_voided, race, True),
            partial(resign, last),
        )
    assert not Game.objects.unfinished().exists()
    assert_all_adds_up()
