"""Puts all that a script or a style sheet imports inside it, so that it takes one request.

The usual bundlers need Node. This one reads only the few forms of `import` and `export` that the
site's code uses, and refuses any other. Scripts on one page share each module, which runs once.
"""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from rjsmin import jsmin

_IMPORT = re.compile(r'^import (?:\{(?P<names>[^}]*)\} from )?"(?P<path>[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_OTHER_FORMS = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
_WAITS = re.compile(r"\bawait\b")
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)
_DRAWING = re.compile(r'url\("([^"]+\.svg)"\)')


class _Module(NamedTuple):
    imports: list[Path]
    exports: str
    definition: str


def bundled_script(path: Path) -> str:
    """Scripts lie one folder below `js/`."""
    own = _read(path)
    if not (own.imports or own.exports):
        return str(jsmin(path.read_text("utf-8")))
    return "\n".join(
        [
            'const $modules=globalThis.$modules??={},$root=new URL("..",import.meta.url);',
            *(_read(each).definition for each in _in_running_order(path)),
            f'export const{{{own.exports}}}=$modules["{_name(path)}"];',
        ]
    )


def bundled_styles(path: Path) -> str:
    """With its drawings too."""

    def drawing(found: re.Match[str]) -> str:
        svg = (path.parent / found[1]).read_text("utf-8")
        return f'url("data:image/svg+xml,{quote(svg, safe=" /:=,")}")'

    styles = _DRAWING.sub(drawing, path.read_text("utf-8"))
    return _STYLE_IMPORT.sub(lambda found: bundled_styles(path.parent / found[1]), styles)


@cache
def _in_running_order(path: Path) -> list[Path]:
    needed = (each for imported in _read(path).imports for each in _in_running_order(imported))
    return [*dict.fromkeys(needed), path]


@cache
def _read(path: Path) -> _Module:
    source, imports = path.read_text("utf-8"), []

    def taken(found: re.Match[str]) -> str:
        imports.append((path.parent / found["path"]).resolve())
        names = (found["names"] or "").replace(" as ", ":")
        return f'const {{{names}}} = $modules["{_name(imports[-1])}"];'

    exports = ",".join(_EXPORT.findall(source))
    body = _EXPORT.sub("", _IMPORT.sub(taken, source))
    if other := _OTHER_FORMS.search(body):
        raise ValueError(f"{_name(path)} cannot be bundled, because of `{other[0]}`.")
    body = jsmin(body.replace("import.meta.url", f'new URL("{_name(path)}", $root).href'))
    # Only a page's own script, which exports nothing, may wait at its top level.
    function = "await(async" if _WAITS.search(body) and not exports else "("
    return _Module(
        imports, exports, f'$modules["{_name(path)}"]??={function}()=>{{{body}\nreturn{{{exports}}}}})();'
    )


def _name(path: Path) -> str:
    return f"{path.parent.name}/{path.name}"
