"""The links of the site's header."""

from functools import cache

from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()

_address_of = cache(reverse)


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, route: str, label: str) -> str:
    href, here = _address_of(route), getattr(context.get("request"), "path", "")
    if not here.startswith(href):
        return format_html('<a href="{}">{}</a>', href, label)
    current = "page" if here == href else "true"
    return format_html('<a href="{}" aria-current="{}">{}</a>', href, current, label)
