"""The move and parent of each table that a search kept. Step 0 is the start; a win is the last step."""

from typing import Annotated

from games.compiling import Array, Record, compiled

MAX_STEPS = 6_000_000


class SearchTree(Record):
    count: Annotated[int, "i8"]
    parents: Annotated[Array, "i4", MAX_STEPS]
    moves: Annotated[Array, "i2", MAX_STEPS]


@compiled
def add_step(tree: SearchTree, parent: int, move: int) -> int:
    tree.parents[tree.count], tree.moves[tree.count] = parent, move
    tree.count += 1
    return tree.count - 1


def winning_moves(tree: SearchTree) -> list[int]:
    parents, moves = tree.parents, tree.moves
    backwards, step = [], tree.count - 1
    while step:
        backwards.append(int(moves[step]))
        step = parents[step]
    return backwards[::-1]
