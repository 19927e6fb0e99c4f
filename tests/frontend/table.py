"""The game page, played as a person plays it."""

from playwright.sync_api import expect

from games.engine import Move, parse_action

# Where a card will rest, near its top edge, even while it is still gliding there.
RESTING_PLACE = """([column, size]) => {
  const pile = document.querySelector(`[data-column="${column}"]`);
  const card = [...pile.querySelectorAll(".card")].at(-size);
  const { x, y, width } = pile.getBoundingClientRect();
  return [x + width / 2, y + (card ? new DOMMatrix(card.style.transform).f : 0) + 4];
}"""
_COLUMNS = """() => [...document.querySelectorAll("[data-column]")].map((column) => [
  column.querySelectorAll(".card:not([data-card])").length,
  [...column.querySelectorAll("[data-card]")].map((card) => card.dataset.card),
])"""
_KEYS = {"deal": "d", "undo": "u", "hint": "h"}


def visible(position):
    """What `Table.columns` gives for an engine's position."""
    return [[len(down), list(up)] for down, up in position.columns]


class Table:
    """Waits until the page's game has begun and its socket is open. Columns count from 0."""

    def __init__(self, page):
        self.page = page
        self.element = page.locator("[data-game-id]")
        self.wait_for('[data-connection="open"]:not([data-status="waiting"])')

    def wait_for(self, condition):
        there = "(selector) => document.querySelector(selector) !== null"
        self.page.wait_for_function(there, arg=f"[data-game-id]{condition}", polling=10)

    @property
    def seq(self):
        return int(self.element.get_attribute("data-seq"))

    @property
    def columns(self):
        return self.page.evaluate(_COLUMNS)

    def confirmed(self, seq):
        self.wait_for(f'[data-seq="{seq}"]')

    def place(self, column, size=1):
        return self.page.evaluate(RESTING_PLACE, [column + 1, size])

    def drag(self, move):
        start, end = self.place(move.source, move.size), self.place(move.target)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()

    def by_mouse(self, action):
        if isinstance(action, Move):
            self.drag(action)
        elif action == "deal":
            self.page.click("[data-stock]")
        else:
            self.page.click(f".game-tools [data-command={action}]")

    def by_keys(self, action):
        if not isinstance(action, Move):
            self.page.keyboard.press(_KEYS[action])
            return
        self.page.keyboard.press(str((action.source + 1) % 10))
        for _ in range(self.page.locator(".chosen").count() - action.size):
            self.page.keyboard.press("ArrowDown")
        self.page.keyboard.press(str((action.target + 1) % 10))

    def play(self, actions, by=None):
        """Plays actions in notation, by keyboard unless told, and waits for each to be confirmed."""
        for seq, text in enumerate(actions, start=self.seq + 1):
            (by or self.by_keys)(parse_action(text))
            self.confirmed(seq)

    def resign(self):
        self.page.click(".game-tools [data-command=resign]")
        self.page.get_by_role("alertdialog").get_by_role("button", name="Resign").click()
        expect(self.element).to_have_attribute("data-status", "resigned")
