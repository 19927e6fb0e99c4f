"""Tags for what a chat program shows with a pasted link. `site/base.html` has a block for each part."""

from django import template
from django.templatetags.static import static
from django.utils.safestring import SafeString, mark_safe

from infra.addresses import absolute_url

register = template.Library()


@register.simple_block_tag
def capture(content: SafeString) -> SafeString:
    """Keeps rendered text for use in several attributes, since a template may name a block only once."""
    return mark_safe(content.strip().replace('"', "&quot;"))


@register.simple_tag(takes_context=True)
def preview_picture(context: template.Context, name: str) -> str:
    """Returns the whole address of a picture that `scripts/previews.py` drew."""
    return absolute_url(static(f"frontend/img/previews/{name}.jpg"), context.get("request"))
