"""Chooses the hint so that following hints never goes round in a circle.

The search is cut short, so from the next position it may change its mind. The guard is the *path*: the
tables since the last new card, with any circles cut out. A hint is one of two kinds:

- *onward*: a deal, or a move to a table that is not on the path;
- *back*: a move to a table on the path, given only if the path's last step was not the onward hint.

Each hint back shortens the path, so they run out. Once an onward hint is followed, every later hint is
onward too, so no table comes twice, and there are only so many tables and cards.
"""

from itertools import takewhile

from games.engine import Action, Move, Play
from games.hints.lookahead import ranked_actions
from games.hints.table import Table, after, seen


def hint(play: Play) -> Action | None:
    """A move or the deal, or None when nothing was found that helps."""
    if play.finished:
        return None
    return _choose(_path(play), stock_left=bool(play.position.stock))


def _path(play: Play) -> list[Table]:
    unseen = play.position.unseen
    earlier = list(takewhile(lambda position: position.unseen == unseen, play.trail()))
    path: dict[Table, None] = {}
    for table in map(seen, [*reversed(earlier), play.position]):
        while table in path:
            path.popitem()
        path[table] = None
    return list(path)


def _choose(path: list[Table], stock_left: bool) -> Action | None:
    actions = ranked_actions(path[-1], stock_left)
    onward = _onward(path, actions)
    if actions and actions[0] != onward and not _came_by_hint(path, stock_left):
        return actions[0]
    return onward


def _onward(path: list[Table], actions: list[Action]) -> Action | None:
    return next((a for a in actions if not isinstance(a, Move) or after(path[-1], a) not in path), None)


def _came_by_hint(path: list[Table], stock_left: bool) -> bool:
    action = _onward(path[:-1], ranked_actions(path[-2], stock_left))
    return isinstance(action, Move) and after(path[-2], action) == path[-1]
