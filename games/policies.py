"""What differs from one kind of game to another. `settings.GAME_POLICIES` lists a class for each kind."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy

from games.engine import MODES

if TYPE_CHECKING:
    from games.models import Game

PRACTICE = "practice"


class Policy:
    """The policy of practice games. A competition subclasses it."""

    kind = PRACTICE
    label = gettext_lazy("Practice")
    template_folder = "practice"
    """Holds the kind's `game.html`, and its `sealed.html` if it has one."""
    own_page = True
    """Whether a game is played on its own page, and not on its competition's."""
    ranked = False
    """Whether other players' results are measured against it, with a rating or without.

    A ranked game shows its deadline, is checked for fair play, is voided when its player is banned for
    cheating, and outlives their account.
    """
    hints = True
    assists = True
    pauses = True
    ends_quietly = False
    """Whether players who are done wait only so long for those who have gone. See `games.play.quiet`."""
    practice_while_sealed = True
    """Whether a player who has finished may play the deal again before it is unsealed."""

    def competition_url(self, game: "Game") -> str | None:
        return None

    def deadline_if_begun(self, game: "Game", now: datetime) -> datetime:
        """Returns the deadline that a game which has not begun would have if it began now."""
        return game.deadline

    def after_endings(self, games: Sequence["Game"]) -> None:
        """Runs in the transaction that ends these games of one deal and `competition`, with them all locked.

        Where a competition's games run out of time together, it is given only one of them.
        """

    def after_voiding(self, games: Sequence["Game"]) -> None:
        """Runs in the transaction that voids or restores these locked games, all of one player."""


@cache
def policies() -> dict[str, Policy]:
    """Returns the policy of each `Game.kind`."""
    return {policy.kind: policy for policy in (import_string(path)() for path in settings.GAME_POLICIES)}


def kind_choices() -> list[tuple[str, str]]:
    return [(kind, str(policy.label)) for kind, policy in policies().items()]


def ranked_kinds() -> list[str]:
    return [kind for kind, policy in policies().items() if policy.ranked]


def usual_time_limit(mode: str) -> int:
    """Returns the seconds that a race or a duel allows for one game."""
    return 15 * 60 if MODES[mode].game == "spiderette" else 30 * 60
