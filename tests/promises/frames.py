"""Finds the sockets' frames in the code, to check that `interface.py` records them all."""

import ast
import re
from importlib import import_module
from pathlib import Path
from typing import get_args

import msgspec

from infra.realtime.sockets import Message
from tests.processes import ROOT

BY_HAND = "written as JSON text or a dict"
# Their messages pass between the site's processes, and reach no client.
_INTERNAL = {"infra.realtime.notify", "infra.realtime.redis_bridge"}


def accepted_by(consumers):
    """The class of each frame that their decoders accept, by its `type`."""
    unions = (consumer.decoder.type for consumer in consumers)
    return {shape.__struct_config__.tag: shape for union in unions for shape in get_args(union) or [union]}


def socket_modules():
    """Every module of the site that is in a `realtime` package, imports from one, or uses msgspec."""
    for package in ROOT.glob("*/__init__.py"):
        for file in package.parent.rglob("*.py"):
            name = ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
            if name not in _INTERNAL and re.search(r"\.realtime\b|\bmsgspec\b", f"{name} {file.read_text()}"):
                yield import_module(name)


def written_in(modules):
    """A pair for each frame that the modules define: its `type`, and its class or `BY_HAND`."""
    found = set()
    for module in modules:
        for thing in vars(module).values():
            if _is_frame(thing) and thing.__module__ == module.__name__:
                found.add((thing.__struct_config__.tag, thing))
        for node in ast.walk(ast.parse(Path(module.__file__).read_text())):
            if isinstance(node, ast.Constant | ast.Dict):
                # The types of ASGI's and Channels' own events hold a dot, so they do not match.
                kinds = re.findall(r"""["']type["']: ?["'](\w+)["']""", ast.unparse(node))
                found |= {(kind, BY_HAND) for kind in kinds}
    return found


def _is_frame(thing):
    is_struct = isinstance(thing, type) and issubclass(thing, msgspec.Struct)
    return is_struct and thing is not Message and thing.__struct_config__.tag_field == "type"
