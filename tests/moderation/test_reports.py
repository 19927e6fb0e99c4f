"""Players report; moderators act from one queue; and each act can be undone."""

import pytest
from django.contrib.auth.models import Permission

from accounts.models import Player
from clubs.models import Club
from games.models import Game
from moderation.models import Act, Case
from moderation.queries.messages import messages_for
from spiderette_site.audit import faults
from tests.clubs.scenes import club_of
from tests.daily import scenes as daily
from tests.factories import account, game, guest, win
from tests.frontend.accessibility import assert_accessible
from tests.races.scenes import lobby
from tests.tournaments import scenes as cups
from tournaments.models import Tournament
from workflows.deleting import delete_account

pytestmark = pytest.mark.django_db
QUEUE, LOG = "/admin/moderation/case/", "/admin/moderation/act/"


@pytest.fixture
def report(api):
    def send(reporter=None, **body):
        return api(reporter or account()).post("/api/v1/reports/", body)

    return send


@pytest.fixture
def operator(visit):
    return visit(Player.objects.create_superuser("chief"))


def moderator(*codenames):
    player = account(is_staff=True)
    player.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    return player


def titles(client):
    return [item["title"] for item in client.get(QUEUE).context["items"]]


def test_reports_of_one_thing_gather_and_the_most_urgent_comes_first(report, operator):
    account("ann"), account("bob")
    keen = account()
    for _ in range(3):
        assert report(keen, about="name", player="ann", text="Again").status_code == 204
    report(about="name", player=" @BOB "), report(guest(), about="name", player="bob", text="<b>rude</b>")
    assert titles(operator) == ["The name of bob", "The name of ann"]
    assert "&lt;b&gt;rude" in operator.get(QUEUE).text
    assert keen.reports.count() == 1
    delete_account(keen)
    assert "Reported by someone who has left" in operator.get(QUEUE).text


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"about": "name"}, "player: This field is required."),
        ({"about": "name", "player": "nobody"}, "Nobody has that handle"),
        ({"about": "name", "player": "me2"}, "yourself"),
        ({"about": "club", "player": "me2"}, "club: This field is required."),
        ({"about": "name", "player": "me2", "text": "x" * 501}, "500"),
    ],
)
def test_a_bad_report_says_what_is_wrong(report, body, words):
    assert words in report(account("me2"), **body).json()["message"]
    assert not Case.objects.exists()


def test_reports_have_a_limit(report, rate_limits):
    keen = account()
    answers = [report(keen, about="name", player=account().username).status_code for _ in range(11)]
    assert answers == [204] * 10 + [429]


def test_the_queue_links_a_replay_only_once_it_is_unsealed(operator):
    sealed, practice = daily.won(account(), ms_each=1), win(game(), ms_each=1)
    page = operator.get(QUEUE).text
    assert titles(operator) == [f"A result of {each.player}" for each in (sealed, practice)]
    assert (sealed.pk in page, f"/games/{practice.pk}/replay/" in page) == (False, True)


def state():
    return [
        list(Player.objects.order_by("pk").values("username", "display_name", "is_active", "cheated")),
        list(Game.objects.values("voided")),
        list(Club.objects.values("name")),
        list(Tournament.objects.order_by("pk").values("name", "public")),
    ]


@pytest.mark.parametrize(
    ("about", "kind"),
    [
        *(("result", kind) for kind in ("void", "refund", "dismiss")),
        *(("name", kind) for kind in ("ban", "reset_handle", "reset_display_name")),
        ("club", "reset_club"),
        ("tournament", "reset_tournament"),
    ],
)
def test_each_act_closes_its_case_is_logged_and_can_be_undone(
    report, operator, about, kind, django_capture_on_commit_callbacks
):
    owner, reporter = account("owner", display_name="Rude"), account()
    played = daily.resigned(owner, moves=3)
    club, cup = club_of(owner, reporter), cups.upcoming(organiser=owner, public=True)
    report(reporter, about=about, player="owner", club=club.pk, tournament=cup.pk)
    Case.objects.filter(about="result").update(game=played)
    before = state()
    with django_capture_on_commit_callbacks(execute=True):
        operator.post(QUEUE, {"case": Case.objects.get().pk, "act": kind})
    act = Act.objects.get()
    assert (titles(operator), act.moderator.username, state() == before) == ([], "chief", kind == "dismiss")
    assert bool(messages_for(owner)) == kind.startswith("reset")
    assert list(faults()) == []
    assert "Undo" in operator.get(f"{LOG}{act.pk}/change/").text
    with django_capture_on_commit_callbacks(execute=True):
        operator.post(LOG, {"action": "undo", "_selected_action": act.pk})
    assert (len(titles(operator)), state(), list(faults())) == (1, before, [])
    assert "Undone" in operator.get(LOG).text


def test_a_dismissed_flag_stays_away_until_that_is_undone(operator):
    win(game(), ms_each=1)
    titles(operator)
    operator.post(QUEUE, {"case": Case.objects.get().pk, "act": "dismiss"})
    assert (titles(operator), Game.objects.get().suspicion) == ([], "")
    operator.post(LOG, {"action": "undo", "_selected_action": Act.objects.get().pk})
    assert (len(titles(operator)), Game.objects.get().suspicion[:4]) == (1, "Fast")


def test_a_moderator_judges_only_what_their_rights_cover_and_never_their_own_case(report, visit):
    judge = moderator("change_game")
    report(about="name", player=account("ann").username)
    report(about="result", player="ann"), report(about="result", player=judge.username)
    assert titles(visit(judge)) == ["The results of ann"]
    case = Case.objects.get(about="result", player__username="ann")
    assert visit(judge).post(QUEUE, {"case": case.pk, "act": "refund"}).status_code == 403
    assert visit(moderator()).get(QUEUE).status_code == 403
    assert not Act.objects.exists()


def test_a_report_goes_from_a_room_to_the_queue_and_its_outcome_to_the_player(server, open_page):
    rude, chief = guest(), Player.objects.create_superuser("chief")
    Player.objects.filter(pk=rude.pk).update(display_name="Rude words")
    page = open_page(server, viewport={"width": 360, "height": 640})
    page.goto(lobby(rude).get_absolute_url())
    page.get_by_role("link", name="Report").click()
    page.get_by_label("What is wrong?").select_option(label="A player's name")
    page.get_by_label("Player", exact=True).select_option(label="Rude words")
    assert_accessible(page)
    page.get_by_role("button", name="Send the report").click()
    page.get_by_text("A moderator will look").wait_for()

    desk = open_page(server, chief)
    desk.goto(QUEUE)
    desk.get_by_role("button", name="Clear the display name").click()
    desk.get_by_text("Nothing is waiting").wait_for()

    home = open_page(server, rude)
    home.goto("/")
    home.get_by_role("link", name="Inbox, 1 new").click()
    home.get_by_text("A moderator cleared your display name.").wait_for()
    assert (messages_for(rude), Player.objects.get(pk=rude.pk).display_name) == ([], "")
