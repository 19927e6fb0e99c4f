from django.apps import AppConfig
from django.core.checks import register
from django.db.backends.signals import connection_created
from django.utils.translation import gettext

from games.engine.words import translate_with
from infra.sqlite import look_after_files
from spiderette_site import checks


class SiteConfig(AppConfig):
    name = "spiderette_site"

    def ready(self) -> None:
        translate_with(gettext)
        connection_created.connect(look_after_files)
        register(checks.sqlite_is_recent)
        register(checks.https_has_a_proxy)
