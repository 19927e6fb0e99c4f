"""Tags for pages that hold the card table."""

from functools import cache
from pathlib import Path

from django import template

register = template.Library()

_STATIC = Path(__file__).parent.parent / "static"
_SHARED_MODULES = (
    "api",
    "dom",
    "format",
    "language",
    "notices",
    "preferences",
    "probe",
    "socket",
    "timer",
    "urls",
)


@register.simple_tag
@cache
def table_modules() -> list[str]:
    """Named up front, so that the browser fetches them in one round trip and not one per level of imports."""
    own = [path for folder in ("board", "game") for path in (_STATIC / "frontend/js" / folder).glob("*.js")]
    return [
        *(f"frontend/js/site/{name}.js" for name in _SHARED_MODULES),
        *sorted(path.relative_to(_STATIC).as_posix() for path in own if "worker" not in path.name),
    ]
