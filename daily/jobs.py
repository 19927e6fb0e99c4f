from daily.actions.challenges import prepare_ahead
from infra.jobs import periodic_job

periodic_job(every=5)(prepare_ahead)
