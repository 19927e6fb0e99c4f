"""Every table that points at players is known to merging, deletion and export.

For a new table, add a line to `FATES`, give `fill_for_anyone` or `fill_for_an_account` a row of it, and write
the hooks (accounts/player_hooks.py) that make the line true.
"""

import pytest
from django.apps import apps
from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.auth.models import Group, Permission

from accounts.credentials.tokens import issue_token
from accounts.models import Player
from clubs.actions import joining
from duels.actions.blocking import block
from moderation.actions.cases import report
from moderation.actions.messages import send_message
from moderation.models import Act, Case, Message, Rival
from races.models import RatingChange
from tests import factories as make
from tests.chores import work_off
from tests.clubs.scenes import club_of
from tests.daily import scenes as daily
from tests.duels import scenes as duels
from tests.puzzles import scenes as puzzles
from tests.races.scenes import short_race
from tests.tournaments import scenes as cups
from workflows.deleting import delete_account
from workflows.merging import merge_guest

pytestmark = pytest.mark.django_db

MOVED, ERASED, KEPT = "moved", "erased", "kept under no name"
NONE = "there are none"
ON_REQUEST = "the privacy page says to ask the operator"

FATES = {
    # Column: what merging does to a guest's rows, what deleting does to an account's, and the route that
    # gives a player their copy.
    "account.EmailAddress.user": (NONE, NONE, NONE),
    "accounts.FormerName.player": (NONE, ERASED, "me/"),
    "accounts.Identity.player": (NONE, ERASED, ON_REQUEST),
    "accounts.LoginLink.player": (NONE, ERASED, ON_REQUEST),
    "accounts.Player_groups.player": (NONE, ERASED, ON_REQUEST),
    "accounts.Player_user_permissions.player": (NONE, ERASED, ON_REQUEST),
    "accounts.Token.player": (ERASED, ERASED, "me/tokens/"),
    "admin.LogEntry.user": (NONE, KEPT, ON_REQUEST),
    "clubs.Application.player": (MOVED, ERASED, ON_REQUEST),
    "clubs.ClubBan.player": (MOVED, ERASED, ON_REQUEST),
    "clubs.Membership.player": (MOVED, ERASED, "clubs/"),
    "daily.Attempt.player": (MOVED, KEPT, "me/export/jsonl/"),
    "duels.Block.blocked": (MOVED, ERASED, ON_REQUEST),
    "duels.Block.player": (MOVED, ERASED, "me/blocks/"),
    "duels.Duel.challenger": (MOVED, KEPT, "duels/"),
    "duels.Duel.opponent": (MOVED, KEPT, "duels/"),
    "games.Game.player": (MOVED, KEPT, "me/export/jsonl/"),
    "leaderboards.ClubResult.player_id": (MOVED, ERASED, "me/export/jsonl/"),
    "leaderboards.Row.player": (NONE, KEPT, "me/export/jsonl/"),
    "moderation.Act.moderator": (NONE, KEPT, ON_REQUEST),
    "moderation.Act.player": (MOVED, KEPT, ON_REQUEST),
    "moderation.Act.undone_by": (NONE, KEPT, ON_REQUEST),
    "moderation.Case.player": (MOVED, KEPT, ON_REQUEST),
    "moderation.Message.player": (ERASED, ERASED, "me/messages/"),
    "moderation.Reason.reporter": (MOVED, ERASED, ON_REQUEST),
    "moderation.Rival.player": (NONE, KEPT, ON_REQUEST),
    "notifications.Notification.player": (MOVED, ERASED, "me/notifications/"),
    "notifications.Subscription.player": (MOVED, ERASED, "me/push/"),
    "puzzles.DailyPuzzleResult.player": (MOVED, ERASED, "me/puzzles/export/"),
    "puzzles.OwnPuzzle.player": (MOVED, ERASED, "me/puzzles/export/"),
    "puzzles.PuzzleAttempt.player": (MOVED, ERASED, "me/puzzles/export/"),
    "puzzles.PuzzleRecord.player": (MOVED, ERASED, "me/puzzles/"),
    "races.Race.host": (MOVED, KEPT, ON_REQUEST),
    "races.Race_barred.player": (MOVED, KEPT, ON_REQUEST),
    "races.Rating.player": (NONE, KEPT, "players/own/"),
    "races.Seat.player": (MOVED, KEPT, "me/games/"),
    "tournaments.Entrant.player": (MOVED, KEPT, "me/games/"),
    "tournaments.Tournament.organiser": (NONE, KEPT, ON_REQUEST),
}


def columns():
    """A bare `player_id` counts too."""
    return {
        f"{model._meta.label}.{field.name}": field
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.local_fields
        if field.related_model is Player or field.name.endswith("player_id")
    }


def pointing_at(player):
    work_off()
    return {
        name
        for name, field in columns().items()
        if field.model.objects.filter(**{field.name: player.pk}).exists()
    }


def having(*fates, when):
    return {name for name, each in FATES.items() if each[("merged", "deleted").index(when)] in fates}


def fill_for_anyone(player):
    other = make.account()
    issue_token(player, "Test")
    club_of(other, player)
    joining.join(club_of(other, needs_approval=True), player)
    club_of(other).bars.create(player=player)
    game = daily.resigned(player, moves=3)
    short_race(player, other)
    short_race(other, make.account()).barred.add(player)
    cups.begun(player, other)
    puzzles.give_up(player, puzzles.todays())
    puzzles.own_puzzle(game)
    duels.decided(player, other), duels.challenge(other, player)
    block(player, other), block(other, player)
    report(player, Case.About.NAME, {"player": other}, "", "")
    report(other, Case.About.NAME, {"player": player}, "", "")
    Act.objects.create(kind=Act.Kind.DISMISS, player=player, game=game)
    player.subscriptions.create(session_key=player.username)
    send_message(player.pk, Message.Kind.DISPLAY_NAME_CLEARED)


def fill_for_an_account(player):
    fill_for_anyone(player)
    player.former_names.create(username="earlier")
    player.identities.create(issuer="https://id.example", subject="1")
    make.login_link(player, "Pupil")
    player.groups.add(Group.objects.create(name="Teachers"))
    player.user_permissions.add(Permission.objects.first())
    LogEntry.objects.create(user=player, action_flag=ADDITION)
    act = Act.objects.create(kind=Act.Kind.DISMISS, moderator=player, undone_by=player)
    Rival.objects.create(act=act, player=player, change=RatingChange.objects.first(), mu=0)
    cups.upcoming(organiser=player)


def test_every_column_that_points_at_players_has_a_stated_fate():
    assert columns().keys() == FATES.keys()


def test_merging_moves_or_erases_all_that_a_guest_can_have():
    guest, account = make.guest(), make.account()
    fill_for_anyone(guest)
    assert pointing_at(guest) == having(MOVED, ERASED, when="merged")
    merge_guest(guest, account)
    assert pointing_at(guest) == set()
    assert pointing_at(account) - having(NONE, when="merged") == having(MOVED, when="merged")


def test_an_account_can_fetch_its_copies_and_deletion_leaves_only_what_is_to_be_kept(api):
    player = make.account("own")
    fill_for_an_account(player)
    assert pointing_at(player) == having(ERASED, KEPT, when="deleted")
    for route in {route for *_, route in FATES.values()} - {NONE, ON_REQUEST}:
        assert api(player).get(f"/api/v1/{route}").status_code == 200, route
    delete_account(player)
    assert pointing_at(player) == having(KEPT, when="deleted")
