"""What a change to a player does to their entries. The caller is a workflow, which holds the locks."""

from django.db.models import QuerySet

from accounts.models import Player
from games.models import Game
from games.play.practice import turn_into_practice
from tournaments.actions.entering import withdraw
from tournaments.actions.locks import notify_viewers
from tournaments.actions.rescoring import ask_for_rescoring
from tournaments.models import MOST_PLAYERS, Entrant, Notice, Result


def hand_over_entries(guest: Player, account: Player) -> None:
    """Where both entered, the account's entry stays, and takes the rounds that it did not play."""
    for doubled in guest.entrants.filter(tournament__entrants__player=account):
        _fold_into(account.entrants.get(tournament=doubled.tournament_id), doubled)
    guest.entrants.update(player=account)
    refresh_entries(account)


def _fold_into(kept: Entrant, doubled: Entrant) -> None:
    for result in [] if doubled.removed else doubled.results.select_related("game"):
        own = kept.results.filter(round=result.round_id)
        if not own.exists() or (result.game.moves and not own.filter(game__moves__gt=0).exists()):
            _drop(own)
            Result.objects.filter(pk=result.pk).update(entrant=kept)
    _drop(doubled.results.all())
    Notice.objects.filter(entrant=doubled).update(entrant=kept)
    deciding = _entry_that_lasted(kept, doubled)
    Entrant.objects.filter(pk=kept.pk).update(
        withdrawn=deciding.withdrawn,
        left_after_rounds=deciding.left_after_rounds,
        leaving_order=deciding.leaving_order,
    )
    doubled.delete()
    ask_for_rescoring(kept.tournament_id)


def _entry_that_lasted(*entries: Entrant) -> Entrant:
    """Returns the entry that decides whether the player has left: in a knockout, the better placed."""
    if entries[0].tournament.is_knockout:
        return min(entries, key=lambda entry: (entry.rank or MOST_PLAYERS + 1, entry.withdrawn))
    return min(entries, key=lambda entry: entry.withdrawn)


def _drop(results: QuerySet[Result]) -> None:
    turn_into_practice(Game.objects.filter(pk__in=results.values("game")))
    results.delete()


def withdraw_everywhere(player: Player) -> None:
    """Their results stay, since others' places rest on them. A game under way runs out of time."""
    for entrant in player.entrants.filter(tournament__ended_at=None).select_related("tournament"):
        withdraw(entrant.tournament, entrant)


def refresh_entries(player: Player) -> None:
    """Shows the player's name anew wherever they are entered."""
    notify_viewers(*player.entrants.filter(tournament__ended_at=None).values_list("tournament", flat=True))


def rescore_entries(player: Player) -> None:
    """After a ban or its lifting, which takes their results off every podium or puts them back."""
    ask_for_rescoring(*player.entrants.values_list("tournament", flat=True))
