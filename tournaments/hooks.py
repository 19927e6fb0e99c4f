"""What a change to a player does to their entries in tournaments."""

from collections.abc import Iterator, Sequence

from django.db.models import QuerySet

from accounts.models import Player
from accounts.player_hooks import PlayerHooks
from games.models import Game
from games.play.practice import turn_into_practice
from infra.locks import Rows
from tournaments.actions import entering
from tournaments.actions.rescoring import ask_for_rescoring
from tournaments.actions.viewers import notify_viewers
from tournaments.models import MOST_PLAYERS, Entrant, Notice, Result, Tournament


class Hooks(PlayerHooks):
    def rows_to_lock(self, players: Sequence[Player]) -> Iterator[Rows]:
        yield Tournament.objects.unfinished().filter(entrants__player__in=players)
        # Finished tournaments too for a guest, because merging moves those entries to the account.
        yield Tournament.objects.filter(entrants__player__in=[each for each in players if each.is_guest])

    def merge(self, guest: Player, account: Player) -> None:
        """Moves the guest's entries. If both entered, the account gets the rounds that it did not play."""
        for doubled in guest.entrants.filter(tournament__entrants__player=account):
            _fold_into(account.entrants.get(tournament=doubled.tournament_id), doubled)
        guest.entrants.update(player=account)
        self.after_rename(account)

    def withdraw(self, player: Player) -> None:
        """Withdraws the player. Their results stay, and a game under way runs out of time."""
        for entrant in player.entrants.filter(tournament__ended_at=None).select_related("tournament"):
            entering.withdraw(entrant.tournament, entrant)

    def after_ban_change(self, player: Player) -> None:
        """Takes the player's results off every podium, or puts them back."""
        ask_for_rescoring(*player.entrants.values_list("tournament", flat=True))

    def after_rename(self, player: Player) -> None:
        entries = player.entrants.filter(tournament__ended_at=None)
        notify_viewers(*entries.values_list("tournament", flat=True))


def _fold_into(kept: Entrant, doubled: Entrant) -> None:
    for result in [] if doubled.removed else doubled.results.select_related("game"):
        own = kept.results.filter(round=result.round_id)
        if not own.exists() or (result.game.moves and not own.filter(game__moves__gt=0).exists()):
            _make_practice(own)
            Result.objects.filter(pk=result.pk).update(entrant=kept)
    _make_practice(doubled.results.all())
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


def _make_practice(results: QuerySet[Result]) -> None:
    turn_into_practice(Game.objects.filter(pk__in=results.values("game")))
    results.delete()
