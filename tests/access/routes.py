"""The site's routes, written as `games/<game_id>/`."""

import re

from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.urls import get_resolver


def plain(pattern):
    return re.sub(r"<\w+:", "<", simplify_regex(pattern))[1:] or "/"


def site_routes():
    views = extract_views_from_urlpatterns(get_resolver().url_patterns)
    return [(plain(pattern), view) for view, pattern, *_ in views]
