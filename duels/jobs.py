from duels.actions.endings import advance, delete_unplayed, warn_of_deadlines
from duels.models import Duel
from infra import clock
from infra.jobs import BREATHER_SECONDS, periodic_job

periodic_job(every=60, between=BREATHER_SECONDS)(warn_of_deadlines)
periodic_job(every=3600, between=BREATHER_SECONDS)(delete_unplayed)


@periodic_job(every=10)
def end_overdue_duels() -> bool:
    advance(Duel.objects.filter(deadline__lte=clock.now()))
    return False
