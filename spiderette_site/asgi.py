"""The ASGI application: static files, pages and API, and sockets."""

import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application
from django.utils.module_loading import import_string

from infra.postgresql.base import limit_waits
from spiderette_site.server.request_guards import AtTheRoot, BehindProxy, RequestGate
from spiderette_site.server.static_files import with_static_files

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spiderette_site.settings")
pages = get_asgi_application()
limit_waits()

_by_protocol = ProtocolTypeRouter(
    {
        "http": with_static_files(RequestGate(pages)),
        # By name, because consumers import models, which need Django set up first.
        "websocket": import_string("spiderette_site.routing.router"),
    }
)
application = AtTheRoot(BehindProxy(_by_protocol))
