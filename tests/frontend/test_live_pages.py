"""Pages that stay open while the link is slow, the server is busy, or others act."""

import pytest
from playwright.sync_api import expect

from games.models import Game
from races.actions import lobbies
from tests import factories
from tests.factories import account
from tests.frontend.table import Table
from tests.races import scenes


def test_a_second_tap_while_the_next_page_loads_starts_nothing_and_a_new_game_has_its_assists(
    server, open_page
):
    factories.stock(copies=3)
    page, held = open_page(server, account(), reduced_motion="reduce"), []
    page.goto("/practice/")
    # A page that is being left cannot be driven from outside, so it taps again by itself.
    page.evaluate(
        """() => addEventListener("beforeunload", () => setTimeout(() => {
          document.querySelector("[data-play=spiderette-1]").click();
          setTimeout(() => console.log("tapped again"), 300);
        }, 50), { once: true })"""
    )
    page.route(f"{server.url}/games/*/", lambda route: held.append(route))
    with page.expect_console_message(lambda message: message.text == "tapped again"):
        page.locator("[data-play=spiderette-1]").click(no_wait_after=True)
    assert (Game.objects.count(), len(held)) == (1, 1)

    held[0].continue_()
    Table(page)
    page.get_by_role("button", name="Menu").click()
    for name in ("Can I still win?", "Back to the last winnable position"):
        expect(page.get_by_role("button", name=name)).to_be_visible()


def test_a_form_is_sent_once_until_its_answer_comes_or_a_field_changes(server, open_page):
    page = open_page(server, account())
    page.goto("/history/")
    page.route("**/sent", lambda route: route.fulfill(status=204))
    sent = page.evaluate(
        """() => {
          const form = Object.assign(document.createElement("form"), { method: "post", action: "/sent" });
          document.body.append(form);
          const sent = [];
          addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
          form.requestSubmit();
          form.requestSubmit();
          form.dispatchEvent(new Event("input", { bubbles: true }));
          form.requestSubmit();
          return sent;
        }"""
    )
    assert sent == [True, False, True]


def test_the_focus_stays_on_its_control_or_in_its_place_as_a_lobby_changes(server, open_page):
    ann, bob, cy = account("ann"), account("bob"), account("cy")
    race = scenes.lobby(ann, bob, cy)
    page = open_page(server, ann)
    page.goto(race.get_absolute_url())
    page.get_by_role("button", name="Remove cy").focus()
    lobbies.leave(race.pk, bob)
    expect(page.locator("#standings tbody tr")).to_have_count(2)
    expect(page.get_by_role("button", name="Remove cy")).to_be_focused()

    lobbies.join(race.pk, bob)
    expect(page.locator("#standings tbody tr")).to_have_count(3)
    page.get_by_role("button", name="Remove cy").focus()
    lobbies.leave(race.pk, cy)
    expect(page.locator("#standings tbody tr")).to_have_count(2)
    assert page.evaluate("document.activeElement.matches('#standings :not(button)')")

    page = open_page(server, bob)
    page.goto(race.get_absolute_url())
    page.locator("[data-action='race.ready']").press("Enter")
    expect(page.locator("[data-action='race.unready']")).to_be_visible()
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.closest('#race') !== null")


def test_a_busy_server_is_not_asked_more_often_as_time_passes(server, open_page):
    page, asked = open_page(server, account()), []
    page.clock.install()

    def busy(route):
        asked.append(route.request.url)
        route.fulfill(status=503, headers={"Retry-After": "5"}, json={"code": "busy", "message": "Busy."})

    page.route("**/api/v1/races/quick/", busy)
    page.goto("/races/")
    for _ in range(40):
        page.clock.run_for(1000)
        page.wait_for_timeout(10)
    assert 2 <= len(asked) <= 10


@pytest.mark.parametrize("served", [True, False])
def test_a_race_that_ends_after_an_upgrade_shows_its_results(server, open_page, served):
    ann, bob = account(), account()
    race = scenes.racing(ann, bob)
    page, loads = open_page(server), []
    page.on("load", lambda _: loads.append(page.url))
    page.goto(race.get_absolute_url())
    old = f"{server.url}/static/0ld/frontend/built/races/results.js"
    page.route("**/results.js", lambda route: route.continue_(url=old) if served else route.abort(), times=1)
    for player in (ann, bob):
        lobbies.leave(race.pk, player)
    expect(page.locator(".board").first).to_be_visible()
    assert len(loads) == (1 if served else 2)
