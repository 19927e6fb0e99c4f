"""Filters that format times and modes, like `js/site/format.js`."""

from datetime import datetime
from functools import lru_cache

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.formats import get_format

from daily import days
from games.engine import MODES
from infra.clock import format_time, ms_between, now, today

register = template.Library()


@register.filter
def clock(ms: int, precision: str = "") -> str:
    """Formats milliseconds: `83400|clock` is 1:23, and `83400|clock:"tenths"` is 1:23.4."""
    tenths = f"{get_format('DECIMAL_SEPARATOR')}{ms // 100 % 10}" if precision == "tenths" else ""
    return format_time(ms) + tenths


@register.filter
def ms_until(moment: datetime) -> int:
    return max(0, ms_between(now(), moment))


@register.simple_tag
def ms_left_today() -> int:
    return ms_until(days.closes_at(today()))


@register.simple_tag
def site_name() -> str:
    """Returns the site's name. It is a tag because mail and the 500 page have no context processors."""
    return settings.SITE_NAME


@register.simple_tag
def site_zone() -> str:
    """Returns the name of the time zone whose midnight ends the site's day."""
    return settings.TIME_ZONE.replace("_", " ")


@register.filter
def mode_label(mode: str) -> str:
    return MODES[mode].label


@register.filter
@lru_cache(maxsize=4096)
def url_of(argument: str, route: str) -> str:
    """Works like `{% url %}`, as in `name|url_of:"profile"`, but is cached for use in long tables."""
    return reverse(route, args=[argument])
