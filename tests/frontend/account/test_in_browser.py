from playwright.sync_api import expect

from accounts.models import Player
from games.models import Game
from tests.accounts.passwords import PASSWORD
from tests.factories import game, guest, win
from tests.frontend.accessibility import assert_accessible


def test_a_guest_signs_up_and_finds_every_account_page_accessible(server, open_page):
    page = open_page(server, game(guest()).player, viewport={"width": 360, "height": 740})

    def check():
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    for path in ("login", "logout", "password/reset", "signup"):
        page.goto(f"/accounts/{path}/")
        check()
    for name in ("Bot-Åse", "Åse"):
        page.get_by_label("Name", exact=True).fill(name)
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_label("Password again").fill(PASSWORD)
        page.get_by_role("button", name="Create account").click()
        if name != "Åse":
            expect(page.get_by_role("alert")).to_contain_text("could pass for")
            check()
    expect(page.get_by_text("You are logged in as Åse.")).to_be_visible()
    assert Game.objects.get().player.username == "Åse"

    for path in ("settings", "email", "password/change", "delete", "tokens"):
        page.goto(f"/accounts/{path}/")
        check()
    page.get_by_label("Name of a new token").fill("w" * 60)
    page.get_by_role("button", name="Create token").click()
    expect(page.get_by_label("Your new token")).to_be_focused()
    check()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_text("Token copied.")).to_be_visible()


def test_the_operator_voids_a_flagged_win_under_the_content_policy(server, open_page):
    won = win(game())
    page = open_page(server, Player.objects.create_superuser("admin"))
    for path in (
        "",
        f"accounts/player/{won.player_id}/change/",
        f"games/game/{won.pk}/change/",
        "games/game/",
    ):
        assert page.goto(f"/admin/{path}").ok
    page.get_by_role("link", name="Flagged for review").click()
    page.locator("#action-toggle").check()
    page.locator("select[name=action]").select_option("void")
    page.get_by_role("button", name="Go", exact=True).click()
    expect(page.get_by_text("Voided 1 game.")).to_be_visible()
    assert Game.objects.get().voided
