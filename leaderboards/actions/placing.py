"""Updates a player's board rows from their attempts, after an ending, a void, a login or a ban."""

from django.db import transaction

from accounts.models import Player
from daily.models import Attempt
from daily.streaks import streak_of
from games.engine import Status
from games.models import Game
from infra.realtime.notify import notify
from leaderboards.actions.points import Payment, pay
from leaderboards.boards import DAY_KINDS, TOPIC, BoardName, Kind, is_ranked, keys_of, lock_boards, streaks
from leaderboards.models import Board, Row
from leaderboards.sections import replace_rows


@transaction.atomic(savepoint=False)
def place_player(player_id: int, only: Game | None = None) -> None:
    """With `only`, the one game that changed."""
    # Read afresh under the lock, so that a sign-up or a ban at the moment of a win sees it or is seen by it.
    player = Player.objects.select_for_update(no_key=True).get(pk=player_id)
    if player.is_guest:
        return
    _place_results(player, only)
    if only is None or only.status == Status.WON:
        _place_streak(player)


def _place_results(player: Player, only: Game | None) -> None:
    # SQLite is told of the game alone, or it walks all that the player has ever played.
    attempts = Attempt.objects.filter(game=only) if only else Attempt.objects.filter(player=player)
    rows = (
        Row.objects.filter(game=only)
        if only
        else Row.objects.filter(player=player, board__kind__in=DAY_KINDS)
    )
    bots = player.declared_bot
    wanted = {
        BoardName(kind, attempt.challenge.mode, attempt.challenge.date, bots): (attempt.game_id, key)
        for attempt in (attempts.counted().select_related("challenge", "game") if is_ranked(player) else ())
        for kind, key in keys_of(attempt.game).items()
    }
    held = {
        BoardName(kind, mode, start, bots): (game_id, key)
        for kind, mode, start, game_id, key in rows.values_list(
            "board__kind", "board__mode", "board__start", "game", "key"
        )
    }
    ids = lock_boards(name for name in wanted | held if wanted.get(name) != held.get(name))
    if not ids:
        return
    names = {board_id: name for name, board_id in ids.items()}
    # Read again, as points may have been paid while we waited for the boards.
    old = list(Row.objects.filter(player=player, board__in=names)) if held else []
    new = [
        Row(board_id=ids[name], player=player, game_id=game_id, key=key)
        for name, (game_id, key) in wanted.items()
        if name in ids
    ]
    replace_rows(old, new)
    Board.objects.filter(pk__in=names, kind=Kind.SCORE).update(unpaid_from=0)
    pay(Payment(names[row.board_id], player.pk, paid=row.points, due=0) for row in old)
    notify(TOPIC, *{name.channel for name in ids})


def _place_streak(player: Player) -> None:
    longest = streak_of(player).longest if is_ranked(player) else 0
    name = streaks(player.declared_bot)
    old = list(Row.objects.filter(name.lookup(), player=player))
    if longest != sum(row.days for row in old):
        board_id = lock_boards([name])[name]
        replace_rows(
            old, [Row(board_id=board_id, player=player, key=-longest, days=longest)] if longest else []
        )
