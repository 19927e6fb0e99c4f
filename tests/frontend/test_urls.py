"""Links follow the routes."""

import re
from pathlib import Path

from django.urls import resolve

import frontend
from frontend import urls

ROOT = Path(frontend.__file__).parent
LITERAL_LINK = re.compile(r"""\b(?:href|action|src|next)=["']?/[^"\s]*""")


def test_no_template_has_a_literal_link():
    templates = list((ROOT / "templates").rglob("*.html"))
    assert templates
    assert [(path.name, link) for path in templates for link in LITERAL_LINK.findall(path.read_text())] == []


def test_every_page_route_has_a_name():
    routes = [route for entry in urls.urlpatterns for route in getattr(entry, "url_patterns", [entry])]
    assert [route for route in routes if not route.name] == []


def test_each_address_that_scripts_build_leads_to_the_route_of_its_name():
    source = (ROOT / "static/frontend/js/site/urls.js").read_text()
    addresses = re.findall(r"([\w-]+)\"?: \(\w*\) => `(.*)`", source)
    assert len(addresses) == source.count("=> `") > 0
    for name, address in addresses:
        assert resolve(re.sub(r"\$\{.*?\}", "x", address)).url_name == name
