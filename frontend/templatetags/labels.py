"""Filters that give a stored value's word, in the reader's language."""

from django import template
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.models import Tournament
from tournaments.queries import Trophy

register = template.Library()

_LABELS = {
    "spiderette": _("Spiderette"),
    "spider": _("Spider"),
    "easy": _("Easy"),
    "medium": _("Medium"),
    "hard": _("Hard"),
    "resigned": _("Resigned"),
    "expired": _("Out of time"),
    "relaxed": _("Relaxed"),
    "steady": _("Steady"),
    "fast": _("Fast"),
    "novice": _("Novice"),
    "casual": _("Casual"),
    "strong": _("Strong"),
    "master": _("Master"),
    "live": _("All together"),
    "knockout": _("Knockout"),
    "open": _("Play any time"),
    "daily": _("Every day"),
    "weekly": _("Every week"),
    "owner": _("Owner"),
    "admin": _("Admin"),
    "guest": _("Guest"),
    "bot": _("Bot"),
    "ahead": _("Ahead"),
    "behind": _("Behind"),
    "level": pgettext_lazy("neither ahead nor behind", "Level"),
}
_SITES_TOURNAMENTS = {"Evening tournament": _("Evening tournament"), "Weekly open": _("Weekly open")}


@register.filter
def label(value: str) -> str:
    return str(_LABELS[value.lower()])


@register.filter
def tournament_title(tournament: Tournament | Trophy) -> str:
    """Returns a tournament's name, translated if it is one of the site's own two."""
    name = tournament.name or ""
    return name if tournament.organiser_id else str(_SITES_TOURNAMENTS.get(name, name))
