"""What two servers may do at one instant."""

from functools import partial

import pytest

from games.deals.pool import pool
from games.models import Game
from tests import factories as make
from tests.threads import at_once
from tests.tournaments import scenes
from tests.tournaments.scenes import seen
from tournaments.actions import entering, organising
from tournaments.models import Tournament
from workflows.banning import ban
from workflows.deleting import delete_account
from workflows.merging import merge_guest

pytestmark = pytest.mark.django_db(transaction=True)


def test_several_servers_advance_each_step_once(clock):
    cup = scenes.upcoming(*scenes.players("ann", "bob"), starts_at=make.ahead(hours=1), repeat="daily")
    make.stock(copies=3)
    for minutes, phase in ((60, "countdown"), (11, "break"), (1, "countdown"), (11, "finished")):
        clock.wait(minutes=minutes)
        assert {view.phase for view in at_once(*[partial(seen, cup)] * 4)} == {phase}
    assert (Game.objects.count(), pool().count(), Tournament.objects.count()) == (4, 3, 2)
    scenes.assert_sound()


def test_first_attempts_at_one_open_round_share_one_deal(clock):
    field = scenes.players("ann", "bob", "cy")
    cup = scenes.begun(*field, format="open")
    games = at_once(*(partial(entering.attempt_round, cup.pk, player, 1) for player in field * 2))
    assert (len({game.deal_id for game in games}), len(set(games))) == (1, 3)


@pytest.mark.parametrize("attempt", range(3))
def test_a_rounds_last_endings_meet_joins_merges_bans_and_removals(clock, attempt):
    guest, (ann, bob, cy, dee, late) = make.guest(), scenes.players("ann", "bob", "cy", "dee", "late")
    cup = scenes.begun(guest, ann, bob, cy, dee)
    clock.wait_for_cards(cup)
    games = [scenes.game_of(cup, player) for player in (guest, bob, cy)]
    for game in games:
        make.play(game, game.deal.line[:-1], 10)
    at_once(
        *(partial(make.play, game, game.deal.line[-1:], 10) for game in games),
        partial(merge_guest, guest, ann),
        partial(ban, bob),
        partial(delete_account, cy),
        partial(organising.set_removed, cup.pk, cup.organiser, "dee", True),
        partial(entering.join, cup.pk, late),
    )
    entering.leave(cup.pk, late)
    assert seen(cup).phase == "break"
    scenes.assert_sound()
