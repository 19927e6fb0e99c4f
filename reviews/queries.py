import msgspec

from games.models import Game
from infra.problems import not_found
from reviews.models import Assist, Review
from reviews.schemas import AssistReport, ReviewReport


def review_of(game: Game) -> ReviewReport:
    game.check_unsealed()
    review = Review.objects.defer("notes").filter(game=game).first()
    if review is None:
        raise not_found("review")
    return msgspec.convert({**review.result, "status": review.stage}, ReviewReport)


def assist_of(game: Game) -> AssistReport:
    assist = Assist.objects.defer("notes").filter(game=game).first()
    if assist is None:
        raise not_found("question")
    asked = {"status": assist.stage, "question": assist.question, "seq": assist.seq}
    return msgspec.convert(assist.result | asked, AssistReport)
