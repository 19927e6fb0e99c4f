"""Describes a table to the network, as a list of features. None names a suit, so all suits are alike."""

from typing import Annotated

from games.compiling import Array, Record, compiled
from games.engine import MODES
from games.player.search.scene import BASE, KING, OFF_SUIT, ON_FLOOR, Scene, Table
from games.player.search.survey import REACHES, Survey, gaps_to_clear, take_survey

TURN, DEAL, TIDY = range(3)
"""How a plan ends: a card is about to turn, the stock is about to be dealt, or neither."""

MAX_LISTED = 5 * BASE + 128
_STAGES = 6


class Numbers(Record):
    """The number of each feature: a combination of the traits of a run, column, rank, suit or table."""

    stage: Annotated[Array, "u2", len(MODES), 3, _STAGES]
    run_heads: Annotated[Array, "u2", 13, 5, 3]
    run_ends: Annotated[Array, "u2", 13, 6]
    run_lengths: Annotated[Array, "u2", 12, 4, 2]
    run_homes: Annotated[Array, "u2", 5, 3, 5, 2]
    run_hopes: Annotated[Array, "u2", 5, 5, 3]
    column_runs: Annotated[Array, "u2", 7, 8]
    column_breaks: Annotated[Array, "u2", 7, 5, 2]
    column_bottoms: Annotated[Array, "u2", 13, 4, 3]
    column_clearing: Annotated[Array, "u2", 4, 3, 3]
    column_in_short_deal: Annotated[Array, "u2", 2, 2, 4]
    rank_unseen: Annotated[Array, "u2", 13, 7]
    rank_supply: Annotated[Array, "u2", 4, 3, 3, 5]
    suit_reach: Annotated[Array, "u2", REACHES, 7]
    gaps: Annotated[Array, "u2", 4, 4, 3]
    turnable: Annotated[Array, "u2", 3, 4]
    runs_left: Annotated[Array, "u2", 9, _STAGES]
    fitting: Annotated[Array, "u2", 3, 10]
    fitting_in_suit: Annotated[Array, "u2", 3, 6]


FEATURES = Numbers.dtype.itemsize // 2


class Description(Record):
    count: Annotated[int, "i8"]
    features: Annotated[Array, "u2", MAX_LISTED]
    survey: Annotated[Survey, Survey]


@compiled
def describe(out: Description, numbers: Numbers, scene: Scene, table: Table, ending: int) -> None:
    survey = out.survey
    take_survey(survey, scene, table)
    out.count = 0
    stage = min((scene.stock + scene.width - 1) // scene.width, _STAGES - 1)
    _add(out, numbers.stage[scene.mode, ending, stage])
    _add(out, numbers.runs_left[table.runs_left, stage])
    _describe_ranks(out, numbers, scene, ending)
    _describe_runs(out, numbers, scene)
    _describe_columns(out, numbers, scene, ending)
    for suit in range(4):
        for reach in range(REACHES):
            ranks = _count_bits(survey.suit_ranks[suit, reach])
            if ranks >= 7:
                _add(out, numbers.suit_reach[reach, ranks - 7])


@compiled
def _add(out: Description, feature: int) -> None:
    out.features[out.count] = feature
    out.count += 1


@compiled
def _count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits, count = bits & bits - 1, count + 1
    return count


@compiled
def _describe_runs(out: Description, numbers: Numbers, scene: Scene) -> None:
    survey = out.survey
    for column in range(scene.width):
        ends_beneath = 0
        for index in range(survey.starts[column + 1] - 1, survey.starts[column] - 1, -1):
            run = survey.runs[index]
            high, low = run.high & 15, run.low & 15
            cover = 4 + (run.breaks > 0) if run.continued else min(run.depth, 3)
            _add(out, numbers.run_heads[high - 1, run.joint, min(run.breaks, 2)])
            _add(out, numbers.run_ends[low - 1, cover])
            _add(out, numbers.run_lengths[high - low, min(run.depth, 3), int(high == KING)])
            if high < KING:
                in_suit = survey.end_depths[run.high + 1]
                if in_suit and ends_beneath >> run.high + 1 & 1:
                    in_suit = 4  # It covers the very card that it belongs on.
                has_home = int(survey.open_ranks[high + 1] > 0)
                _add(out, numbers.run_homes[run.joint, min(run.depth, 2), in_suit, has_home])
                unseen, buried = _unseen_of_rank(scene, high + 1), survey.buried_ranks[high + 1]
                _add(out, numbers.run_hopes[run.joint, min(unseen, 4), min(buried, 2)])
            ends_beneath |= 1 << run.low


@compiled
def _describe_columns(out: Description, numbers: Numbers, scene: Scene, ending: int) -> None:
    survey = out.survey
    near_gaps = turnable = 0
    short_deal = scene.stock % scene.width
    for column in range(scene.width):
        first, end, down = survey.starts[column], survey.starts[column + 1], min(scene.down[column], 6)
        breaks = kings = 0
        for index in range(first, end):
            run = survey.runs[index]
            breaks += run.joint > OFF_SUIT
            kings |= run.high & 15 == KING and run.joint != ON_FLOOR
        _add(out, numbers.column_runs[down, min(end - first, 7)])
        _add(out, numbers.column_breaks[down, min(breaks, 4), kings])
        if column < short_deal:
            is_next = int(scene.stock < scene.width)
            _add(out, numbers.column_in_short_deal[is_next, min(down, 1), min(end - first, 3)])
        if end > first:
            needed, bottom = gaps_to_clear(survey, column), survey.runs[end - 1].high & 15
            _add(out, numbers.column_bottoms[bottom - 1, min(down, 3), min(end - first - 1, 2)])
            _add(out, numbers.column_clearing[min(needed, 3), min(down, 2), min(survey.gaps, 2)])
            near_gaps += not down and not needed
            turnable += down > 0 and needed <= survey.gaps
    _add(out, numbers.gaps[min(survey.gaps, 3), min(near_gaps, 3), ending])
    _add(out, numbers.turnable[ending, min(turnable, 3)])


@compiled
def _describe_ranks(out: Description, numbers: Numbers, scene: Scene, ending: int) -> None:
    survey = out.survey
    total = fitting = in_suit = 0
    for rank in range(1, KING + 1):
        unseen = _unseen_of_rank(scene, rank)
        total += unseen
        _add(out, numbers.rank_unseen[rank - 1, min(unseen, 6)])
        if rank < KING:
            homeless = min(survey.homeless_ranks[rank], 3)
            ready, buried = min(survey.open_ranks[rank + 1], 2), min(survey.buried_ranks[rank + 1], 2)
            to_come = max(-2, min(_unseen_of_rank(scene, rank + 1) - unseen, 2)) + 2
            _add(out, numbers.rank_supply[homeless, ready, buried, to_come])
        if survey.open_ranks[rank + 1]:
            fitting += unseen
            for face in range(rank, 64, 16):
                in_suit += scene.unseen[face] * (survey.end_depths[face + 1] == 0)
    _add(out, numbers.fitting[ending, 10 * fitting // (total + 1)])
    _add(out, numbers.fitting_in_suit[ending, min(16 * in_suit // (total + 1), 5)])


@compiled
def _unseen_of_rank(scene: Scene, rank: int) -> int:
    unseen = scene.unseen
    count: int = unseen[rank] + unseen[rank + 16] + unseen[rank + 32] + unseen[rank + 48]
    return count
