from functools import lru_cache

from django import template
from django.urls import reverse

register = template.Library()


@register.filter
@lru_cache(maxsize=4096)
def url_of(argument: str, route: str) -> str:
    """`name|url_of:"profile"` is a cached `{% url %}`, for long tables whose rows every viewer shares."""
    return reverse(route, args=[argument])
