import asyncio
import threading

import pytest

from infra.lanes import Lane, WorkQueue
from tests.threads import run


def test_a_call_that_is_stuck_or_fails_holds_up_no_other():
    async def scene():
        turns, freed = WorkQueue("test", 2), threading.Event()
        stuck = asyncio.create_task(turns.run(freed.wait, 30))
        with pytest.raises(ZeroDivisionError):
            await turns.run(divmod, 1, 0)
        await turns.run(freed.set)
        return await stuck

    assert run(scene())


def test_a_call_whose_caller_has_left_is_not_made():
    async def scene():
        turns, freed, made = WorkQueue("test", 1), threading.Event(), []
        stuck = asyncio.create_task(turns.run(freed.wait, 30))
        left = asyncio.create_task(turns.run(made.append, "left"))
        await asyncio.sleep(0)
        left.cancel()
        await asyncio.wait([left])
        freed.set()
        await asyncio.gather(stuck, turns.run(made.append, "stayed"))
        return made

    assert run(scene()) == ["stayed"]


def test_a_lane_frees_its_place_whatever_happens():
    lane = Lane("test", 1)
    with pytest.raises(KeyError), lane.place() as first, lane.place() as second:
        raise KeyError
    with lane.place() as third:
        assert (first, second, third) == (True, False, True)


def test_calls_keep_their_order_but_for_those_of_low_priority():
    async def scene():
        turns, made = WorkQueue("test", 1), []
        await asyncio.gather(
            *(turns.run(made.append, number, low_priority=number % 2 == 0) for number in range(6))
        )
        return made

    assert run(scene()) == [1, 3, 5, 0, 2, 4]
