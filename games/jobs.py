from games.deals import planning
from games.deals.pruning import prune_deals_after
from games.deals.waiting import REQUEST_LASTS
from games.models import DealRequest, Game
from games.play.endings import expire_some
from infra import clock
from infra.jobs import BREATHER_SECONDS, periodic_job
from infra.search_jobs import Patience, search_job

_last_pruned = 0


@periodic_job(every=3)
def end_overdue_games() -> bool:
    return expire_some(Game.objects.all(), 20)


@periodic_job(every=24 * 3600, between=BREATHER_SECONDS)
def delete_unused_deals() -> bool:
    global _last_pruned
    _last_pruned = prune_deals_after(_last_pruned) or 0
    return _last_pruned > 0


@periodic_job(every=600)
def delete_old_deal_requests() -> bool:
    DealRequest.objects.filter(at__lte=clock.now() - REQUEST_LASTS).delete()
    return False


@search_job("games.deals.refill.serve_waiting", Patience.PLAYER_WAITING)
def somebody_waits_for_a_deal() -> bool:
    return planning.awaited_work() is not None


@search_job("games.deals.refill.top_up_ungraded", Patience.SOON)
def ungraded_deals_are_short() -> bool:
    return planning.ungraded_work() is not None


@search_job("games.deals.refill.top_up_graded", Patience.SOON)
def graded_deals_are_short() -> bool:
    return planning.graded_work() is not None


@search_job("games.deals.refill.shorten_a_line", Patience.SPARE_TIME)
def a_par_is_not_final() -> bool:
    return planning.unshortened_deals().exists()
