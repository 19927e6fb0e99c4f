"""What an open table says when its game is changed from outside."""

from playwright.sync_api import expect

from daily.actions.attempts import attempt_today
from games.models import Deal
from games.play.endings import resign
from tests import factories
from tests.frontend.game.scenes import sit
from tests.frontend.table import Table
from tests.races import scenes as races
from workflows.merging import merge_guest
from workflows.voiding import set_voided


def test_a_voided_game_says_so_until_it_is_restored(server, open_page):
    game = factories.game()
    table = sit(open_page, server, game)
    page = table.page
    set_voided(game, True)
    expect(page.locator(".game-name").get_by_text("Voided")).to_be_visible()
    table.resign()
    badge = page.locator("#result").get_by_text("Voided")
    expect(badge).to_be_visible()
    set_voided(game, False)
    expect(badge).to_be_hidden()


def test_an_attempt_that_became_practice_no_longer_looks_ranked(server, open_page):
    guest, account = factories.guest(), factories.account()
    factories.stock()
    game = attempt_today(guest, "spiderette-1")
    attempt_today(account, "spiderette-1")
    page = sit(open_page, server, game).page
    expect(page.locator("h1")).to_have_text("Daily challenge")
    page.context.add_cookies(open_page(server, account).context.cookies())
    merge_guest(guest, account)
    expect(page.locator("h1")).to_have_text("Practice")
    Table(page).play(["deal"])


def test_a_game_resigned_in_the_countdown_says_that_it_had_no_cards(server, open_page):
    player = factories.account()
    race = races.counting_down(player, factories.account(), factories.account())
    game = races.game_of(races.age(race, minutes=-5), player)
    page = open_page(server, player, reduced_motion="reduce")
    page.goto(game.get_absolute_url())
    expect(page.locator("#countdown")).to_be_visible()
    resign(game)
    expect(page.get_by_text("Left before the cards were dealt")).to_be_visible()
    expect(page.locator("#countdown")).to_be_hidden()
    expect(page.locator("[data-card]")).to_have_count(0)


def test_a_par_that_may_fall_says_so_and_is_not_called_beaten(server, open_page):
    game = factories.win(factories.game())
    page = open_page(server, game.player, reduced_motion="reduce")
    for final in (False, True):
        Deal.objects.update(line=["deal", "undo", *game.deal.line], shortened=final)
        page.goto(game.get_absolute_url())
        expect(page.get_by_role("heading", name="You won")).to_be_visible()
        expect(page.get_by_text("even shorter win")).to_be_visible(visible=not final)
        expect(page.get_by_text("Fewer moves than the solver")).to_be_visible(visible=final)
