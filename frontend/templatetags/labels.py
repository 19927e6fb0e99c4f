"""Filters that give a stored value's word, in the reader's language."""

from django import template
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.stars import stars_of
from tournaments.queries import title_of

register = template.Library()
register.filter("stars", stars_of)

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


@register.filter
def label(value: str) -> str:
    return str(_LABELS[value.lower()])


register.filter("tournament_title", title_of)
