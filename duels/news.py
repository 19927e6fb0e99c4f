"""What players are told of their duels. Nothing here reads a game's figures, which may be sealed."""

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.naming.display_names import shown_names
from duels.models import Duel, DuelQuerySet, Phase
from games.engine import MODES
from notifications.kinds import Words, kind
from notifications.models import Notification, Topic


def _duels(player: Player) -> DuelQuerySet:
    return Duel.objects.seen_by(player).with_sides()


def _words(text: str, duel: Duel, note: Notification, *, settled: bool = False) -> Words | None:
    """Fills in the rival's name. One who has not accepted has joined nothing, so goes by their handle."""
    if (rival := duel.rival_of(note.player)) is None:
        return None
    has_joined = duel.is_accepted or rival == duel.challenger
    name = shown_names([rival, note.player])[rival.pk] if has_joined else rival.username
    return Words(text % {"name": name, "mode": MODES[duel.mode].label}, duel.get_absolute_url(), settled)


def _needs_no_game(duel: Duel, note: Notification) -> bool:
    side = duel.side_of(note.player)
    return not (duel.is_open and side and side.has_yet_to_start)


@kind("duel_challenge", Topic.DUELS, _duels)
def challenged(duel: Duel, note: Notification) -> Words | None:
    # Once the challenger has played, the item about the turn says the same.
    if _needs_no_game(duel, note) or duel.sides[0].has_played:
        return _words(_("%(name)s challenged you to a duel (%(mode)s)."), duel, note, settled=True)
    return _words(_("%(name)s challenges you to a duel (%(mode)s)."), duel, note)


@kind("duel_turn", Topic.DUELS, _duels)
def turn(duel: Duel, note: Notification) -> Words | None:
    if _needs_no_game(duel, note):
        return _words(_("%(name)s played first in your duel."), duel, note, settled=True)
    return _words(_("%(name)s has played. It is your turn in the duel."), duel, note)


@kind("duel_deadline", Topic.DUELS, _duels)
def deadline(duel: Duel, note: Notification) -> Words | None:
    if _needs_no_game(duel, note):
        return _words(_("You were reminded of your duel with %(name)s."), duel, note, settled=True)
    return _words(_("Time is running out to play your duel with %(name)s."), duel, note)


@kind("duel_result", Topic.DUELS, _duels)
def result(duel: Duel, note: Notification) -> Words | None:
    if duel.phase == Phase.DECLINED:
        text = _("%(name)s declined your duel.")
    elif duel.phase == Phase.LAPSED and duel.opponent is None:
        text = _("Nobody took your duel in time.")
        return Words(text, duel.get_absolute_url()) if duel.challenger_game else None
    elif duel.phase == Phase.LAPSED:
        text = _("Your duel with %(name)s ended with no result.")
    elif duel.winner is None:
        text = _("Your duel with %(name)s is a draw.")
    elif duel.winner == note.player:
        text = _("You won your duel with %(name)s.")
    else:
        text = _("%(name)s won your duel.")
    return _words(text, duel, note)
