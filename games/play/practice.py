"""Starts practice games: on a fresh deal, a played one, or a player's own position."""

from itertools import islice

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Player
from games.deals.claiming import claim_practice_deal, reusable_deal
from games.deals.pool import own_deal
from games.deals.waiting import NoDealReady
from games.engine import Position
from games.models import Deal, Game, GameQuerySet
from games.play.log import GAMES_TOPIC
from games.play.start import PRACTICE_LASTS, create_game
from games.play.state import states_of
from games.policies import PRACTICE
from infra.problems import Problem, bad_field, limit_reached
from infra.rate_limits import RateLimit
from infra.realtime.notify import notify

MOST_UNFINISHED = 100
NEW_GAMES = RateLimit(gettext_noop("new games"), "600/hour")


@transaction.atomic
def practise(player: Player, mode: str, difficulty: str | None = None, *, shown: bool = True) -> Game:
    """Starts a game on a fresh deal. If none of the chosen difficulty is ready, an old one may do."""
    try:
        deal = claim_practice_deal(mode, player.pk, difficulty or "")
    except NoDealReady:
        if difficulty and (old := reusable_deal(mode, player.pk, difficulty)):
            return practise_deal(player, old, shown=shown)
        raise
    return _start(player, deal, known_deal=False, shown=shown)


@transaction.atomic
def practise_position(player: Player, position: Position, *, shown: bool = True) -> Game:
    if position.won:
        raise Problem("impossible_position", _("That position is already won: it has no cards."))
    return _start(player, own_deal(position), known_deal=True, shown=shown)


def practise_deal(player: Player, deal: Deal, *, shown: bool = True) -> Game:
    """Starts a game on a deal that has been played. The caller has checked that the player may see it."""
    return _start(player, deal, known_deal=True, shown=shown)


def practise_again(player: Player, game: Game, seq: int | None = None, *, shown: bool = True) -> Game:
    """Starts a game on another game's deal, from its start or from the table after entry `seq`."""
    if seq is None:
        # A game that is started on a sealed deal is sealed too.
        if not (game.player_id == player.pk and game.finished and game.policy.practice_while_sealed):
            game.check_unsealed()
        return practise_deal(player, game.deal, shown=shown)
    game.check_unsealed()
    if seq > game.seq:
        raise bad_field("seq", _("That game has %(seq)s entries.") % {"seq": game.seq})
    return practise_position(player, next(islice(states_of(game), seq, None)).play.position, shown=shown)


def _start(player: Player, deal: Deal, *, known_deal: bool, shown: bool) -> Game:
    if settings.RATE_LIMITS and Game.objects.unfinished().filter(player=player).count() >= MOST_UNFINISHED:
        message = _("You have %(limit)s unfinished games. Finish or resign some from your history.")
        raise limit_reached("too_many_games", message, MOST_UNFINISHED, status=429)
    NEW_GAMES.spend(player.pk)
    return create_game(player, deal, known_deal=known_deal, shown=shown)


def turn_into_practice(games: GameQuerySet) -> None:
    """Takes games out of their competition. They stay in the player's history, as games on a known deal."""
    ids = list(games.values_list("pk", flat=True))
    Game.objects.filter(pk__in=ids).update(
        kind=PRACTICE, competition="", known_deal=True, deadline=F("starts_at") + PRACTICE_LASTS
    )
    notify(GAMES_TOPIC, *ids)
