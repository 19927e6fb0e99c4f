from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.player_hooks import all_hooks
from games.models import Game
from infra.problems import Problem, not_found
from workflows.players import lock_players


@transaction.atomic
def declare_bot(player: Player) -> None:
    """Makes an account a bot for good, and withdraws it from lobbies and tournaments."""
    locked = lock_players(player)[player.pk]
    if locked.is_deleted:
        raise not_found("player")
    if locked.declared_bot:
        return
    if Game.objects.ranked().filter(player=player).exists():
        message = _("This account has played a ranked game as a person. Sign up a new one for the bot.")
        raise Problem("already_ranked", message, status=409)
    if player.memberships.current().exists() or player.club_applications.exists():
        raise Problem("in_a_club", _("Clubs are for people. Leave yours first."), status=409)
    player.kind, player.declared_bot = Player.Kind.BOT, True
    player.save(update_fields=["kind", "declared_bot"])
    for hooks in all_hooks():
        hooks.withdraw(player)
