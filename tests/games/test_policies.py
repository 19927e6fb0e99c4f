"""A new kind of game needs a policy in `GAME_POLICIES`, and no other edit."""

import pytest

from accounts.models import Player
from games.engine import Refusal
from games.play.endings import expire_if_overdue, resign
from games.policies import Policy, kind_choices, policies
from infra import clock
from infra.problems import Problem
from moderation.models import Act
from reviews.actions import request_assist
from tests import factories as make
from tests.chores import work_off
from workflows.deleting import delete_account
from workflows.moderating import act_on
from workflows.voiding import set_voided

pytestmark = pytest.mark.django_db


class RelayPolicy(Policy):
    kind, label = "relay", "Relay"
    ranked, hints, assists = True, False, False

    def __init__(self):
        self.heard = []

    def competition_url(self, game):
        return f"/relays/{game.competition}/"

    def after_endings(self, games):
        self.heard += [(game.pk, game.status) for game in games]

    def after_voiding(self, games):
        self.heard += [(game.pk, "voided" if game.voided else "restored") for game in games]


class LessonPolicy(Policy):
    kind, label = "lesson", "Lesson"


@pytest.fixture
def relay(settings):
    settings.GAME_POLICIES = [*settings.GAME_POLICIES, f"{__name__}.RelayPolicy", f"{__name__}.LessonPolicy"]
    policies.cache_clear()
    yield policies()["relay"]
    policies.cache_clear()


def test_its_hooks_hear_once_of_each_ending_and_voiding_of_its_own_games(relay):
    won, resigned = make.win(make.game(kind="relay")), resign(make.game(kind="relay"))
    late = expire_if_overdue(make.game(kind="relay", starts_at=make.ago(hours=2), deadline=make.ago(hours=1)))
    set_voided(make.win(make.game()), True)
    for voided in (True, True, False):
        set_voided(won, voided)
    assert relay.heard == [
        (won.pk, "won"),
        (resigned.pk, "resigned"),
        (late.pk, "expired"),
        (won.pk, "voided"),
        (won.pk, "restored"),
    ]


def test_its_rules_hold_for_its_games(relay):
    game = make.game(kind="relay", competition="spring")
    assert ("relay", "Relay") in kind_choices()
    assert game.competition_url == "/relays/spring/"
    assert game.time_left(clock.now()) > 0
    with pytest.raises(Refusal, match="no hints"):
        make.play(game, ["hint"])
    with pytest.raises(Problem, match="practice games only"):
        request_assist(game, "can_win", "")
    make.game(game.player)
    delete_account(game.player)
    assert list(game.player.games.all()) == [game]


def test_a_refund_and_a_deletion_go_by_whether_a_kind_is_ranked(relay):
    ranked = make.win(make.game(kind="relay"))
    make.win(make.game(ranked.player, kind="lesson"))
    act_on(Act.Kind.REFUND, Player.objects.create_superuser("chief"), player=ranked.player)
    work_off()
    assert list(ranked.player.games.filter(voided=True)) == [ranked]
    delete_account(ranked.player)
    assert list(ranked.player.games.all()) == [ranked]
