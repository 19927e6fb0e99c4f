"""An account's preferences."""

import pytest
from playwright.sync_api import expect

from accounts.entry.codes import with_dashes
from accounts.entry.login_links import code_of
from accounts.models import Player
from tests import factories
from tests.accounts.passwords import PASSWORD
from tests.factories import login_link

PATH = "/api/v1/me/preferences/"


def test_a_change_keeps_the_other_preferences_and_a_bad_value_changes_nothing(api):
    program = api(factories.account())
    assert program.get(PATH).json() == {}
    program.patch(PATH, {"hand": "left"}, format="json")
    assert program.patch(PATH, {"deck": "four"}, format="json").json() == {"hand": "left", "deck": "four"}
    refused = program.patch(PATH, {"deck": "two", "print": "huge"}, format="json")
    assert refused.status_code == 400
    assert "print" in refused.json()["message"]
    assert program.get(PATH).json() == {"hand": "left", "deck": "four"}


def test_preferences_follow_an_account_and_take_up_what_a_browser_had_stored(server, open_page):
    player = factories.account()
    first = open_page(server, player)
    first.add_init_script("localStorage.setItem('spiderette.deck', 'four')")
    with first.expect_response(f"**{PATH}"):
        first.goto("/learn/")
    first.evaluate("document.querySelector('#preferences').showModal()")
    with first.expect_response(f"**{PATH}"):
        first.get_by_label("Large print").check()
    first.get_by_label("Language").select_option("de")
    first.get_by_role("button", name="Switch").click()
    expect(first.locator("html")).to_have_attribute("lang", "de")

    second = open_page(server, player, locale="es")
    second.goto("/learn/")
    for name, value in {"lang": "de", "data-deck": "four", "data-print": "large"}.items():
        expect(second.locator("html")).to_have_attribute(name, value)


def test_on_a_shared_computer_nobodys_preferences_pass_to_the_next_account(server, open_page):
    ada, bob = (login_link(factories.account(), name) for name in ("Ada", "Bob"))
    page = open_page(server)

    def come_in(link):
        page.goto(f"/enter/#{with_dashes(code_of(link))}")
        page.locator("#enter button").click()
        page.wait_for_url(server.url + "/")

    def choose(label):
        page.locator("header [data-open=preferences]").click()
        page.get_by_label(label, exact=True).check()
        page.keyboard.press("Escape")

    def shown():
        page.wait_for_load_state()
        return page.locator("html").evaluate(
            "({lang, dataset}) => [lang, dataset.theme ?? 'auto', dataset.print ?? 'normal']"
        )

    page.goto("/learn/")
    choose("Dark")
    come_in(ada)
    assert shown() == ["en", "auto", "normal"]
    (other_tab := page.context.new_page()).goto("/learn/")
    with page.expect_response(f"**{PATH}"):
        choose("Large print")
    expect(other_tab.locator("html")).to_have_attribute("data-print", "large")
    page.locator("header [data-open=preferences]").click()
    page.get_by_label("Language").select_option("de")
    page.get_by_role("button", name="Switch").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")

    come_in(bob)
    assert shown() == ["en", "auto", "normal"]
    page.goto("/accounts/logout/")
    page.locator("main").get_by_role("button", name="Log out").click()
    page.get_by_role("link", name="Sign up").first.click()
    page.get_by_label("Name", exact=True).fill("carol")
    assert shown() == ["en", "dark", "normal"]

    # Whoever signs up takes along what they chose before, and leaves the browser as it was at first.
    for label in ("Password", "Password again"):
        page.get_by_label(label, exact=True).fill(PASSWORD)
    with page.expect_response(f"**{PATH}"):
        page.get_by_role("button", name="Create account").click()
    assert page.evaluate("localStorage.getItem('spiderette.theme')") is None
    assert list(Player.objects.order_by("pk").values_list("preferences", flat=True)) == [
        {"print": "large", "language": "de"},
        None,
        {"theme": "dark"},
    ]


def test_an_accounts_language_reaches_the_api_and_leaves_the_browser_with_it(visit, settings):
    browser = visit(factories.account(preferences={"language": "de"}))
    browser.cookies[settings.LANGUAGE_COOKIE_NAME] = "de"  # As an older release left it.
    assert browser.get("/learn/").cookies[settings.LANGUAGE_COOKIE_NAME].value == ""
    assert browser.get("/api/v1/games/none/").json()["message"].startswith("Dieses Spiel")
    assert browser.post("/accounts/logout/", follow=True)["Content-Language"] == "en"


@pytest.mark.parametrize(("answer", "saved"), [("yes", "es"), ("no", None)])
def test_a_guests_language_goes_to_the_account_only_if_the_guest_was_its_owner(visit, alice, answer, saved):
    browser = visit(factories.game(factories.guest()).player)
    browser.post("/language/", {"language": "es"})
    browser.post("/accounts/login/", {"login": "alice", "password": PASSWORD})
    page = browser.post("/accounts/guest-games/", {"mine": answer}, follow=True)
    alice.refresh_from_db()
    assert (alice.chosen_language, page["Content-Language"]) == (saved, saved or "en")
    assert ("data-adopts-preferences" in page.text) == (answer == "yes")
