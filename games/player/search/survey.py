"""Splits a table into runs, and gathers the facts about them that features are made from."""

from typing import Annotated

from games.compiling import Array, Record, compiled
from games.player.search.scene import BASE, MAX_WIDTH, OFF_SUIT, Scene, Table, joint, run_head

REACHES = 3
"""A card is under no break, under at most one, or anywhere face up."""


class Run(Record):
    high: Annotated[int, "i8"]
    low: Annotated[int, "i8"]
    """The faces at its two ends."""
    joint: Annotated[int, "i8"]
    depth: Annotated[int, "i8"]
    """How many runs cover it."""
    breaks: Annotated[int, "i8"]
    """How many of those are out of order."""
    continued: Annotated[int, "i8"]
    """Whether the card on it is one rank lower."""


class Survey(Record):
    runs: Annotated[Array, Run, BASE]
    """Column by column, from the top down."""
    starts: Annotated[Array, "i8", MAX_WIDTH + 1]
    """Where each column's runs begin."""
    gaps: Annotated[int, "i8"]
    open_ranks: Annotated[Array, "i8", 16]
    """How many columns end in each rank."""
    buried_ranks: Annotated[Array, "i8", 16]
    """How many cards of each rank lie right under a break."""
    homeless_ranks: Annotated[Array, "i8", 16]
    """How many runs begin with each rank and are out of order."""
    end_depths: Annotated[Array, "u1", 64]
    """By face, the depth of the nearest run that ends in it, up to 2, or else 3."""
    suit_ranks: Annotated[Array, "i8", 4, REACHES]
    """A bit for each rank of a suit that is within each reach."""
    suit_runs: Annotated[Array, "i8", 4]
    suit_longest: Annotated[Array, "i8", 4]
    """How many runs each suit has on the table, and the length of its longest."""
    unseen_ranks: Annotated[Array, "i8", 16]


@compiled
def take_survey(survey: Survey, scene: Scene, table: Table) -> None:
    for face in range(64):
        survey.end_depths[face] = 3
    for rank in range(16):
        survey.open_ranks[rank] = survey.buried_ranks[rank] = survey.homeless_ranks[rank] = 0
        unseen = scene.unseen
        survey.unseen_ranks[rank] = unseen[rank] + unseen[rank + 16] + unseen[rank + 32] + unseen[rank + 48]
    for suit in range(4):
        survey.suit_runs[suit] = survey.suit_longest[suit] = 0
        for reach in range(REACHES):
            survey.suit_ranks[suit, reach] = 0
    survey.gaps = count = 0
    for column in range(scene.width):
        card, depth, breaks, continued = table.last[column], 0, 0, False
        survey.gaps += card >= BASE and not scene.down[column]
        while card < BASE:
            head, run = run_head(scene, table, card), survey.runs[count]
            run.high, run.low = scene.faces[head], scene.faces[card]
            run.depth, run.breaks, run.continued = depth, breaks, continued
            card = table.under[head]
            run.joint = joint(scene.faces[card], scene.faces[head])
            _note(survey, run)
            continued = run.joint == OFF_SUIT
            count, depth, breaks = count + 1, depth + 1, breaks + (not continued)
        survey.starts[column + 1] = count


@compiled
def _note(survey: Survey, run: Run) -> None:
    if not run.depth:
        survey.open_ranks[run.low & 15] += 1
    elif not run.continued:
        survey.buried_ranks[run.low & 15] += 1
    survey.homeless_ranks[run.high & 15] += run.joint != OFF_SUIT
    if min(run.depth, 2) < survey.end_depths[run.low]:
        survey.end_depths[run.low] = min(run.depth, 2)
    survey.suit_runs[run.low >> 4] += 1
    survey.suit_longest[run.low >> 4] = max(survey.suit_longest[run.low >> 4], run.high - run.low + 1)
    ranks = (2 << (run.high & 15)) - (1 << (run.low & 15))
    for reach in range(min(run.breaks, REACHES - 1), REACHES):
        survey.suit_ranks[run.low >> 4, reach] |= ranks


@compiled
def gaps_to_clear(survey: Survey, column: int) -> int:
    """Estimates how many gaps it takes to move all of a column's face-up cards elsewhere."""
    first, end = survey.starts[column], survey.starts[column + 1]
    homes = needed = 0
    for rank in range(2, 14):
        homes |= (survey.open_ranks[rank] > (survey.runs[first].low & 15 == rank)) << rank
    for index in range(first, end):
        run = survey.runs[index]
        home = 2 << (run.high & 15)
        # A run that lies in order can wait in a gap, and follow the one beneath it.
        needed += not homes & home and (run.joint != OFF_SUIT or not survey.gaps)
        homes = homes & ~home | 1 << (run.low & 15)
    return needed
