"""What a player earns: stars, monthly badges, and the bots that they have beaten."""

from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from daily.badges import BRONZE, GOLD, SILVER, Month, badges_of
from daily.streaks import current_streak, streak_of
from games.schemas import seen_game
from games.stars import stars_for
from races.actions.overdue import advance_and_view
from races.ghosts.actions import race_alone
from races.ghosts.beaten import beaten_levels
from tests import factories as make
from tests.daily import scenes as dailies
from tests.races import scenes as races
from workflows.merging import merge_guest
from workflows.voiding import set_voided

pytestmark = pytest.mark.django_db


def test_stars_go_by_moves_against_par():
    assert [stars_for(moves, 40, assisted=False) for moves in (39, 60, 61, 90, 91)] == [3, 3, 2, 2, 1]
    assert stars_for(40, 40, assisted=True) == 1


def test_only_an_unsealed_win_that_stands_has_stars():
    def stars(game):
        game.refresh_from_db()
        return seen_game(game).stars, seen_game(game).moves_for_next_star

    slow = dailies.finish(make.game(), ["deal", "undo"] * 15)
    assert (slow.deal.par, stars(slow)) == (54, (2, 81))
    assert stars(make.play(make.game(), ["resign"])) == stars(dailies.won(make.account())) == (None, None)
    set_voided(slow, True)
    assert stars(slow) == (None, None)


def test_a_badge_needs_ten_days_or_twenty_or_all():
    february = date(2027, 2, 1)
    assert [Month(february, won).badge for won in (9, 10, 19, 20, 27, 28)] == [
        None,
        BRONZE,
        BRONZE,
        SILVER,
        SILVER,
        GOLD,
    ]
    assert [Month(february, 12).next_badge(left) for left in (8, 7)] == [(SILVER, 8), None]


def test_badges_and_a_long_streak_follow_the_results(visit):
    player, games = make.account("ada"), []
    for number in range(35):
        with dailies.at(f"{date(2027, 2, 1) + timedelta(number)}T12:00"):
            games.append(dailies.won(player))
    with dailies.at("2027-03-08T12:00"):
        assert current_streak(player) == streak_of(player).current == 35
        assert "Gold badge · 28 days won" in visit().get("/players/ada/").text
        set_voided(games[3], True)
        assert [month.badge for month in badges_of(player)] == [SILVER]
        assert current_streak(player) == 31


def race_bot(player, level, *, win):
    make.stock()
    race = race_alone(player, races.MODE, level=level)
    races.age(race, seconds=10)
    game = races.game_of(race, player)
    game = make.win(game, ms_each=500) if win else make.play(game, ["resign"])
    assert advance_and_view(race.pk).seen_by(player.pk).phase == "finished"
    return game


def test_beaten_bots_follow_a_guest_into_their_account_and_go_with_a_void(visit):
    guest, account = make.guest(), make.account("ada")
    race_bot(guest, 5, win=False)
    race_bot(guest, 1, win=True)
    game = race_bot(guest, 2, win=True)
    merge_guest(guest, account)
    assert visit(account).get("/races/").context["beaten"] == {races.MODE: [1, 2]}
    assert "Bots beaten" in visit().get("/players/ada/").text
    game.refresh_from_db()
    set_voided(game, True)
    assert beaten_levels(account) == {races.MODE: [1]}


def test_a_win_over_a_bot_shows_its_stars_and_wreath_and_offers_the_next_level(server, open_page):
    game = race_bot(player := make.account(), 2, win=True)
    page = open_page(server, player, reduced_motion="reduce")
    page.goto(game.get_absolute_url())
    expect(page.get_by_role("img", name="3 stars of 3")).to_be_visible()
    for width, height in ((360, 640), (740, 360), (1280, 800)):
        page.set_viewport_size({"width": width, "height": height})
        ring, result = (page.locator(each).bounding_box() for each in (".wreath", "#result"))
        assert min(ring["width"], ring["height"]) > 60
        assert ring["y"] + ring["height"] <= result["y"] or ring["x"] + ring["width"] <= result["x"]
    make.stock()
    page.get_by_role("button", name="Race level 3").click()
    expect(page.locator("#track")).to_contain_text("Bot-Steady")
    page.goto("/races/")
    expect(page.locator("#bot-level")).to_have_value("3")
    expect(page.locator("#bot-level")).to_contain_text("Casual ✓ beaten")
