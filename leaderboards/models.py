from django.db import models

from accounts.models import Player
from backlog.chores import Chore
from clubs.models import Club
from daily.models import Challenge
from games.models import MODE_CHOICES, Game

PLACING = Chore("placing")
"""Brings a player's rows up to date with their attempts at the challenges whose ids are below `before`."""
POINTS = Chore("points")
"""Pays the points of a day's score board, from the position `start` on."""


class Board(models.Model):
    """One ranking, such as one day's scores in one mode. Lock it before you change its rows."""

    class Kind(models.TextChoices):
        SCORE = "score"
        TIME = "time"
        CLEAN = "clean"
        WEEK = "week"
        MONTH = "month"
        ALL_TIME = "all-time"
        STREAKS = "streaks"

    kind = models.CharField(max_length=8, choices=Kind)
    mode = models.CharField(max_length=16, choices=MODE_CHOICES, blank=True)
    start = models.DateField(help_text="The first day that it covers.")
    bots = models.BooleanField(default=False, db_default=False, help_text="Of declared bots, not of people.")
    locked_at = models.DateTimeField(help_text="Writing this is what takes the lock.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind", "mode", "start", "bots"], name="one_board_a_name")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.mode} {self.start}"


class Row(models.Model):
    """A player's place on a board. Add and delete rows only with `sections.replace_rows`."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="rows", db_index=False)
    # Protected, because a cascade would delete rows without updating the sections' sizes.
    player = models.ForeignKey(Player, models.PROTECT, related_name="board_rows", db_index=False)
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="board_rows")
    key = models.BigIntegerField(help_text="Lower is better, and equal keys share a rank.")
    points = models.PositiveIntegerField(
        default=0, help_text="Paid for this day, or gathered in this period."
    )
    days = models.PositiveIntegerField(default=0, help_text="Played in this period, or won in a row.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "board"], name="one_row_a_player")]
        indexes = [models.Index(fields=["board", "key", "player"], name="row_order")]

    def __str__(self) -> str:
        return f"{self.player_id} on {self.board_id}"


class Section(models.Model):
    """A stretch of a board: the number of rows from `(key, tiebreak)` up to the next section."""

    pk = models.CompositePrimaryKey("board_id", "key", "tiebreak")
    board = models.ForeignKey(Board, models.CASCADE, related_name="sections", db_index=False)
    key = models.BigIntegerField()
    tiebreak = models.BigIntegerField(help_text="A player's id, which orders equal keys.")
    size = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.size} from {self.key}"


class ClubResult(models.Model):
    """A member's result on a club's daily board. Written under the club's lock, together with its season."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="results", db_index=False)
    challenge = models.ForeignKey(Challenge, models.PROTECT, related_name="+", db_index=False)
    player_id = models.BigIntegerField(help_text="No foreign key: a guest may go before the club recounts.")
    key = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club", "player_id", "challenge"], name="one_club_result_a_challenge"
            )
        ]
        indexes = [
            # If the club came first, SQLite would wrongly use this index to look for one player's results.
            models.Index(fields=["challenge", "club", "key", "player_id"], name="club_result_order"),
            # With the key in it, the list of members reads nothing but this index.
            models.Index(fields=["club", "player_id", "challenge", "key"], name="club_result_of_member"),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.club_id} on {self.challenge_id}"


class SeasonTotals(models.Model):
    """A club's table for one season. A season with no row has no results."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons", db_index=False)
    since = models.DateField(help_text="Identifies the season in the club's calendar.")
    totals = models.JSONField(
        default=list, help_text="Best first: player, points, results, wins. One result can change every line."
    )
    leaders = models.JSONField(default=list, help_text="The lines that share first place.")
    daily_points = models.JSONField(
        default=dict, help_text="By player, if only their best days count. See `clubs.scoring.Totals`."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "since"], name="one_table_a_season")]

    def __str__(self) -> str:
        return f"{self.club_id} since {self.since}"
