import pytest
from django.contrib.auth.models import Permission

from accounts.entry.codes import with_dashes
from accounts.entry.invitations import create_invitation
from accounts.models import Invitation, Player
from tests.factories import account

pytestmark = pytest.mark.django_db
INVITATIONS = "/admin/accounts/invitation/"


def test_the_operator_makes_an_invitation_sees_whom_it_let_in_and_ends_it(visit):
    browser = visit(Player.objects.create_superuser("admin"))
    assert "less than or equal to 365" in browser.post(f"{INVITATIONS}add/", {"uses": 1, "days": 366}).text
    page = browser.post(f"{INVITATIONS}add/", {"note": "Family", "uses": 5, "days": 3}, follow=True)
    invitation = Invitation.objects.get(note="Family", uses=5)
    visit().post("/enter/", {"code": page.context["link"]})
    listed = browser.get("/admin/accounts/player/", {"invitation": invitation.pk}).context["cl"].result_list
    assert [player.is_guest for player in listed] == [True]
    ended = browser.post(
        INVITATIONS, {"action": "end", "_selected_action": invitation.pk, "from_row": ""}, follow=True
    )
    assert ended.context["original"].is_usable is False
    assert with_dashes(invitation.code) not in ended.text


def test_only_those_who_may_invite_see_a_code(visit):
    invitation, viewer = create_invitation(), account(is_staff=True)
    viewer.user_permissions.set(Permission.objects.filter(codename__in=["view_invitation", "view_player"]))
    browser = visit(viewer)
    page = browser.get(f"{INVITATIONS}{invitation.pk}/change/")
    assert (page.status_code, with_dashes(invitation.code) in page.text) == (200, False)
    assert browser.get(INVITATIONS, {"code__startswith": "A"}).status_code == 400
    assert browser.get("/admin/accounts/player/", {"invitation__code__startswith": "A"}).status_code == 400
    assert browser.post(f"{INVITATIONS}add/", {"uses": 1, "days": 1}).status_code == 403
