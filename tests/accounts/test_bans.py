"""A banned player's browser is told, and does not slip into being a new guest."""

import pytest

from accounts.models import Player
from tests import factories
from workflows.banning import ban, unban

pytestmark = pytest.mark.django_db
NOTICE = "has been banned by the site"


@pytest.mark.parametrize("make", [factories.account, factories.guest])
def test_every_page_says_so_until_the_ban_is_lifted(visit, make):
    player = make()
    browser = visit(player)
    ban(player)
    for path in ("/", "/daily/", "/accounts/login/", "/accounts/inactive/", "/games/none/"):
        assert browser.get(path).text.count(NOTICE) == 1
    refusal = browser.post("/api/v1/guests/", headers={"X-CSRFToken": "any"})
    assert (refusal.status_code, refusal.json()["code"], Player.objects.count()) == (403, "banned", 1)
    unban(player)
    assert NOTICE not in browser.get("/").text
    assert browser.get("/api/v1/me/").json()["name"] == player.username


def test_logging_out_frees_a_shared_browser(visit):
    browser = visit(player := factories.account())
    ban(player)
    assert NOTICE not in browser.post("/accounts/logout/", follow=True).text
