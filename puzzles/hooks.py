"""What a change to a player does to their puzzles."""

from accounts.models import Player
from accounts.player_hooks import PlayerHooks
from infra.locks import Rows
from puzzles.models import PuzzleRecord

_ROWS_IN_A_SLICE = 500


class Hooks(PlayerHooks):
    def merge(self, guest: Player, account: Player) -> None:
        """Moves the guest's results. Where both have one, such as a rating, the account keeps its own."""
        guest.own_puzzles.update(player=account)
        guest.daily_puzzles.filter(date__in=account.daily_puzzles.values("date")).delete()
        guest.daily_puzzles.update(player=account)
        if not (theirs := PuzzleRecord.objects.filter(player=guest).first()):
            return
        record, _created = PuzzleRecord.objects.get_or_create(player=account)
        if record.rated_attempts:
            guest.puzzle_attempts.update(rating=None)
            guest.puzzle_attempts.filter(puzzle_id__in=account.puzzle_attempts.values("puzzle_id")).delete()
        else:
            record.mu, record.sigma, record.rated_attempts = theirs.mu, theirs.sigma, theirs.rated_attempts
            # The rating comes with the attempts that it rests on.
            account.puzzle_attempts.filter(puzzle_id__in=guest.puzzle_attempts.values("puzzle_id")).delete()
        guest.puzzle_attempts.update(player=account)
        record.best_streak = max(record.best_streak, theirs.best_streak)
        record.best_rush = max(record.best_rush, theirs.best_rush)
        record.save()
        theirs.delete()

    def delete(self, player: Player) -> None:
        PuzzleRecord.objects.filter(player=player).delete()

    def delete_a_slice(self, player: Player) -> bool:
        tables: list[Rows] = [
            player.puzzle_attempts.all(),
            player.daily_puzzles.all(),
            player.own_puzzles.all(),
        ]
        for rows in tables:
            ids = list(rows.values_list("pk", flat=True)[:_ROWS_IN_A_SLICE])
            rows.filter(pk__in=ids).delete()
            if len(ids) == _ROWS_IN_A_SLICE:
                return True
        return False
