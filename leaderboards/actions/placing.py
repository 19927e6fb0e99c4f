"""Updates players' board rows from their attempts, after an ending, a void, a login or a ban."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db import transaction

from accounts.models import Player
from daily.models import Attempt
from daily.streaks import streak_of
from games.engine import Status
from games.models import Game
from infra.realtime.notify import notify
from leaderboards.actions.points import Payment, ask_for_points, pay
from leaderboards.boards import TOPIC, BoardName, Kind, is_ranked, keys_of, lock_boards, streak_board
from leaderboards.models import PLACING, Row
from leaderboards.sections import replace_rows

ATTEMPTS_IN_A_SLICE = 30


class _Place(NamedTuple):
    board: BoardName
    player_id: int


def place_player(player_id: int) -> None:
    """Updates a locked player's streak and latest attempts on the boards. The backlog does the rest."""
    PLACING.restart(player_id)
    place_a_slice(str(player_id))
    _place_streaks(list(_lock_accounts([player_id]).values()))


def place_a_slice(player_id: str) -> None:
    """Does a slice of `PLACING`, newest attempts first."""
    players, tasks = _lock_accounts([int(player_id)]), PLACING.tasks(player_id)
    if (task := tasks.first()) is None:
        return
    attempts = Attempt.objects.filter(player__in=players).order_by("-challenge_id")
    if "before" in task.details:
        attempts = attempts.filter(challenge__lt=task.details["before"])
    challenges = dict(attempts.values_list("game", "challenge")[:ATTEMPTS_IN_A_SLICE])
    _place_results(players, list(challenges))
    if len(challenges) == ATTEMPTS_IN_A_SLICE:
        tasks.update(details={"before": min(challenges.values())})
    else:
        tasks.delete()


@transaction.atomic(savepoint=False)
def place_games(games: Sequence[Game]) -> None:
    """Updates the boards for attempts that have just ended, or have been voided or restored."""
    players = _lock_accounts([game.player_id for game in games])
    if placed := [game for game in games if game.player_id in players]:
        _place_results(players, [game.pk for game in placed])
        _place_streaks(list({players[game.player_id] for game in placed if game.status == Status.WON}))


def _lock_accounts(ids: list[int]) -> dict[int, Player]:
    """Locks and reads the players who are not guests, so that a sign-up or a ban just now is not missed."""
    players = Player.objects.filter(pk__in=ids).order_by("pk").select_for_update(no_key=True)
    return {player.pk: player for player in players if not player.is_guest}


def _place_results(players: dict[int, Player], game_ids: list[str]) -> None:
    # Filter by game alone. Given the players too, SQLite scans all the games that they ever played.
    attempts = Attempt.objects.counted().filter(game__in=game_ids).select_related("challenge", "game")
    rows = Row.objects.filter(game__in=game_ids).values_list(
        "board__kind", "board__mode", "board__start", "player", "game", "key"
    )

    def place(kind: str, mode: str, day: date, player_id: int) -> _Place:
        return _Place(BoardName(kind, mode, day, players[player_id].declared_bot), player_id)

    wanted = {
        place(kind, each.challenge.mode, each.challenge.date, each.player_id): (each.game_id, key)
        for each in attempts
        if is_ranked(players[each.player_id])
        for kind, key in keys_of(each.game).items()
    }
    held = {place(kind, mode, day, player_id): (game, key) for kind, mode, day, player_id, game, key in rows}
    changed = {each for each in wanted | held if wanted.get(each) != held.get(each)}
    if not (ids := lock_boards(each.board for each in changed)):
        return
    names = {board_id: name for name, board_id in ids.items()}
    # Read again, as points may have been paid while we waited for the boards.
    stored = Row.objects.filter(player__in=players, board__in=names) if held else []
    old = [row for row in stored if (names[row.board_id], row.player_id) in changed]
    new = [
        Row(board_id=ids[each.board], player_id=each.player_id, game_id=game_id, key=key)
        for each, (game_id, key) in wanted.items()
        if each in changed
    ]
    replace_rows(old, new)
    ask_for_points(ids)
    pay(Payment(names[row.board_id], row.player_id, paid=row.points, due=0) for row in old)
    notify(TOPIC, *{name.channel for name in ids})


def _place_streaks(players: list[Player]) -> None:
    if not players:
        return
    rows = {row.player_id: row for row in Row.objects.filter(board__kind=Kind.STREAKS, player__in=players)}
    longest = {player: streak_of(player).longest if is_ranked(player) else 0 for player in players}
    changed = [each for each in players if longest[each] != (rows[each.pk].days if each.pk in rows else 0)]
    boards = {player: streak_board(player.declared_bot) for player in changed}
    if ids := lock_boards(boards.values()):
        new = [
            Row(board_id=ids[boards[each]], player=each, key=-longest[each], days=longest[each])
            for each in changed
            if longest[each]
        ]
        replace_rows([rows[each.pk] for each in changed if each.pk in rows], new)
