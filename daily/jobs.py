from daily.actions.challenges import prepare_ahead
from daily.news import reminder_for
from infra.jobs import BREATHER_SECONDS, periodic_job
from notifications.push import queue_reminders

periodic_job(every=5)(prepare_ahead)


@periodic_job(every=60, between=BREATHER_SECONDS)
def remind_players() -> bool:
    return queue_reminders(reminder_for)
