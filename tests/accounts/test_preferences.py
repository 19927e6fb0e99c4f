"""An account's preferences."""

from playwright.sync_api import expect

from tests import factories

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
