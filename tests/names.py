"""Names that try to be something other than text."""

MARKUP = "<img src=x onerror=alert(1)>"
HOSTILE = [
    MARKUP,
    '"><script>alert(1)</script>',
    "</title></textarea><b id=x>",
    "' onfocus='alert(1)' autofocus '",
    "{{ 7|add:7 }} {% now 'Y' %} ${7} %s {0}",
    "Rob'); DROP TABLE accounts_player;--",
    '=HYPERLINK("x","y")',
]
