"""Works out every tournament's standings again, to check those that are stored."""

from collections.abc import Iterator

from django.db.models import F

from tournaments.actions.rescoring import out_of_date
from tournaments.models import RESCORING, Result, Round, Tournament


def check_tournaments() -> Iterator[str]:
    # Skip those that wait to be rescored, because their standings are known to be out of date.
    for tournament in Tournament.objects.exclude(pk__in=RESCORING.subjects()).order_by("pk").iterator(200):
        for entrant in out_of_date(tournament):
            yield (
                f"Tournament {tournament.pk}: player {entrant.player_id} does not have the standing that "
                f"the games give, which is rank {entrant.rank} with {entrant.points} points."
            )
    belonging = Result.objects.filter(
        game__deal=F("round__deal"),
        game__player=F("entrant__player"),
        game__competition=F("round__tournament"),
    )
    strays = Result.objects.exclude(pk__in=belonging).values_list("round__tournament", "game")
    for tournament_id, game_id in strays:
        yield f"Tournament {tournament_id}: game {game_id} counts for the wrong round or player."
    early = Round.objects.filter(ended_at__isnull=False, results__game__status="playing").distinct()
    for each in early:
        yield f"Tournament {each.tournament_id}: round {each.number} has ended, but one of its games has not."
