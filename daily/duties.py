from daily.challenges import prepare_ahead
from infra.duties import chore


@chore(every=5)
def prepare_challenges() -> bool:
    return prepare_ahead()
