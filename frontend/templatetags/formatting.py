"""Filters that format times and modes, like `js/site/format.js`."""

from django import template

from games.engine import MODES
from infra.clock import format_time

register = template.Library()


@register.filter
def clock(ms: int, precision: str = "") -> str:
    """`83400|clock` is 1:23, and `83400|clock:"tenths"` is 1:23.4. Hours appear when needed."""
    return format_time(ms) + (f".{ms // 100 % 10}" if precision == "tenths" else "")


@register.filter
def mode_label(mode: str) -> str:
    return MODES[mode].label
