"""The history page."""

import re

from playwright.sync_api import expect

from games.models import Game
from games.play.endings import resign
from tests import factories
from tests.frontend.accessibility import assert_accessible
from tests.races import scenes


def listed(response):
    return re.findall(r'<tr data-game="(\w+)"', response.text)


def test_the_history_pages_through_a_filter_at_a_fixed_number_of_queries(
    client, db, django_assert_num_queries
):
    player = factories.account()
    games = [resign(factories.game(player)) for _ in range(23)]
    factories.game(player)
    resign(factories.game())
    client.force_login(player)
    client.get("/history/")
    with django_assert_num_queries(5):
        first = client.get("/history/?outcome=lost")
    with django_assert_num_queries(5):
        second = client.get(first.context["older"])
    assert listed(first) + listed(second) == [game.id for game in reversed(games)]
    assert second.context["older"] is None
    assert listed(client.get(second.context["newer"])) == listed(first)


def test_a_race_is_listed_by_its_place_and_not_as_won_for_clearing_the_table(visit, db):
    ann, bob = factories.account(), factories.account()
    race = scenes.racing(ann, bob)

    def badges(player, url="/history/"):
        row = visit(player).get(url).text.partition("<tr data-game")[2]
        return re.findall(r'class="badge[^"]*">([^<]+)', row)

    factories.win(scenes.game_of(race, bob), ms_each=20)
    assert badges(bob) == ["Cleared"]
    factories.win(scenes.game_of(race, ann), ms_each=10)
    assert badges(ann) == ["1st of 2", "Cleared"]
    assert badges(bob) == badges(ann, f"/players/{bob.username}/") == ["2nd of 2", "Cleared"]


def test_a_visitor_has_an_empty_history_and_a_bad_filter_is_named(client, db):
    factories.game()
    assert "No games yet" in client.get("/history/").text
    assert client.get("/history/export.csv").url == "/history/"
    response = client.get("/history/?mode=klondike")
    assert (response.status_code, "is not a mode" in response.text) == (400, True)


def test_a_player_filters_resigns_exports_and_resumes_from_the_history(server, open_page):
    player = factories.account()
    factories.win(factories.game(player))
    kept, dropped = factories.game(player), factories.game(player, "spiderette-2")
    page = open_page(server, player, viewport={"width": 360, "height": 740})
    page.goto("/history/")
    assert_accessible(page)
    assert page.locator(".table-scroll").evaluate("(list) => list.scrollWidth <= list.clientWidth")
    page.get_by_role("link", name="Unfinished").click()
    page.get_by_label("Mode", exact=True).select_option("spiderette-2")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("tr[data-game]")).to_have_count(1)
    page.get_by_role("button", name="Resign").click()
    page.get_by_role("alertdialog").get_by_role("button", name="Resign").click()
    expect(page.get_by_text("None of your games matches.")).to_be_visible()
    assert Game.objects.get(pk=dropped.pk).status == "resigned"

    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="JSON Lines").click()
    assert len(download.value.path().read_text().splitlines()) == 2
    page.goto("/history/")
    page.get_by_role("link", name="Resume").click()
    expect(page).to_have_url(re.compile(f"/games/{kept.id}/$"))
