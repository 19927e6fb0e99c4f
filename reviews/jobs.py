from infra.jobs import Urgency, solver_job
from reviews.leases import work_on
from reviews.models import Assist, Review

SLICES_IN_A_ROW = 12
"""After so many, the pool gets a turn even if it is not low: it may still lack one grade."""

_in_a_row = 0


@solver_job(Urgency.PLAYER_WAITING)
def answer_players() -> bool:
    """Assists come first: they are short, and their players are in the middle of a game."""
    global _in_a_row
    worked = _in_a_row < SLICES_IN_A_ROW and (work_on(Assist) or work_on(Review))
    _in_a_row = _in_a_row + 1 if worked else 0
    return worked
