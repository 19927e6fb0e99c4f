"""Clubs and their tables, made and read the way the site does."""

from accounts.models import Player
from clubs.actions import joining, managing
from clubs.audit import check_clubs
from clubs.models import Club
from daily import days
from leaderboards.clubs.audit import check_club_boards
from tests import factories
from tests.daily.scenes import MODE, program


def people(*names):
    return [factories.account(name) for name in names]


def called(player, display_name):
    Player.objects.filter(pk=player.pk).update(display_name=display_name)
    return player


def club_of(owner, *members, admins=(), name="Knitters", **settings):
    """Unless it is given a `length`, its seasons are calendar months, whatever day it is founded on."""
    club = joining.found_club(owner, name, **settings).club
    if "length" not in settings:
        club.season_rules.update(last_day=days.month_end(club.founded_on))
    for member in (*admins, *members):
        joining.add_members(club, member)
    for admin in admins:
        managing.set_role(club.pk, owner, admin, "admin")
    return Club.objects.get(pk=club.pk)


def read(club, path="", viewer=None):
    """As the owner, unless a viewer is given."""
    viewer = viewer or club.memberships.current().get(role="owner").player
    response = program(viewer).get(f"/api/v1/clubs/{club.pk}/{path}")
    assert response.status_code == 200, response.content
    return response.json()


def send(actor, path, method="post", **body):
    return getattr(program(actor), method)(f"/api/v1/{path}", body, content_type="application/json")


def act(actor, club, route, **body):
    """The status of a refusal and its code, or just the status."""
    response = send(actor, f"clubs/{club.pk}/{route}/", **body)
    return (
        (response.status_code, response.json()["code"])
        if response.status_code >= 400
        else response.status_code
    )


def table(club, path, *fields):
    return [tuple(row[name] for name in fields) for row in read(club, path)["results"]]


def day(club, when="today", mode=MODE):
    return table(club, f"daily/{when}/{mode}/", "rank", "player", "points")


def season(club, month="current"):
    return table(club, f"seasons/{month}/", "rank", "player", "points")


def champions(club):
    past = read(club, "seasons/")["results"]
    return {each["month"]: [champion["player"] for champion in each["champions"]] for each in past}


def roles(club):
    return dict(table(club, "members/", "player", "role"))


def faults():
    return [*check_clubs(), *check_club_boards()]
