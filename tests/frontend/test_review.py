from playwright.sync_api import expect

from games.engine import Play
from games.models import Game
from games.play.endings import seal_until
from reviews import leases
from reviews.models import Assist, Review
from tests import factories
from tests.frontend.accessibility import assert_accessible
from tests.frontend.table import Table, visible
from tests.processes import eventually
from tests.races.scenes import finished, game_of
from tests.reviews.scenes import TRAP, played


def answer(model):
    """Does the worker's part, once the page has asked."""
    eventually(lambda: leases.work_on(model))
    while leases.work_on(model):
        pass


def test_a_review_shows_the_losing_move_a_winning_line_and_a_retry(server, open_page):
    game = played(TRAP, ["4-1", "undo", "3-7", "4-1", "6-4", "resign"])
    page = open_page(server, game.player, reduced_motion="reduce")
    page.goto(f"/games/{game.pk}/review/")
    expect(page.locator("#review")).to_have_attribute("data-status", "waiting")
    answer(Review)
    expect(page.locator("#headline")).to_have_text("Move 4 lost the game")
    expect(page.locator("#decisive")).to_contain_text("Not just bad luck")
    expect(page.locator("#mistakes h2")).to_have_text("Move 1 Taken back")
    expect(page.locator("#verdict")).to_have_text("Winnable")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#verdict")).to_have_text("Lost")

    page.locator("#decisive").get_by_role("button", name="A way to win").click()
    page.keyboard.press("End")
    expect(page.locator(".stepper-caption")).to_contain_text("the game is won")
    page.get_by_role("button", name="Back to the game").click()
    expect(page.locator("#stepper")).to_have_attribute("data-index", "3")
    assert_accessible(page)

    page.locator("#decisive").get_by_role("button", name="Play from here").click()
    assert Table(page).columns == visible(Play.begin(TRAP).after_all(["3-7"]).position)


def test_the_solver_says_a_game_is_lost_and_takes_it_back(server, open_page):
    game = played(TRAP, ["3-7", "4-1", "6-4"])
    page = open_page(server, game.player, reduced_motion="reduce")
    page.goto(f"/games/{game.pk}/")
    table = Table(page)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Can I still win?").click()
    assert not Game.objects.get().assisted
    page.get_by_role("button", name="Ask the solver").click()
    table.confirmed(4)
    answer(Assist)
    expect(page.locator("#assist-title")).to_have_text("No, not from here")
    with page.expect_response("**/assist/"):
        page.click("#assist-back")
    answer(Assist)
    table.confirmed(6)
    assert table.columns == visible(Play.begin(TRAP).after_all(["3-7"]).position)
    assert Game.objects.get().assisted


def test_a_sealed_deal_offers_neither_a_review_nor_the_solver(client, db):
    game = played(TRAP, [])
    client.force_login(game.player)
    assert b"data-assist" in client.get(f"/games/{game.pk}/").content
    assert client.get(f"/games/{game.pk}/review/").status_code == 403
    seal_until(game.deal, factories.ahead(hours=1))
    assert b"data-assist" not in client.get(f"/games/{game.pk}/").content


def test_a_costly_decision_has_a_better_plan_and_a_win_shows_its_waste(server, open_page):
    game = played(TRAP, ["3-7", "4-1", "resign"])
    page = open_page(server, game.player, reduced_motion="reduce")
    page.goto(f"/games/{game.pk}/review/")
    answer(Review)
    expect(page.locator("#decisions h3")).to_have_text("Move 2 cost 100 points")
    expect(page.locator("#figures dd")).to_have_text(["0%", "0", "−100"])
    page.locator("#chances summary").click()
    expect(page.locator("#chances tbody tr").last.locator("td")).to_have_text(["0%", "–", "-100%"])
    page.get_by_role("button", name="Better plan").click()
    page.keyboard.press("End")
    expect(page.locator(".stepper-caption")).to_contain_text("the game is won")

    won = factories.win(factories.play(factories.game(game.player), ["deal", "undo"], ms_each=30_000))
    page.goto(f"/games/{won.pk}/review/")
    answer(Review)
    page.get_by_role("button", name="1:00 Moves 1 to 2 were tries and undos.").click()
    expect(page.locator("#stepper")).to_have_attribute("data-index", "0")


def test_the_players_of_a_race_are_set_side_by_side(server, open_page):
    ann, bob = factories.account("ann"), factories.account("bob")
    game = game_of(finished(ann, bob), bob)
    page = open_page(server, bob, reduced_motion="reduce")
    page.goto(f"/games/{game.pk}/review/")
    answer(Review)
    expect(page.locator("#rival-rows th")).to_have_text(["ann", "bob"])
    page.get_by_role("button", name="Review the others too").click()
    answer(Review)
    expect(page.locator("#rival-chances .chart-key")).to_have_text(["ann", "bob"])
    expect(page.locator("#rival-rows tr").first).to_contain_text("%")
    expect(page.locator("#compare")).to_be_hidden()
    assert_accessible(page)
