"""The `{% icon %}` tag, which every template can use without loading it."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html

register = template.Library()


@register.simple_tag
@cache
def icon(name: str) -> str:
    """Draws the symbol of that name from `img/icons.svg`."""
    symbols = static("frontend/img/icons.svg")
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', symbols, name)
