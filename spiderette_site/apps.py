from django.apps import AppConfig
from django.core.checks import register
from django.utils.translation import gettext

from games.engine.words import translate_with
from spiderette_site import checks


class SiteConfig(AppConfig):
    name = "spiderette_site"

    def ready(self) -> None:
        translate_with(gettext)
        register(checks.sqlite_is_recent)
        register(checks.https_has_a_proxy)
