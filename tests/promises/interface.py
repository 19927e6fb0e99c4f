"""Everything that programs and operators may rely on, as JSON."""

import inspect
import json
import re

import msgspec
from django.core.management import get_commands, load_command_class
from drf_spectacular.generators import SchemaGenerator

import games.engine
from games.schemas import Act, GameState
from infra.realtime.sockets import Ping, Pong, Refused
from leaderboards.clubs.schemas import ClubFrame
from leaderboards.realtime.consumers import Board
from races.schemas import SeenRace
from spiderette_site.routing import sockets
from tests.access.routes import plain, site_routes
from tests.processes import ROOT
from tournaments.schemas import TournamentFrame

FROM_CLIENT = {"act": Act, "ping": Ping}
FROM_SERVER = {
    "state": GameState,
    "refused": Refused,
    "pong": Pong,
    "race": SeenRace,
    "board": Board,
    "tournament": TournamentFrame,
    "club": ClubFrame,
}


def openapi():
    return json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))


def socket_messages():
    shapes = FROM_CLIENT | FROM_SERVER
    references, schemas = msgspec.json.schema_components(
        shapes.values(), ref_template="#/components/schemas/{name}"
    )
    by_type = dict(zip(shapes, references, strict=True))
    return {
        "from_client": {name: by_type[name] for name in FROM_CLIENT},
        "from_server": {name: by_type[name] for name in FROM_SERVER},
        "components": {"schemas": schemas},
    }


def names():
    """One line for each page, socket, command, documented flag, variable and function of the engine."""
    settings = "".join(
        (ROOT / "spiderette_site" / name).read_text() for name in ("settings.py", "environment.py")
    )
    return sorted(
        {f"page {route}" for route, _ in site_routes() if not route.startswith(("admin/", "api/v1/"))}
        | {f"socket {plain(str(socket.pattern))}" for socket in sockets}
        | {f"variable {name}" for name in re.findall(r'\("(SPIDERETTE_[A-Z_]+|[A-Z]+_URL)"', settings)}
        | {*_commands(), *_engine()}
    )


def _commands():
    manual = "".join(page.read_text() for page in (ROOT / "docs").rglob("*.md"))
    for name, app in get_commands().items():
        if (ROOT / app).is_dir():
            yield f"command {name}"
            usage = load_command_class(app, name).create_parser("spiderette", name).format_usage()
            flags = set(re.findall(r"--[a-z-]+", usage)) & set(re.findall(r"--[a-z-]+", manual))
            yield from (f"command {name} {flag}" for flag in flags)


def _engine():
    for name in games.engine.__all__:
        yield f"python games.engine.{name}"
        if inspect.isclass(thing := getattr(games.engine, name)):
            yield from (f"python games.engine.{name}.{member}" for member in vars(thing) if _is_ours(member))


def _is_ours(member):
    return member[0] != "_" and not hasattr(str, member)
