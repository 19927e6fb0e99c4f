from games.deals import refill
from games.models import Game
from games.play.endings import settled
from infra.jobs import Urgency, chore, search


@chore(every=1)
def end_overdue_games() -> bool:
    overdue = list(Game.objects.overdue().order_by("deadline")[:20])
    for game in overdue:
        settled(game)
    return bool(overdue)


@search(Urgency.POOL_LOW)
def refill_pool() -> bool:
    return refill.stock_a_deal(only_if_low=True)


@search(Urgency.POOL_TOP_UP)
def top_up_pool() -> bool:
    return refill.stock_a_deal(only_if_low=False)


@search(Urgency.SPARE_TIME)
def lower_par() -> bool:
    return refill.shorten_a_line()
