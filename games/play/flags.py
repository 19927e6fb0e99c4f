"""Finds wins that an operator should look at. A flag changes nothing: the result stands until voided."""

from games.engine import Status
from games.models import Game
from games.play.state import log_of

QUICKEST_MS_A_MOVE = 400


def reason_to_flag(game: Game) -> str:
    """Returns why a finished game looks like cheating, or an empty string."""
    # Anyone can be perfect on a deal that they have studied, and such games set no record.
    if game.status != Status.WON or game.known_deal or game.voided or game.player.is_bot:
        return ""
    return " ".join(filter(None, (_too_fast(game), _too_good(game))))


def _too_fast(game: Game) -> str:
    # Only the whole game's pace counts, since moves that queued up during a stall arrive all at once.
    # Moves beyond par do not count, since a held Undo key makes many a second.
    if game.elapsed_ms < QUICKEST_MS_A_MOVE * min(game.moves, game.deal.par or game.moves):
        return f"Fast: {game.moves} moves in {game.elapsed_ms / 1000:.1f} s."
    return ""


def _too_good(game: Game) -> str:
    par = game.deal.par
    if par is None or game.moves > par:
        return ""
    if game.moves == par and [entry.action for entry in log_of(game)] == game.deal.line:
        return "Perfect: the server's own line, move for move."
    # People do beat the first line that the solver finds.
    if game.deal.shortened:
        return "Perfect: no more moves than the solver, which sees every card."
    return ""
