"""What people see changes at once, however long a player's past is. The backlog does the rest."""

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from backlog.chores import Chore, waiting
from clubs.models import RECOUNT
from games import hooks
from leaderboards.actions import placing
from leaderboards.audit import check_boards
from leaderboards.clubs import actions as counting
from leaderboards.clubs.audit import check_club_boards
from leaderboards.models import ClubResult
from moderation.models import Act
from tests import factories as make
from tests.chores import work_off
from tests.clubs.scenes import club_of
from tests.daily.scenes import MODE, at, places, resigned
from tests.races.scenes import short_race
from workflows.banning import ban, unban
from workflows.deleting import DELETION, delete_account
from workflows.moderating import act_on
from workflows.naming import set_display_name

pytestmark = pytest.mark.django_db


def test_a_ban_and_its_lifting_reach_every_board_and_the_audit_passes_after_each_slice(monkeypatch):
    monkeypatch.setattr(placing, "ATTEMPTS_IN_A_SLICE", 2)
    monkeypatch.setattr(counting, "CHALLENGES_AT_A_TIME", 2)
    ann = make.account("ann")
    with at("2026-03-01T12:00"):
        club_of(ann)
    for day in range(1, 6):
        with at(f"2026-03-0{day}T12:00"):
            resigned(ann)
    work_off()
    for change, totals, in_club in ((ban, [], 0), (unban, [(1, "ann", 5)], 5)):
        change(ann)
        assert bool(places(f"daily/2026-03-05/{MODE}/")) == ann.is_active, "the latest changes at once"
        assert bool(places(f"daily/2026-03-01/{MODE}/")) != ann.is_active
        while any(Chore(name).do_next_slice() for name in settings.CHORES):
            assert [*check_boards(), *check_club_boards()] == []
        assert (places(f"all-time/{MODE}/", "days"), ClubResult.objects.count()) == (totals, in_club)


@pytest.mark.parametrize("new_player", [make.account, make.guest])
def test_a_deleted_player_is_shut_out_at_once_and_their_games_follow(new_player, api, monkeypatch):
    monkeypatch.setattr(hooks, "GAMES_IN_A_SLICE", 2)
    player = new_player()
    program, is_guest = api(player), player.is_guest
    for _ in range(5):
        make.game(player)
    delete_account(player)
    assert (program.get("/api/v1/me/").status_code, player.games.count()) == (401, 3)
    assert waiting()[DELETION.name].subjects == 1
    work_off()
    assert (player.games.count(), Player.objects.filter(pk=player.pk).exists()) == (0, not is_guest)
    assert waiting()[DELETION.name] == (0, None)


def test_a_change_of_name_asks_nothing_about_games():
    player = make.game().player
    with CaptureQueriesContext(connection) as queries:
        set_display_name(player, "Ann")
    assert not [each for each in queries if "games_game" in each["sql"]]


def test_a_class_sheet_takes_as_many_queries_for_twenty_as_for_two():
    counts = set()
    for size in (2, 20):
        club = club_of(make.account())
        with CaptureQueriesContext(connection) as queries:
            make.class_sheet(club, [f"Pupil {chr(0x4E00 + size + 50 * number)}" for number in range(size)])
        counts.add(len(queries))
    assert len(counts) == 1


def test_a_task_that_fails_holds_up_no_other(caplog):
    club = club_of(make.account())
    RECOUNT.tasks(club.pk).update(details={})
    other = club_of(make.account())
    work_off()
    assert (RECOUNT.subjects(), other.pk in caplog.text, club.pk in caplog.text) == ({club.pk}, False, True)


def test_the_log_of_acts_says_that_a_refund_is_under_way(visit):
    chief, cheat = Player.objects.create_superuser("chief"), make.account()
    short_race(cheat, make.account())
    act_on(Act.Kind.REFUND, chief, player=cheat)
    assert "Under way" in visit(chief).get("/admin/moderation/act/").text
    work_off()
    assert "Under way" not in visit(chief).get("/admin/moderation/act/").text
