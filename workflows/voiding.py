from django.db import transaction

from games.models import Deal, Game
from games.play.endings import notify_watchers
from games.queries import find_game
from infra.locks import lock
from races.actions.endings import rank_and_rate_again
from races.actions.seating import notify_viewers
from races.models import GAME_KIND as RACE
from races.models import Race
from races.ratings.corrections import rerate_a_slice


@transaction.atomic
def set_voided(game: Game, voided: bool) -> Game:
    """Strikes a result from boards, streaks and bests, or restores it. The log stays as it was."""
    if set_all_voided([game.pk], voided) and game.kind == RACE:
        # For a recent race, this one slice corrects all the ratings.
        rerate_a_slice(game.mode)
    return find_game(game.pk)


def set_all_voided(game_ids: list[str], voided: bool) -> list[Game]:
    """Voids or restores games of one kind and one player, and returns those that this has changed."""
    games = Game.objects.filter(pk__in=game_ids)
    lock(games, Deal.objects.filter(pk__in=games.values("deal")))
    changed = [game for game in games.select_related("deal", "player") if game.voided != voided]
    for game in changed:
        game.voided = voided
        notify_watchers(game)
    if changed:
        # Restoring a game also clears its suspicion, so that it is not flagged again.
        verdict = {"voided": True} if voided else {"voided": False, "suspicion": ""}
        games.exclude(voided=voided).update(**verdict)
        changed[0].policy.after_voiding(changed)
    return changed


@transaction.atomic
def set_race_voided(race: Race, voided: bool) -> None:
    """Takes a race out of ratings and tallies, or puts it back. Its games stay as they are."""
    race = Race.objects.lock(race.pk, with_games=True)
    if race.voided != voided:
        race.voided = voided
        race.save(update_fields=["voided"])
        rank_and_rate_again([race.pk])
        rerate_a_slice(race.mode)
        notify_viewers(race)
