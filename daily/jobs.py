from daily.actions.challenges import prepare_ahead
from infra.jobs import chore


@chore(every=5)
def prepare_challenges() -> bool:
    return prepare_ahead()
