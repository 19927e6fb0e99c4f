"""How a search reached each table that it kept. Step 0 is the start; after a win, the last step won."""

from typing import Annotated

from games.solver.search.compiling import Array, Record, compiled

MAX_STEPS = 6_000_000


class Trail(Record):
    count: Annotated[int, "i8"]
    parents: Annotated[Array, "i4", MAX_STEPS]
    moves: Annotated[Array, "i2", MAX_STEPS]


@compiled
def add_step(trail: Trail, parent: int, move: int) -> int:
    trail.parents[trail.count], trail.moves[trail.count] = parent, move
    trail.count += 1
    return trail.count - 1


def winning_moves(trail: Trail) -> list[int]:
    parents, moves = trail.parents, trail.moves
    backwards, step = [], trail.count - 1
    while step:
        backwards.append(int(moves[step]))
        step = parents[step]
    return backwards[::-1]
