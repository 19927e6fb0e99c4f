from infra.jobs import BREATHER_SECONDS, Urgency, periodic_job, solver_job
from moderation.actions import flags, luck


@periodic_job(every=5, between=BREATHER_SECONDS)
def raise_flags() -> bool:
    return flags.raise_due_flags()


@periodic_job(every=600, between=BREATHER_SECONDS)
def forget_traces() -> bool:
    return flags.forget_old_traces()


@solver_job(Urgency.FAIR_PLAY)
def measure_luck() -> bool:
    return luck.measure_a_game()
