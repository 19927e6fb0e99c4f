from django.db import transaction

from games.models import Game
from games.play.endings import lock_game, notify_watchers
from races.actions.endings import count_tallies
from races.actions.seating import notify_viewers
from races.models import Race
from races.ratings.corrections import correct_from


@transaction.atomic
def set_voided(game: Game, voided: bool) -> Game:
    """Strikes a result from boards, streaks and bests, or restores it. The log stays as it was."""
    game = lock_game(game)
    if game.voided != voided:
        # Restoring is a verdict too, so the game does not return to the list of flagged ones.
        game.voided, game.suspicion = voided, game.suspicion if voided else ""
        game.save(update_fields=["voided", "suspicion"])
        game.policy.after_voiding(game)
        notify_watchers(game)
    return game


@transaction.atomic
def set_race_voided(race: Race, voided: bool) -> None:
    """Takes a race out of ratings and tallies, or puts it back. Its games stay as they are."""
    race = Race.objects.lock(race.pk, with_games=True)
    if race.voided != voided:
        race.voided = voided
        race.save(update_fields=["voided"])
        count_tallies(race.series)
        correct_from(race)
        notify_viewers(race)
