"""How many deals a CPU second makes. It runs inside a site, with the worker's own functions."""

import json
import time

from django.conf import settings

from games.deals import refill
from games.deals.pool import FAIR, pool
from games.player import playing
from games.solver import solving


def print_rates(*, graded: bool, seconds: float) -> None:
    settings.POOL_SIZE = 10**6  # So that no deal is dropped for lack of room.
    solving.warm_up()
    playing.warm_up()
    report = {}
    for mode in ("spiderette-4", "spider-4"):
        shuffles, began = 0, time.process_time()
        while (spent := time.process_time() - began) < seconds:
            (refill.add_graded_deal if graded else refill.add_ungraded_deal)(mode)
            shuffles += 1
        made = pool().filter(*[FAIR] * graded, mode=mode).count()
        report[f"{mode}: deals a CPU second"] = made / spent
        report[f"{mode}: shuffles that passed"] = f"{made} of {shuffles}"
    print(json.dumps(report))
