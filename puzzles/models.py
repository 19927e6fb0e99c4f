"""What players have done with puzzles. The shipped puzzles themselves are in a file, not in a table."""

from django.db import models
from django.db.models import Q

from accounts.models import Player
from games.models import Game
from infra import clock
from infra.ids import ID_LENGTH, new_id
from puzzles.engine.puzzle import Puzzle
from puzzles.rating import FIRST_SKILL, PROVISIONAL_FOR


class PuzzleRecord(models.Model):
    """A player's puzzle rating, and their best streak and rush."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="puzzle_record")
    mu = models.FloatField(default=FIRST_SKILL.mu)
    sigma = models.FloatField(default=FIRST_SKILL.sigma)
    rated_attempts = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveSmallIntegerField(default=0)
    best_rush = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Puzzle rating {self.rating}"

    @property
    def rating(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.rated_attempts < PROVISIONAL_FOR


class PuzzleDifficulty(models.Model):
    """A shipped puzzle's rating on this site. It has no row until its first rated attempt."""

    puzzle_id = models.CharField(primary_key=True, max_length=ID_LENGTH)
    mu = models.FloatField()
    sigma = models.FloatField()

    def __str__(self) -> str:
        return self.puzzle_id


class PuzzleAttempt(models.Model):
    """A player's first attempt at a puzzle. Later attempts change only `due_on`."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzle_attempts", db_index=False)
    puzzle_id = models.CharField(max_length=ID_LENGTH)
    solved = models.BooleanField()
    created_at = models.DateTimeField(default=clock.now)
    rating = models.IntegerField(null=True, help_text="The player's rating afterwards, if this moved it.")
    due_on = models.DateField(null=True, help_text="When a missed puzzle comes back.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle_id"], name="one_first_attempt")]
        indexes = [
            models.Index(fields=["player", "due_on"], condition=Q(due_on__isnull=False), name="puzzle_due"),
            models.Index(fields=["player", "id"], condition=Q(rating__isnull=False), name="puzzle_rated"),
        ]

    def __str__(self) -> str:
        return self.puzzle_id


class DailyPuzzleResult(models.Model):
    """How a player did on a day's puzzle, whether or not they had met it before."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="daily_puzzles", db_index=False)
    date = models.DateField()
    first_try = models.BooleanField(help_text="Whether the day's first attempt solved it.")
    moves = models.PositiveSmallIntegerField(null=True, help_text="Of the first line that solved it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "date"], name="one_daily_puzzle_result")]

    def __str__(self) -> str:
        return str(self.date)


class OwnPuzzle(models.Model):
    """A table on which a player dealt or resigned although a goal was within reach. Only they see it."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="own_puzzles")
    game = models.ForeignKey(Game, models.CASCADE, related_name="own_puzzles", db_index=False)
    seq = models.PositiveIntegerField(help_text="The table is the one after this entry of the game's log.")
    played = models.CharField(max_length=8, help_text="deal or resign")
    text = models.TextField(help_text="The puzzle, written as in the shipped file.")
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_puzzle_a_table")]

    def __str__(self) -> str:
        return self.id

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle.from_text(self.text)._replace(id=self.id)


class GameToSearch(models.Model):
    """A reviewed game that the worker has yet to search for missed chances."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="to_search")

    def __str__(self) -> str:
        return self.game_id
