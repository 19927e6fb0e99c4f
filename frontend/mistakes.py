"""What the pages say about each kind of mistake."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games.player.mistakes import Mistake
from puzzles.engine.puzzle import Theme


class MistakeText(NamedTuple):
    name: str
    advice: str


THEMES = {
    Mistake.MISSED_WIN: Theme.MOVE_ORDER,
    Mistake.DEALT_EARLY: Theme.DIG,
    Mistake.MISSED_RUN: Theme.SAME_SUIT,
    Mistake.FILLED_COLUMN: Theme.BORROW_COLUMN,
    Mistake.MISSED_COLUMN: Theme.MAKE_SPACE,
    Mistake.OFF_SUIT: Theme.SAME_SUIT,
    Mistake.TURNED_EARLY: Theme.MOVE_ORDER,
    Mistake.WRONG_CARD: Theme.MAKE_SPACE,
    Mistake.WRONG_FILLER: Theme.BORROW_COLUMN,
    Mistake.OTHER: Theme.MOVE_ORDER,
    Mistake.GAVE_UP: Theme.DIG,
}
"""The lesson and puzzles that help most against each mistake."""


def described_mistakes() -> dict[Mistake, dict[str, str]]:
    """Returns each mistake's name and advice, and the addresses of its lesson and puzzles."""
    described = {mistake: text._asdict() for mistake, text in _texts().items()}
    for mistake, theme in THEMES.items():
        described[mistake]["lesson"] = reverse("theme-lesson", args=[theme])
        described[mistake]["puzzles"] = reverse("theme-practice", args=[theme])
    return described


def _texts() -> dict[Mistake, MistakeText]:
    return {
        Mistake.MISSED_WIN: MistakeText(
            _("Missing a win"), _("Once every card is showing, plan the whole ending before you move.")
        ),
        Mistake.DEALT_EARLY: MistakeText(
            _("Dealing with useful moves left"),
            _("A deal covers every column, so first turn what you can and join the suits."),
        ),
        Mistake.MISSED_RUN: MistakeText(
            _("Missing a complete run"),
            _("When all thirteen cards of a suit are showing, look for a way to bring them together."),
        ),
        Mistake.FILLED_COLUMN: MistakeText(
            _("Filling an empty column too soon"),
            _("Use an empty column to sort other cards, and fill it last."),
        ),
        Mistake.MISSED_COLUMN: MistakeText(
            _("Missing an empty column"), _("An empty column is often worth more than a turned card.")
        ),
        Mistake.OFF_SUIT: MistakeText(
            _("Building off suit when the same suit was there"),
            _("Only cards of one suit move together, so join those first."),
        ),
        Mistake.TURNED_EARLY: MistakeText(
            _("Turning a card before tidying up"),
            _("The move that turns a card can block others, so make those first."),
        ),
        Mistake.WRONG_CARD: MistakeText(
            _("Turning the wrong card"),
            _("Choose the column that leaves you the most moves, or that is closest to empty."),
        ),
        Mistake.WRONG_FILLER: MistakeText(
            _("Filling a column with the wrong card"),
            _("Before a deal, fill an empty column with the cards that are most in the way."),
        ),
        Mistake.OTHER: MistakeText(
            _("Leaving the cards in a worse order"),
            _("Look at what each move covers, as well as what it frees."),
        ),
        Mistake.GAVE_UP: MistakeText(_("Giving up too soon"), _("One new card can open up a whole table.")),
        Mistake.OUT_OF_TIME: MistakeText(
            _("Running out of time"), _("A good move now is worth more than the best move too late.")
        ),
    }
