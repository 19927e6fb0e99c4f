"""The ASGI application: static files, pages and API, and sockets."""

import os

import django
from channels.routing import ProtocolTypeRouter
from django.utils.module_loading import import_string

from infra.postgresql.waits import limit_waits
from spiderette_site.server.handler import Handler
from spiderette_site.server.request_guards import with_guards
from spiderette_site.server.static_files import with_static_files

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spiderette_site.settings")
django.setup(set_prefix=False)
limit_waits()

_by_protocol = ProtocolTypeRouter(
    {
        "http": with_static_files(Handler()),
        # By name, because consumers import models, which need Django set up first.
        "websocket": import_string("spiderette_site.routing.router"),
    }
)
application = with_guards(_by_protocol)
