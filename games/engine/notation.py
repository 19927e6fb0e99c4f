"""Writes positions as JSON, and reads them. Reading forgives loose spelling, but no impossible position."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from games.engine.cards import RANKS, Card, parse_card
from games.engine.modes import Mode, parse_mode
from games.engine.position import Column, Position
from games.engine.refusals import BadNotation, quoted
from games.engine.words import gettext as _


def position_to_json(position: Position) -> dict[str, Any]:
    return {
        "mode": position.mode.name,
        "columns": [{"down": list(down), "up": list(up)} for down, up in position.columns],
        "stock": list(position.stock),
    }


def position_from_json(data: object) -> Position:
    if not isinstance(data, dict):
        raise BadNotation(_('A position is an object with "mode", "columns" and "stock".'))
    data = _with_plain_keys(data)
    for key in ("mode", "columns", "stock"):
        if key not in data:
            raise BadNotation(_('The position has no "%(key)s".') % {"key": key})
    mode = parse_mode(data["mode"])
    position = Position(mode, _columns(mode, data["columns"]), _pile(data["stock"], None))
    if len(position.stock) not in mode.stock_sizes:
        sizes = ", ".join(map(str, mode.stock_sizes[:-1]))
        raise BadNotation(
            _("The stock holds %(count)s cards; in %(mode)s it holds %(sizes)s or 0.")
            % {"count": len(position.stock), "mode": mode.name, "sizes": sizes}
        )
    runs = _runs_gone(mode, position.cards())
    for number, column in enumerate(position.columns, start=1):
        _check_playable(column, number)
    return position._replace(runs=runs)


def _columns(mode: Mode, data: object) -> tuple[Column, ...]:
    if not isinstance(data, list):
        raise BadNotation(
            _('"columns" must be a list of %(width)s columns, not %(text)s.')
            % {"width": mode.width, "text": quoted(data)}
        )
    if len(data) != mode.width:
        raise BadNotation(
            _("The position has %(count)s columns; %(mode)s has %(width)s.")
            % {"count": len(data), "mode": mode.name, "width": mode.width}
        )
    columns = []
    for number, column in enumerate(data, start=1):
        if not isinstance(column, dict):
            raise BadNotation(
                _('Column %(number)s must be an object with "down" and "up".') % {"number": number}
            )
        columns.append(_column(_with_plain_keys(column), number))
    return tuple(columns)


def _with_plain_keys(data: dict[Any, Any]) -> dict[str, Any]:
    """Reads "Down" and " down" as "down"."""
    plain: dict[str, Any] = {}
    for key, value in data.items():
        if plain.setdefault(str(key).strip().lower(), value) != value:
            raise BadNotation(_("The key %(text)s comes twice.") % {"text": quoted(key)})
    return plain


def _column(data: dict[str, Any], number: int) -> Column:
    for key, value in data.items():
        if key not in Column._fields and _holds_cards(value):
            raise BadNotation(
                _('Column %(number)s has cards under %(text)s. Put them under "down" or "up".')
                % {"number": number, "text": quoted(key)}
            )
    return Column(*(_pile(data.get(face, []), number) for face in Column._fields))


def _holds_cards(value: object) -> bool:
    if isinstance(value, str):
        with suppress(BadNotation, IndexError):
            return bool(parse_card(value.replace(",", " ").split()[0]))
    return isinstance(value, list) and bool(value)


def _pile(data: object, column: int | None) -> tuple[Card, ...]:
    """Reads the cards of a column or, if `column` is None, of the stock."""

    def name() -> str:
        return _("Column %(number)s") % {"number": column} if column else _("The stock")

    if not isinstance(data, list):
        raise BadNotation(
            _('%(name)s needs a list of cards, like ["9D", "8D"], not %(text)s.')
            % {"name": name(), "text": quoted(data)}
        )
    try:
        return tuple(map(parse_card, data))
    except BadNotation as error:
        raise BadNotation(f"{name()}: {error}") from None


def _check_playable(column: Column, number: int) -> None:
    if column.down and not column.up:
        raise BadNotation(
            _('Column %(number)s ends in a face-down card; move its last card to "up".') % {"number": number}
        )
    if column.ends_in_whole_run:
        raise BadNotation(
            _("Column %(number)s ends in a whole run, which would have left the table.") % {"number": number}
        )


def _runs_gone(mode: Mode, cards: list[Card]) -> tuple[str, ...]:
    """Returns the suit of each whole run that is absent. Refuses any other missing or extra card."""
    if sorted(cards) == sorted(mode.deck):
        return ()
    held = Counter(cards)
    if strangers := [card for card in held if card[1] not in mode.suits]:
        raise BadNotation(
            _("%(value)s does not belong in %(mode)s, whose suits are %(suits)s.")
            % {"value": strangers[0], "mode": mode.name, "suits": mode.suits}
        )
    copies = mode.runs_to_win // len(mode.suits)
    runs: list[str] = []
    expected: Counter[Card] = Counter()
    for suit in mode.suits:
        # The count that most ranks agree on, so that the message blames the odd card.
        present = min(copies, Counter(held[rank + suit] for rank in RANKS).most_common(1)[0][0])
        expected.update({rank + suit: present for rank in RANKS})
        runs += suit * (copies - present)
    faults = [
        words % {"cards": _listed(odd.elements())}
        for words, odd in (
            (_("too many: %(cards)s"), held - expected),
            (_("missing: %(cards)s"), expected - held),
        )
        if odd
    ]
    if faults:
        raise BadNotation(_("The cards do not make whole runs (%(faults)s).") % {"faults": "; ".join(faults)})
    return tuple(runs)


def _listed(cards: Iterable[Card]) -> str:
    names = list(cards)
    first = " ".join(names[:8])
    return (
        _("%(cards)s and %(count)s more") % {"cards": first, "count": len(names) - 8} if names[8:] else first
    )
