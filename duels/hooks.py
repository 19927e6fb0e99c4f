"""What a change to a player does to their duels and blocks. Finished duels always stay."""

from collections.abc import Iterator, Sequence

from django.db.models import Q

from accounts.models import Player
from accounts.player_hooks import PlayerHooks
from duels.actions.blocking import keep_apart
from duels.actions.endings import end_duel, end_if_over
from duels.actions.locking import rows_of
from duels.models import Block, Duel, Phase
from games.models import Game
from games.play.practice import turn_into_practice
from infra import clock
from infra.locks import Rows


class Hooks(PlayerHooks):
    def rows_to_lock(self, players: Sequence[Player]) -> Iterator[Rows]:
        yield from rows_of(Duel.objects.open().involving(*players))
        # Finished duels too for a guest, because merging moves them to the account.
        yield from rows_of(Duel.objects.involving(*(each for each in players if each.is_guest)))

    def merge(self, guest: Player, account: Player) -> None:
        """Moves the guest's duels and blocks. A duel between the two is no duel, and has no result."""
        for duel in Duel.objects.between(guest, account):
            _annul(duel)
        Duel.objects.filter(challenger=guest).update(challenger=account)
        Duel.objects.filter(opponent=guest).update(opponent=account)
        guest.blocks.exclude(Q(blocked=account) | Q(blocked__in=account.blocks.values("blocked"))).update(
            player=account
        )
        blockers = Block.objects.filter(blocked=account).values("player")
        Block.objects.filter(blocked=guest).exclude(Q(player=account) | Q(player__in=blockers)).update(
            blocked=account
        )
        self.delete(guest)
        for duel in Duel.objects.unanswered().involving(account).exclude(opponent=None):
            pair = [side.player for side in duel.sides]
            for block in Block.objects.filter(player__in=pair, blocked__in=pair):
                keep_apart(block.player, block.blocked)

    def withdraw(self, player: Player) -> None:
        """Ends the unanswered challenges. Where the player has yet to play, their time is up."""
        _let_challenges_lapse(player)
        for duel in Duel.objects.open().filter(challenger=player, challenger_game=None):
            duel.deadline = min(duel.deadline, clock.now())
            duel.save(update_fields=["deadline"])
            end_if_over(duel)

    def delete(self, player: Player) -> None:
        Block.objects.filter(Q(player=player) | Q(blocked=player)).delete()

    def after_ban_change(self, player: Player) -> None:
        """Ends a banned player's unanswered challenges. An accepted duel waits, as the ban may be lifted."""
        if not player.is_active:
            _let_challenges_lapse(player)


def _let_challenges_lapse(player: Player) -> None:
    for duel in Duel.objects.unanswered().involving(player):
        end_duel(duel, Phase.LAPSED)


def _annul(duel: Duel) -> None:
    """Ends a duel that somebody had with themselves. Each game may have gained from the other."""
    games = Game.objects.filter(pk__in=[duel.challenger_game_id, duel.opponent_game_id])
    duel.outcome = ""
    end_duel(duel, Phase.LAPSED)
    turn_into_practice(games)
    duel.opponent = duel.deal = duel.challenger_game = duel.opponent_game = None
    duel.hidden = False
    duel.save()
