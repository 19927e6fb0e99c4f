import pytest
from django.contrib.auth.models import Permission

from accounts.models import Player
from tests.factories import account, guest

pytestmark = pytest.mark.django_db
PLAYERS = "/admin/accounts/player/"


@pytest.fixture
def admin():
    return Player.objects.create_superuser("admin")


def act(browser, action, *players):
    browser.post(PLAYERS, {"action": action, "_selected_action": [each.pk for each in players]})


def banned():
    return set(Player.objects.filter(is_active=False))


def test_players_are_found_by_part_of_a_name_or_by_email(visit, admin, alice):
    ase = account("Åse")
    for term, found in [("åS", ase), ("Alice@example.org", alice)]:
        assert list(visit(admin).get(PLAYERS, {"q": term}).context["cl"].result_list) == [found]


def test_a_rename_obeys_the_name_rules(visit, admin, alice):
    browser, page = visit(admin), f"{PLAYERS}{alice.pk}/change/"
    account("bob")
    assert "is taken" in browser.post(page, {"username": "B0B"}).text
    assert "could pass for" in browser.post(page, {"username": "Bot-Alice"}).text
    browser.post(page, {"username": "carol"})
    assert Player.objects.named("CAROL").get() == alice


def test_a_guest_cannot_be_renamed_or_made_staff(visit, admin):
    visitor = guest()
    visit(admin).post(f"{PLAYERS}{visitor.pk}/change/", {"username": "carol", "is_staff": "on"})
    assert Player.objects.filter(username=visitor.username, is_staff=False).exists()


def test_bans_can_be_lifted_and_spare_the_operator(visit, admin, alice):
    act(visit(admin), "ban", alice, admin)
    assert banned() == {alice}
    act(visit(admin), "unban", alice)
    assert banned() == set()


def test_a_moderator_can_neither_rise_nor_touch_staff(visit, admin, alice):
    moderator = account(is_staff=True)
    moderator.user_permissions.add(Permission.objects.get(codename="change_player"))
    browser = visit(moderator)
    for player in (moderator, alice):
        browser.post(f"{PLAYERS}{player.pk}/change/", {"username": "alice", "is_superuser": "on"})
    act(browser, "ban", admin, alice)
    assert (banned(), Player.objects.get(is_superuser=True)) == ({alice}, admin)


def test_the_admin_neither_deletes_players_nor_gives_away_password_hashes(visit, admin, alice):
    browser = visit(admin)
    assert browser.post(f"{PLAYERS}{alice.pk}/delete/", {"post": "yes"}).status_code == 403
    assert browser.get(PLAYERS, {"password__startswith": "md5"}).status_code == 400
    assert alice.password not in browser.get(f"{PLAYERS}{alice.pk}/change/").text


def test_players_cannot_enter(visit, alice):
    assert visit(alice).get(PLAYERS).url.startswith("/admin/login/")


def test_operators_change_passwords_on_the_throttled_page(visit, admin):
    assert visit(admin).post("/admin/password_change/").url == "/accounts/password/change/"
