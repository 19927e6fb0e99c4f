"""Renders what is the same for every visitor once for each language. That is most of any page."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django.template import Context, Node, NodeList, Template
from django.template.base import FilterExpression, TextNode, TokenType
from django.template.defaulttags import IfNode, LoadNode, URLNode
from django.template.loader_tags import IncludeNode
from django.template.loaders import base, cached
from django.templatetags.i18n import BlockTranslateNode, TranslateNode
from django.templatetags.static import StaticNode
from django.utils.translation import get_language


class _Folding(base.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Template:
        template = super().get_template(template_name, skip)
        _fold(template.nodelist)
        return template


class Loader(cached.Loader, _Folding):
    """In this order, a template is folded once, on its way into the cache."""


class _Constant(Node):
    child_nodelists = ()

    def __init__(self, nodes: list[Node]) -> None:
        self.nodes, self.token, self.origin = NodeList(nodes), nodes[0].token, nodes[0].origin
        self.rendered: dict[tuple[str | None, bool], str] = {}

    def render(self, context: Context) -> str:
        if (key := (get_language(), context.autoescape)) not in self.rendered:
            self.rendered[key] = self.nodes.render(context)
        return self.rendered[key]


def _fold(nodes: NodeList) -> None:
    folded: list[Node] = []
    for constant, group in groupby(nodes, _is_constant):
        run = list(group)
        if constant and not all(isinstance(node, TextNode) for node in run):
            folded.append(_Constant(run))
        else:
            folded += run
    nodes[:] = folded
    for node in folded:
        for inner in _inner_lists(node):
            _fold(inner)


def _inner_lists(node: Node) -> Iterator[NodeList]:
    if isinstance(node, IfNode):
        return (nodes for _, nodes in node.conditions_nodelists)
    return filter(None, (getattr(node, name, None) for name in node.child_nodelists))


def _is_constant(node: Any) -> bool:
    """Whether a node neither reads nor sets a variable."""
    match node:
        case TextNode() | LoadNode():
            return True
        case TranslateNode(asvar=None):
            return _are_literal(node.filter_expression, node.message_context)
        case BlockTranslateNode(asvar=None, counter=None):
            plain = all(token.token_type == TokenType.TEXT for token in node.singular)
            return plain and _are_literal(node.message_context)
        case StaticNode(varname=None):
            return _are_literal(node.path)
        case URLNode(asvar=None):
            return _are_literal(node.view_name, *node.args, *node.kwargs.values())
        case IncludeNode(isolated_context=True):
            return _are_literal(node.template, *node.extra_context.values())
    return False


def _are_literal(*values: FilterExpression | None) -> bool:
    return all(not each.filters and not getattr(each.var, "lookups", None) for each in values if each)
