"""A compiled breadth-first search for the fewest moves that reach a goal.

It tries every legal move. It drops a table only if it has met it before, or if a count that is never too
high (`_fewest_moves`) shows that the goal is too far away. So the first line that it finds is a shortest one.
"""

from typing import Annotated

import numpy as np

from games.compiling import Array, Record, compiled, entry_point, wide

CARDS, COLUMNS = 104, 10
FLOOR, FACE_DOWN, GONE = CARDS, CARDS + 1, CARDS + 2
"""What a card can lie on, other than a face-up card. Each has the face 0."""
WIN, COMPLETE_RUN, EMPTY_COLUMN, TURN_CARD = range(4)
UNREACHABLE, GAVE_UP = -1, -2
MOST_TABLES = 1 << 16
_SLOTS = 4 * MOST_TABLES
_FAR = 99


class Node(Record):
    """A table, and the move that led to it. Face-up cards are numbered from 0."""

    under: Annotated[Array, "u1", CARDS]
    last: Annotated[Array, "u1", COLUMNS]
    key: Annotated[int, "u8"]
    slot: Annotated[int, "i4"]
    parent: Annotated[int, "i4"]
    runs: Annotated[int, "u1"]
    """How many runs have left since the puzzle's start."""
    depth: Annotated[int, "u1"]
    source: Annotated[int, "u1"]
    target: Annotated[int, "u1"]
    size: Annotated[int, "u1"]


class Search(Record):
    faces: Annotated[Array, "u1", GONE + 1]
    """16 times the suit, plus the rank."""
    width: Annotated[int, "i8"]
    goal: Annotated[int, "i8"]
    wanted: Annotated[int, "i8"]
    """How many empty columns, or for a win how many runs, the goal needs."""
    at_least: Annotated[int, "i8"]
    """Set by the search: how many moves the first table needs at a glance."""
    count: Annotated[int, "i8"]
    pieces: Annotated[Array, "i8", COLUMNS]
    run_ends: Annotated[Array, "u1", 64]
    slots: Annotated[Array, "i4", _SLOTS]
    nodes: Annotated[Array, Node, MOST_TABLES + 1]


@entry_point
def find_goal(search: Search, most: int, effort: int) -> int:
    """Returns the node that reaches the goal from node 0 in the fewest moves, if `most` are enough.

    It gives up after trying `effort` moves. A low limit drops more tables, so it starts with one.
    """
    search.at_least = _fewest_moves(search, search.nodes[0])
    limit, cut_short = search.at_least - 1, True
    while cut_short and limit < most:
        limit = min(limit + 3, most)
        search.count, index, cut_short = 0, 0, False
        _keep_if_new(search)
        while index < search.count:
            node = search.nodes[index]
            for source in range(search.width):
                card, size = wide(node.last[source]), 1
                while card < CARDS:
                    for target in range(search.width):
                        if target == source or not _fits(search, card, wide(node.last[target])):
                            continue
                        child = _add_child(search, index, source, target, card, size)
                        left = _fewest_moves(search, child)
                        if left == 0:
                            return search.count
                        effort -= 1
                        if child.depth + left > limit:
                            cut_short |= left < _FAR
                        else:
                            _keep_if_new(search)
                        if effort == 0 or search.count == MOST_TABLES:
                            return GAVE_UP
                    if not _is_linked(search, node, card):
                        break
                    card, size = wide(node.under[card]), size + 1
            index += 1
    return UNREACHABLE


@compiled
def _fits(search: Search, card: int, onto: int) -> bool:
    return bool(onto == FLOOR or search.faces[onto] & 15 == (search.faces[card] & 15) + 1)


@compiled
def _is_linked(search: Search, node: Node, card: int) -> bool:
    return bool(search.faces[node.under[card]] == search.faces[card] + 1)


@compiled
def _run_start(search: Search, node: Node, card: int) -> int:
    """Returns the highest card of the run that ends in this one."""
    while _is_linked(search, node, card):
        card = wide(node.under[card])
    return card


@compiled
def _add_child(search: Search, parent: int, source: int, target: int, card: int, size: int) -> Node:
    """Writes the table after a move into the first free node, without keeping it yet."""
    search.nodes[search.count] = search.nodes[parent]
    child: Node = search.nodes[search.count]
    child.parent, child.source, child.target, child.size = parent, source, target, size
    child.depth += 1
    end = wide(child.last[source])
    child.last[source] = child.under[card]
    _put(child, card, wide(child.last[target]))
    child.last[target] = end
    start = _run_start(search, child, end)
    if search.faces[start] - search.faces[end] == 12:
        child.last[target] = child.under[start]
        _put(child, start, wide(GONE))
        child.runs += 1
    return child


@compiled
def _put(node: Node, card: int, onto: int) -> None:
    node.key ^= _hash(card, wide(node.under[card])) ^ _hash(card, onto)
    node.under[card] = onto


@compiled
def _hash(card: int, onto: int) -> int:
    mixed = np.uint64(card * 256 + onto + 1) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    return (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)  # type: ignore[return-value]


@compiled
def _keep_if_new(search: Search) -> None:
    """Keeps the first free node, unless its table is known. A slot is in use only if its node points back."""
    node = search.nodes[search.count]
    slot = wide(node.key >> np.uint64(40)) % _SLOTS
    while search.slots[slot] < search.count and search.nodes[search.slots[slot]].slot == slot:
        if search.nodes[search.slots[slot]].key == node.key:
            return
        slot = (slot + 1) % _SLOTS
    search.slots[slot], node.slot = search.count, slot
    search.count += 1


@compiled
def _fewest_moves(search: Search, node: Node) -> int:
    """Returns a number of moves that the goal needs at least, which is 0 only at the goal.

    A move takes at most one run off a column, and joins at most two runs.
    """
    if search.goal == COMPLETE_RUN:
        return 0 if node.runs else _fewest_joins(search, node)
    total = 0
    for column in range(search.width):
        card, pieces = wide(node.last[column]), 0
        while card < CARDS:
            card, pieces = wide(node.under[_run_start(search, node, card)]), pieces + 1
        total += pieces
        search.pieces[column] = pieces if (card == FLOOR) == (search.goal == EMPTY_COLUMN) else _FAR
    if search.goal == WIN:
        return total - (search.wanted - node.runs)
    fewest = _FAR
    for column in range(search.width):
        as_near = 0
        for other in range(search.width):
            as_near += search.pieces[other] <= search.pieces[column]
        if as_near >= search.wanted:
            fewest = min(fewest, search.pieces[column])
    return fewest


@compiled
def _fewest_joins(search: Search, node: Node) -> int:
    """Returns how many joins the nearest whole run needs, if every card could be reached."""
    for face in range(64):
        search.run_ends[face] = 0
    for column in range(search.width):
        card = wide(node.last[column])
        end = search.faces[card]
        while card < CARDS:
            face = search.faces[card]
            if not search.run_ends[face] or end < search.run_ends[face]:
                search.run_ends[face] = end
            if not _is_linked(search, node, card):
                end = search.faces[node.under[card]]
            card = wide(node.under[card])
    fewest = _FAR
    for suit in range(0, 64, 16):
        face, joins = suit + 13, -1
        while face > suit and search.run_ends[face]:
            face, joins = wide(search.run_ends[face]) - 1, joins + 1
        if face == suit:
            fewest = min(fewest, joins)
    return fewest
