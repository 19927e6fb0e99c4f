from games.deals import refill
from games.models import Game
from games.play.endings import expire_some
from infra.jobs import Urgency, periodic_job, solver_job


@periodic_job(every=1)
def end_overdue_games() -> bool:
    return expire_some(Game.objects.all(), 20)


@solver_job(Urgency.POOL_LOW)
def refill_pool() -> bool:
    return refill.add_a_deal(only_if_low=True)


@solver_job(Urgency.POOL_TOP_UP)
def top_up_pool() -> bool:
    return refill.regrade_a_deal() or refill.add_a_deal(only_if_low=False)


@solver_job(Urgency.SPARE_TIME)
def lower_par() -> bool:
    return refill.shorten_a_line()
