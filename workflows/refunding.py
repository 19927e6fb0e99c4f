"""Voids a cheat's ranked games one by one, and tells their rivals what they got back. Or undoes that.

Each step is a transaction that moves the `Sweep` on, so play goes on beside it, and a kill loses nothing.
"""

from django.db import transaction
from django.db.models import Q

from games.models import Game
from games.play.endings import lock_game
from leaderboards.actions.placing import place_player
from moderation.actions.messages import tell
from moderation.models import Act, Message, Rival, Sweep
from races.models import RatingChange, Rerating
from workflows.voiding import set_voided

GAMES_IN_A_SLICE, RIVALS_IN_A_SLICE = 5, 100


def start_sweep(act: Act) -> None:
    """From the beginning, and in the direction that `act.undone_at` gives."""
    Sweep.objects.update_or_create(act=act, defaults={"last_game": None})


def sweep_a_slice(act_id: int) -> bool:
    """`False` once it is over, and while it waits for the ratings to be corrected."""
    return all(_step(act_id) for _ in range(GAMES_IN_A_SLICE))


@transaction.atomic
def _step(act_id: int) -> bool:
    act = Act.objects.select_for_update(no_key=True).get(pk=act_id)
    sweep = Sweep.objects.filter(act=act).first()
    if sweep is None:
        return False
    game = _next_game(act, sweep)
    if game is None:
        return _finish(act, sweep)
    game = lock_game(game)
    _note_rivals(sweep, game)
    if act.undone_at is None and not game.voided:
        act.voided.add(set_voided(game, True))
    elif act.undone_at and act.voided.contains(game):
        set_voided(game, False)
    sweep.last_game = [game.created_at.isoformat(), game.pk]
    sweep.save()
    return True


def _next_game(act: Act, sweep: Sweep) -> Game | None:
    games = Game.objects.ranked().filter(player=act.player_id).order_by("created_at", "pk")
    if sweep.last_game:
        at, pk = sweep.last_game
        games = games.filter(Q(created_at__gt=at) | Q(pk__gt=pk), created_at__gte=at)
    return games.first()


def _note_rivals(sweep: Sweep, game: Game) -> None:
    rated = RatingChange.objects.filter(seat__race=game.competition)
    if not rated.filter(seat__game=game).exists():
        return
    noted = sweep.rivals.filter(mode=game.mode).values("player")
    rivals = rated.exclude(seat__game=game).exclude(seat__player__in=noted)
    for player_id in rivals.values_list("seat__player", flat=True):
        latest = RatingChange.objects.filter(seat__player=player_id, seat__race__mode=game.mode).latest("pk")
        Rival.objects.create(sweep=sweep, player_id=player_id, mode=game.mode, change=latest, mu=latest.mu)


def _finish(act: Act, sweep: Sweep) -> bool:
    if Rerating.objects.filter(mode__in=sweep.rivals.values("mode")).exists():
        return False
    rivals = list(sweep.rivals.select_related("change")[:RIVALS_IN_A_SLICE])
    for rival in rivals:
        if points := round(rival.change.mu) - round(rival.mu):
            kind = Message.Kind.REFUND_UNDONE if act.undone_at else Message.Kind.REFUNDED
            tell(rival.player_id, kind, mode=rival.mode, points=points)
        rival.delete()
    if not rivals:
        assert act.player_id
        # For a game that ended during the ban, and so was neither voided nor placed.
        place_player(act.player_id)
        sweep.delete()
    return bool(rivals)
