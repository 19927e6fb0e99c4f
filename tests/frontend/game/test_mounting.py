"""One page that holds several games in turn."""

from django.template import engines
from playwright.sync_api import expect

from tests import factories
from tests.frontend.game.scenes import choices, logged
from tests.frontend.table import Table, visible
from tests.known_answers import winnable

MARKUP = """{% include "game/head.html" %}{% include "game/game.html" with frame="game/embedded.html" %}"""

JOIN = """async (id) => {
  const base = document.querySelector("script[type=module]").src;
  const { openGameById } = await import(new URL("../../js/game/screen.js", base));
  openGameById(id, (code) => (document.title = code));
}"""


def test_games_follow_one_another_with_no_request_and_nothing_left_over(server, open_page, rf):
    first = choices()
    second = factories.game(first.player, mode="spider-1")
    request = rf.get("/")
    request.user = first.player
    html = engines["django"].from_string(MARKUP).render(request=request)
    page = open_page(server, first.player, reduced_motion="reduce")
    page.goto("/learn/")
    page.locator("main").evaluate("(main, html) => (main.innerHTML = html)", html)
    expect(page.locator("#game")).to_be_hidden()
    requests, sockets = [], []
    page.on("request", lambda request: "/static/" in request.url or requests.append(request.url))
    page.on("websocket", lambda socket: sockets.append(socket))

    page.evaluate(JOIN, first.pk)
    table = Table(page)
    table.play(["1-2"])
    table.resign()
    expect(page.locator("#result")).to_be_visible()

    page.evaluate(JOIN, second.pk)
    table = Table(page)
    expect(page.locator("#result")).to_be_hidden()
    assert table.columns == visible(second.deal.start)
    table.play(["deal"])
    table.play(["undo"], by=table.by_mouse)
    assert (logged(first), logged(second)) == (["1-2", "resign"], ["deal", "undo"])
    assert (requests, len(sockets)) == ([], 2)

    page.evaluate(JOIN, factories.game().pk)
    expect(page).to_have_title("4404")
    expect(page.locator("#game")).to_be_hidden()
    expect(page.locator(".site-header")).to_be_visible()
    assert [socket.is_closed() for socket in sockets[:2]] == [True, True]


MOUNT_LOCAL = """async (position) => {
  const base = new URL("../../js/game/", document.querySelector("script[type=module]").src);
  const [{ mountTable }, { LocalGame }] = await Promise.all(
    ["table.js", "local-game.js"].map((name) => import(new URL(name, base))),
  );
  window.table?.unmount();
  window.game = new LocalGame(position);
  const commands = { restart: () => table.act("restart") };
  window.table = mountTable(document.querySelector("#board"), game, { commands });
}"""


def test_local_games_follow_one_another_on_a_page_with_its_own_buttons(server, open_page):
    start = winnable("spiderette-1")[0]
    page = open_page(server, reduced_motion="reduce")
    page.goto("/history/")
    page.locator("main").evaluate(
        """(main) => (main.innerHTML = `<div id="board"></div><div id="narration"></div>
          <button data-command="restart">Again</button><output data-fill="table.moves"></output>`)"""
    )
    for _ in range(2):
        page.evaluate(MOUNT_LOCAL, start)
        expect(page.locator("output")).to_have_text("0")
        page.keyboard.type("dduy")
        expect(page.locator("output")).to_have_text("4")
        expect(page.locator("[data-card]")).to_have_count(21)
        page.get_by_role("button", name="Again").click()
        expect(page.locator("[data-card]")).to_have_count(7)
