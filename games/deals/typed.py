"""Reads a deal as a person types it: one column to a line, bottom card first, and then `Stock: …`.

A line may start with its column's number. `|` or `/` comes after the face-down cards, or brackets go round
them; a fresh deal needs neither. The stock may also come first, on one line.
A first line may name the mode, which is otherwise told from the cards.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from games.engine import MODES, BadNotation, Card, Mode, Position, parse_card, position_from_json

_CARD = r"(?:10|[2-9ATJQK]) ?[SHDC♠♥♦♣♤♡♢♧][\ufe0e\ufe0f]?"
_WORD = re.compile(rf"(?:{_CARD}|[|/\])])|[^\s,;|/\[\]()]+", re.IGNORECASE)
_DIVIDERS = ("|", "/", "]", ")")
_NOTHING = ("-", "–", "—", "empty", "none")
_STOCK = re.compile(r"\s*stock\b\s*[:=-]?", re.IGNORECASE)
_MODE = re.compile(r"\s*(?:mode\s*:)?\s*(spiderette|spider)\W*([124])\W*(?:suits?\W*)?", re.IGNORECASE)
_NUMBER = re.compile(r"\s*(?:(?:column|col|pile)\.?\s*(\d+)\s*[:.)]?|(\d+)\s*[:.)])", re.IGNORECASE)


def example() -> str:
    return _('Write one column to a line, bottom card first, like "4S QH | 9D", and then "Stock: 6H 2C …".')


def error_on_line(number: int, *sentences: object) -> BadNotation:
    return BadNotation(
        _("line %(number)s: %(fault)s") % {"number": number, "fault": " ".join(map(str, sentences))}
    )


def as_typed(position: Position) -> str:
    columns = (" ".join((*down, "|", *up) if down else up) or "-" for down, up in position.columns)
    return "\n".join((*columns, "Stock: " + " ".join(position.stock)))


def typed_deals(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yields each deal as a position's JSON, with the number of the line that it starts on."""
    deal: _Deal | None = None
    for number, line in enumerate(unicodedata.normalize("NFKC", text).split("\n"), 1):
        if deal and deal.ends_before(line):
            yield _finished(deal)
            deal = None
        if line.strip():
            deal = deal or _Deal(number)
            try:
                deal.read(line)
            except BadNotation as error:
                raise error_on_line(number, error, example()) from None
    if deal:
        yield _finished(deal)


def _finished(deal: "_Deal") -> tuple[int, dict[str, Any]]:
    try:
        return deal.first_line, deal.as_json()
    except BadNotation as error:
        raise error_on_line(deal.first_line, error, example()) from None


class _Deal:
    def __init__(self, first_line: int) -> None:
        self.first_line = first_line
        self.mode: Mode | None = None
        self.columns: list[tuple[list[Card], int | None]] = []
        """Each column's cards, and how many of them were marked as face down."""
        self.stock: list[Card] | None = None
        self.stock_came_first = False

    def ends_before(self, line: str) -> bool:
        """Returns whether this deal ends here: at a blank line after its stock, or at the next deal."""
        if self.stock_came_first:
            return bool(self.columns and (_STOCK.match(line) or _MODE.fullmatch(line)))
        return self.stock is not None and not line.strip()

    def read(self, line: str) -> None:
        if self.stock is not None and not self.stock_came_first:
            self.stock += _cards(line)[0]
        elif self.stock is None and (found := _STOCK.match(line)):
            self.stock, self.stock_came_first = _cards(line[found.end() :])[0], not self.columns
        elif (found := _MODE.fullmatch(line)) and not (self.mode or self.columns):
            self.mode = MODES[f"{found[1].lower()}-{found[2]}"]
        else:
            if found := _NUMBER.match(line):
                if (found[1] or found[2]).lstrip("0") != str(len(self.columns) + 1):
                    raise BadNotation(
                        _('Column %(count)s should come here. For an empty one, write "-".')
                        % {"count": len(self.columns) + 1}
                    )
                line = line[found.end() :]
            self.columns.append(_cards(line))

    def as_json(self) -> dict[str, Any]:
        if self.stock is None:
            raise BadNotation(_('This deal has no "Stock:" line.'))
        if self.stock_came_first and len(self.columns) not in {mode.width for mode in MODES.values()}:
            raise BadNotation(
                _(
                    'Lines after the "Stock:" line: %(count)s. Spiderette has 7 columns, and Spider has 10. '
                    "A stock that takes several lines goes after the columns."
                )
                % {"count": len(self.columns)}
            )
        modes = [self.mode] if self.mode else self._possible_modes()
        marked = any(down is not None for _, down in self.columns)
        columns = []
        for cards, down in self.columns:
            down = (down or 0) if marked else max(len(cards) - 1, 0)
            columns.append({"down": cards[:down], "up": cards[down:]})
        documents = [{"mode": mode.name, "columns": columns, "stock": self.stock} for mode in modes]
        position_from_json(documents[0])
        for other in documents[1:]:
            with suppress(BadNotation):
                position_from_json(other)
                break
        else:
            if marked or tuple(len(cards) for cards, _ in self.columns) == modes[0].heights:
                return documents[0]
            raise BadNotation(_('This is no fresh deal, so put "|" before each column\'s face-up cards.'))
        raise BadNotation(
            _("These cards fit more than one mode. Name it on a first line, like %(name)s.")
            % {"name": modes[0].name}
        )

    def _possible_modes(self) -> list[Mode]:
        """Returns the modes that have this many columns and these suits, fewest suits first."""
        suits = {
            card[1] for cards in (*(cards for cards, _ in self.columns), self.stock or ()) for card in cards
        }
        modes = [
            mode for mode in MODES.values() if mode.width == len(self.columns) and suits <= set(mode.suits)
        ]
        if not modes:
            raise BadNotation(
                _("This deal has %(count)s columns. Spiderette has 7, and Spider has 10.")
                % {"count": len(self.columns)}
            )
        return modes


def _cards(text: str) -> tuple[list[Card], int | None]:
    """Returns the cards on a line, and how many come before the last divider, if there is one."""
    words = _WORD.findall(text)
    cards: list[Card] = []
    down = None
    for word in [] if len(words) == 1 and words[0].lower() in _NOTHING else words:
        if word in _DIVIDERS:
            down = len(cards)
        else:
            cards.append(parse_card(word))
    return cards, down
