"""A club's life in Chromium."""

import pytest
from playwright.sync_api import expect

from clubs.models import Club
from tests import factories
from tests.clubs.scenes import called, club_of, people
from tests.daily.scenes import attempt, resigned
from tests.frontend.accessibility import assert_accessible
from tests.frontend.table import Table
from tests.journeys.visitor import PHONE
from tests.races.scenes import lobby

MARKUP = "<img src=x onerror=alert(1)>"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


@pytest.mark.on_postgresql
def test_a_club_is_founded_joined_played_in_and_left(server, open_page):
    factories.stock()
    owner = open_page(server, factories.account("ada"))
    owner.goto("/clubs/")
    owner.get_by_label("Name", exact=True).fill("The Lovelaces")
    owner.get_by_label("All six modes").check()
    owner.get_by_text("Choose each rule").click()
    owner.get_by_label("Spider, 4 suits").uncheck()
    expect(owner.get_by_label("All six modes")).not_to_be_checked()
    owner.get_by_label("An admin approves each newcomer").check()
    press(owner, "Start the club")
    link = owner.get_by_label("Link to share").input_value()
    expect(owner.locator("#code")).to_have_text(Club.objects.get().code)
    owner.get_by_role("link", name="Today").click()
    expect(owner.locator("[data-daily]")).to_have_count(5)

    guest = open_page(server, **PHONE)
    guest.goto(link)
    guest.get_by_label("Your name, as the others see it").fill("Cy Müller")
    assert_accessible(guest)
    press(guest, "Ask to join")
    expect(guest.locator("#waiting")).to_be_visible()
    owner.get_by_role("link", name="Answer").click()
    expect(owner.locator(".club-list")).to_contain_text("Cy Müller")
    with owner.expect_navigation():
        press(owner, "Let in")
    owner.get_by_role("link", name="Today").click()

    press(guest, "Spiderette, 1 suit")
    expect(owner.locator("#today")).to_contain_text("Playing")
    Table(guest).resign()
    expect(owner.locator("#today")).to_contain_text("1st · reached")
    expect(owner.locator("#season tbody tr")).to_have_count(1)
    guest.get_by_role("link", name="The Lovelaces").click()
    expect(guest.locator("#live")).to_be_visible()
    assert guest.evaluate("document.documentElement.scrollWidth") == guest.viewport_size["width"]
    assert_accessible(guest)

    owner.get_by_role("link", name="Manage").click()
    owner.get_by_label("Pinned notice").fill(MARKUP)
    with owner.expect_navigation():
        press(owner, "Save")
    expect(guest.locator("#notice")).to_have_text(MARKUP)
    owner.get_by_role("link", name="Manage").click()
    owner.get_by_label("Weekly: one game").check()
    owner.get_by_label("The present season").check()
    assert_accessible(owner)
    with guest.expect_navigation():  # An open page loads itself again, for the new rules.
        press(owner, "Save the rules")
    expect(owner.locator(".club-days")).to_contain_text("Days that count: 1 of 1")
    guest.goto(owner.url)
    for own_row in ("tr.own:not(.club-days)", "tr.own.club-days"):
        expect(guest.locator(own_row)).to_have_css("position", "static")
    guest.get_by_role("link", name="Today").click()
    expect(guest.locator("#live")).to_be_visible()
    assert_accessible(owner)

    owner.get_by_role("link", name="Members").click()
    owner.get_by_role("link", name="Cy Müller", exact=True).click()
    press(owner, "Remove and bar")
    owner.get_by_role("alertdialog").get_by_role("button", name="Remove and bar").click()
    expect(guest.locator("main")).to_contain_text("for a club's members only")
    guest.goto(link)
    expect(guest.locator("main")).to_contain_text("An admin has barred you")


def test_hostile_names_stay_text_where_scripts_draw_them(server, open_page):
    ada, bob, cy = (called(each, MARKUP) for each in people("ada", "bob", "cy"))
    club = club_of(ada, bob, cy, name=f"</script>{MARKUP}")
    resigned(ada), attempt(bob), lobby(bob, club_id=club.pk)
    page = open_page(server, ada)
    page.goto("/daily/")
    page.get_by_role("link", name=club.name).click()
    for part in ("h1", "#today", "#season", "#rooms", "#yet-to-play"):
        expect(page.locator(part)).to_contain_text(MARKUP)
    expect(page.locator("main img")).to_have_count(0)

    press(page, "Open a room")
    expect(page.locator("main")).to_contain_text(f"Only members of {club.name} can join or watch.")

    page.goto(club.get_absolute_url())
    page.get_by_role("link", name="Hold a tournament").click()
    page.fill("#name", MARKUP)
    press(page, "Create the tournament")
    press(page, "Play in it too")
    expect(page.locator("#standings")).to_contain_text(MARKUP)
    club.tournaments.update(starts_at=factories.ahead(days=2, minutes=30))
    page.get_by_role("link", name=club.name).click()
    expect(page.locator("#tournaments")).to_contain_text(MARKUP)
    expect(page.locator("#tournaments")).to_contain_text("(2 days left)")
    expect(page.locator("main img")).to_have_count(0)
    assert_accessible(page)
