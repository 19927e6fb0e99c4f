"""The replay and proof pages, and their charts."""

import json

import pytest
from playwright.sync_api import expect

from games.engine import Play, position_from_json
from games.models import Deal
from games.play.endings import mark_assisted, resign, seal_until
from games.play.state import states_of
from games.schemas import table_of
from tests import factories
from tests.factories import ahead
from tests.frontend.accessibility import assert_accessible
from tests.known_answers import RULES

PLAIN_HTTP = "delete Crypto.prototype.subtle; delete Navigator.prototype.clipboard;"


def call(page, module, body, argument=None):
    """Run `body` with one of the site's modules as `module`, and `argument` as itself."""
    script = (
        page.locator("script[src$='/base.js']")
        .get_attribute("src")
        .replace("built/site/base.js", f"js/{module}")
    )
    return page.evaluate(
        f"async (argument) => {{ const module = await import('{script}'); {body} }}", argument
    )


def cards_on(page):
    return page.locator("[data-card]").evaluate_all("(cards) => cards.map((card) => card.dataset.card)")


def cards_at(game, seq):
    return [card for column in list(states_of(game))[seq].play.position.columns for card in column.up]


def test_a_record_agrees_with_the_engine_after_every_action_of_the_known_cases(server, open_page):
    cases, expected = [], []
    for case in RULES:
        refused = case["expect"]["refused"]
        plays, line = [Play.begin(position_from_json(case["position"]))], []
        for text in case["actions"][: refused["index"] if refused else None]:
            line.append(str(action := plays[-1].read(text)))
            plays.append(plays[-1].after(action))
        cases.append([case["position"], line])
        expected.append([summary(play) for play in plays])
    page = open_page(server)
    page.goto("/history/")
    body = """return JSON.parse(argument).map(([start, line]) => module.recordOf(start, line).frames.map(
        ({table, moves, score, progress, status}) => [
          table.columns.map(({hidden, up}) => [hidden, ...up].join(" ")), table.stock, table.runs,
          moves, score, progress, status].join("|")))"""
    assert call(page, "replay/record.js", body, json.dumps(cases)) == expected


def summary(play):
    table = table_of(play.position)
    columns = ",".join(" ".join([str(column.hidden), *column.up]) for column in table.columns)
    parts = (columns, table.stock, ",".join(table.runs), play.moves, play.score, play.progress, play.status)
    return "|".join(map(str, parts))


def test_a_stranger_steps_scrubs_and_plays_on_from_a_shared_link(server, open_page):
    game = factories.game(mode="spiderette-4")
    factories.play(game, [*game.deal.line[:20], "undo", "hint"], ms_each=1)
    game = resign(mark_assisted(game))
    page = open_page(server, permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"/games/{game.id}/replay/#7")
    stepper = page.locator("#replay")
    expect(stepper).to_have_attribute("data-index", "7")
    for key, seq in (
        ("ArrowRight", 8),
        ("Shift+ArrowRight", 18),
        ("End", 24),
        ("ArrowLeft", 23),
        ("Home", 0),
    ):
        page.keyboard.press(key)
        expect(stepper).to_have_attribute("data-index", str(seq))
        assert cards_on(page) == cards_at(game, seq)
    page.get_by_role("slider").fill("15")
    assert cards_on(page) == cards_at(game, 15)
    page.locator("#moves li").nth(12).click()
    assert_accessible(page)

    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#toasts")).to_contain_text("move 12")
    assert page.evaluate("navigator.clipboard.readText()") == f"{server.url}/games/{game.id}/replay/#12"
    page.get_by_role("button", name="Play from here").click()
    expect(page.locator("[data-status=playing] [data-card]").first).to_be_visible()
    assert cards_on(page) == cards_at(game, 12)


def test_playback_keeps_the_pace_of_the_game_and_stops_at_its_end(server, open_page):
    game = factories.play(factories.game(), ["deal", "undo", "deal", "undo", "resign"], ms_each=2000)
    page = open_page(server)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.goto(f"/games/{game.id}/replay/")
    stepper = page.locator("#replay")
    expect(stepper).to_have_attribute("data-index", "0")
    page.keyboard.press("Space")
    page.clock.run_for(3000)
    assert stepper.get_attribute("data-index") == "1"
    page.get_by_label("Speed").select_option("4")
    page.clock.run_for(1000)
    assert stepper.get_attribute("data-index") == "3"
    page.clock.run_for(1000)
    assert stepper.get_attribute("data-index") == "5"
    expect(page.get_by_role("button", name="Play (Space)")).to_be_visible()


def test_the_proof_passes_on_plain_http_and_plays_the_winning_line(server, open_page):
    game = resign(factories.game(mode="spider-1"))
    page = open_page(server)
    page.add_init_script(PLAIN_HTTP)
    page.goto(f"/games/{game.id}/proof/")
    expect(page.locator(".notice.good")).to_have_count(3)
    assert page.evaluate("crypto.subtle") is None
    expect(page.locator("#hash")).to_have_text(game.deal.commitment)
    expect(page.locator("#line")).not_to_have_attribute("data-index", "0")
    page.keyboard.press("End")
    expect(page.locator(".stepper-caption")).to_contain_text("the game is won")
    for noted, verdict in ((game.deal.commitment[:8].upper(), "✓"), ("0123456789", "✗")):
        page.get_by_label("Did you note").fill(noted)
        expect(page.locator("#noted-verdict")).to_contain_text(verdict)
    page.get_by_role("button", name="Copy the command").click()
    expect(page.locator("#toasts")).to_contain_text("copied")
    assert_accessible(page)


def test_the_proof_fails_when_the_cards_were_changed_afterwards(server, open_page):
    game = factories.win(factories.game(mode="spiderette-4"))
    Deal.objects.update(position=game.deal.position | {"stock": game.deal.position["stock"][::-1]})
    page = open_page(server)
    page.goto(f"/games/{game.id}/proof/")
    expect(page.locator(".notice.bad")).to_have_count(3)


def test_a_chart_can_be_read_by_keys_and_as_a_table(server, open_page):
    game = factories.win(factories.game())
    page = open_page(server)
    page.goto(f"/games/{game.id}/replay/")
    page.get_by_role("img", name="Progress through the game").press("End")
    expect(page.locator(".chart-legend")).to_contain_text("Progress 100%")
    expect(page.locator("#replay")).to_have_attribute("data-index", "0")
    page.keyboard.press("Enter")
    expect(page.locator("#replay")).to_have_attribute("data-index", str(game.seq))

    bins = [{"from": 700, "to": 750, "count": 9000}, {"from": 750, "to": 800, "count": 1}]
    spec = {"kind": "histogram", "label": "Scores", "bins": bins, "marked": 750, "markLabel": "<b>You</b>"}
    body = "new module.Chart(document.querySelector('#progress-chart'), argument)"
    call(page, "charts/chart.js", body, spec)
    expect(page.locator(".chart-bar.marked")).to_have_attribute("height", "2")
    page.get_by_text("As a table").click()
    expect(page.locator(".chart-table tbody tr")).to_have_text(["700–7499000", "750–799 (<b>You</b>)1"])


@pytest.mark.parametrize("page", ["replay", "review", "proof"])
def test_a_sealed_game_says_when_it_opens_and_holds_no_card(client, db, page):
    going = factories.game(mode="spiderette-4")
    daily = factories.win(factories.game(mode="spiderette-4", kind="daily"))
    seal_until(daily.deal, ahead(hours=3))
    for game, when in ((going, "as soon as it ends"), (daily, daily.deal.sealed_until.isoformat())):
        for reader in (game.player, factories.account()):
            client.force_login(reader)
            response = client.get(f"/games/{game.id}/{page}/")
            assert game.deal.salt not in response.text
            if (page, game, reader) == ("review", daily, daily.player):
                assert response.status_code == 200  # A player may review their own finished game at once.
                continue
            assert (response.status_code, when in response.text) == (403, True)
            assert "application/json" not in response.text


@pytest.mark.parametrize(("page", "queries"), [("replay", 2), ("proof", 2), ("review", 3)])
def test_an_unsealed_game_opens_to_anyone_with_the_link(client, db, page, queries, django_assert_num_queries):
    game = factories.win(factories.game())
    with django_assert_num_queries(queries):
        response = client.get(f"/games/{game.id}/{page}/")
    assert f'data-deal-of="{game.id}"' in response.text
    assert client.get(f"/games/nothing/{page}/").status_code == 404


@pytest.mark.parametrize(
    ("kind", "own_text"), [("race", "if the race ends early"), ("daily", "Play today's challenge")]
)
def test_a_sealed_page_adds_what_its_kind_of_game_has_to_say(client, db, kind, own_text):
    for game in (factories.game(kind=kind), factories.game()):
        seal_until(game.deal, ahead(hours=3))
        assert (own_text in client.get(f"/games/{game.id}/replay/").text) == (game.kind == kind)
