"""Staff with the rights that the manual names are shown no link that refuses them."""

import re
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest
from django.contrib.auth.models import Permission

from accounts.entry.guests import create_guest
from accounts.entry.invitations import create_invitation
from accounts.models import Player
from moderation.actions.cases import report
from moderation.models import Act
from races.actions import lobbies
from tests import factories as make
from tests.clubs.scenes import club_of
from tests.races.scenes import lobby
from tests.tournaments.scenes import upcoming
from workflows.moderating import act_on, undo

ROLES = [
    "add_loginlink add_invitation delete_loginlink",
    "change_player",
    "change_game",
    "change_race",
    "change_club",
    "change_tournament",
]


@pytest.fixture
def busy_site(db):
    operator, (ann, bob) = Player.objects.create_superuser("operator"), (make.account(), make.account())
    club = club_of(ann, bob)
    make.class_sheet(club, ["Ada"])
    create_guest("", create_invitation(uses=2))
    make.stock()
    lobbies.start(lobby(ann, bob, club_id=club.pk).pk, ann)
    cup, game = upcoming(bob, organiser=ann, club_id=club.pk), make.win(make.game(ann))
    undo(act_on(Act.Kind.VOID, operator, player=ann, game=game), operator)
    subjects = {"result": {"player": ann, "game": game}, "name": {"player": ann}}
    for about, subject in (subjects | {"club": {"club": club}, "tournament": {"tournament": cup}}).items():
        report(bob, about, subject, "", "")


@pytest.mark.parametrize("rights", ROLES)
def test_every_link_in_the_admin_opens(visit, busy_site, rights):
    staff = make.account(is_staff=True)
    staff.user_permissions.set(Permission.objects.filter(codename__in=rights.split()))
    browser, waiting, found_on, refused = visit(staff), ["/admin/"], {}, {}
    while waiting:
        page = browser.get(address := waiting.pop(), follow=True)
        if page.status_code != 200:
            refused[address] = (page.status_code, found_on[address])
        elif page.request["PATH_INFO"].startswith("/admin/"):
            for link in re.findall(r'<a [^>]*href="([^"#?][^"]*)"', page.text):
                target = urljoin(urlsplit(address).path, unescape(link))
                if target not in found_on:
                    found_on[target] = address
                    waiting.append(target)
    assert refused == {}
    assert any(link.endswith("/change/") for link in found_on)
