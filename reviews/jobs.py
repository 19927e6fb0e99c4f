from infra import clock
from infra.search_jobs import Patience, search_job
from reviews.models import Assist, Review


@search_job("reviews.leases.work_on_an_assist", Patience.PLAYER_WAITING)
def an_assist_is_due() -> bool:
    return Assist.objects.filter(due_at__lte=clock.now()).exists()


@search_job("reviews.leases.work_on_an_awaited_review", Patience.REVIEW)
def a_player_awaits_their_review() -> bool:
    """These get turns of their own, so that a long queue of other reviews cannot hold them up."""
    return Review.objects.filter(due_at__lte=clock.now(), awaited_since__isnull=False).exists()


@search_job("reviews.leases.work_on_a_review", Patience.REVIEW)
def a_review_is_due() -> bool:
    return Review.objects.filter(due_at__lte=clock.now()).exists()
