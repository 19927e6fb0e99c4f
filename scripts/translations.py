"""Brings the catalogs in frontend/locale/ into line with the source, and compiles them.

python -m scripts.translations           # after changing words for players, or a translation
python -m scripts.translations --check   # changes nothing; fails on anything missing, stale or mismatched
"""

import argparse
import io
import json
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import django
from babel.messages import Catalog, Message
from babel.messages.extract import extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.apps import apps
from django.conf import settings
from django.utils.translation import templatize, to_locale

ROOT = Path(__file__).resolve().parent.parent
SCRIPTS = ROOT / "frontend/static/frontend/js"

FIRST_VISIT = re.compile(
    r"js/(site|board|game|home|daily|charts|practice|offline|puzzles)/|js/review/(assists|polling)"
)
"""The scripts whose words are in LANGUAGE.js. The rest are in LANGUAGE-more.js, which a first visit skips."""

_KEYWORDS = {
    **dict.fromkeys(("_", "gettext", "gettext_lazy", "gettext_noop")),
    **dict.fromkeys(("pgettext", "pgettext_lazy"), ((1, "c"), 2)),
    "ngettext": (1, 2),
}
_PLACEHOLDER = re.compile(r"%\(\w+\)s|\{\w+\}|%%|<[^>]*>")
_COUNT = {"%(count)s", "{count}"}


class UndatedCatalog(Catalog):
    """A catalog with no dates in its header, so that the same words always give the same bytes."""

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        kept = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")
        return [header for header in super().mime_headers if header[0] in kept]


def sources() -> Iterator[tuple[Path, str, str]]:
    """Yields each source file's path, its language, and its text in a form that Babel can read."""
    packages = [Path(app.path) for app in apps.get_app_configs() if Path(app.path).parent == ROOT]
    for path in sorted(path for package in (*packages, ROOT / "infra") for path in package.rglob("*.*")):
        if path.suffix == ".py":
            yield path, "python", path.read_text()
        elif path.is_relative_to(SCRIPTS) and path.parent.name != "catalogs" and path.name != "language.js":
            yield path, "javascript", path.read_text()
        elif path.suffix in (".html", ".txt") and "templates" in path.parts:
            yield path, "python", re.sub(r"(?m)^\s+", "", templatize(path.read_text()))


def template() -> Catalog:
    found = Catalog()
    for path, kind, text in sources():
        options = {"parse_template_string": True, "jsx": False}
        for _, words, _, context in extract(kind, io.BytesIO(text.encode()), _KEYWORDS, options=options):
            known = found.get(words[0] if isinstance(words, tuple) else words, context)
            if known and known.id != words:
                sys.exit(f"{path}: {words!r} is also used as {known.id!r}. Give one of them a context.")
            found.add(words, locations=[(path.relative_to(ROOT).as_posix(), 0)], context=context)
    return found


def forms(words: object) -> tuple[str, ...]:
    return tuple(words) if isinstance(words, tuple | list) else (str(words or ""),)


def fault_in(message: Message) -> str | None:
    if message.fuzzy or not all(forms(message.string)):
        return "has no translation"
    english = forms(message.id)[-1]
    wanted = Counter(_PLACEHOLDER.findall(english))
    for text in forms(message.string):
        found = Counter(_PLACEHOLDER.findall(text))
        # One form of a plural may spell its number out.
        if (odd := (found - wanted) + (wanted - found)) and not (
            message.pluralizable and odd.keys() <= _COUNT
        ):
            return f"differs from its translation in {', '.join(odd)}"
        if '"' in _PLACEHOLDER.sub("", text) and '"' not in _PLACEHOLDER.sub("", english):
            return "has a translation with a straight quotation mark, which would end an attribute"
        if "%(" in english and "%" in _PLACEHOLDER.sub("", text):
            return "has a translation with a lone %, which must be written %%"
    return None


def for_scripts(catalog: Catalog, language: str) -> dict[Path, bytes]:
    first: dict[str, object] = {}
    more: dict[str, object] = {}
    for each in catalog:
        if (paths := [path for path, _ in each.locations if path.endswith(".js")]) and not fault_in(each):
            texts = first if any(map(FIRST_VISIT.search, paths)) else more
            texts["\x04".join(filter(None, (each.context, forms(each.id)[0])))] = each.string
    listed, added = (json.dumps(texts, ensure_ascii=False, separators=(",", ":")) for texts in (first, more))
    form = f"(n)=>Number({catalog.plural_expr})"
    sources = {
        language: f'globalThis.catalog={{language:"{language}",form:{form},texts:{listed}}}',
        f"{language}-more": f"Object.assign(catalog.texts,{added})",
    }
    return {
        SCRIPTS / "catalogs" / f"{name}.js": f"// Made by scripts/translations.py.\n{source};\n".encode()
        for name, source in sources.items()
    }


def catalog_path(language: str) -> Path:
    return Path(settings.LOCALE_PATHS[0]) / to_locale(language) / "LC_MESSAGES" / "django.po"


def updated(language: str, wanted: Catalog) -> Catalog:
    """Returns a language's catalog with only the wanted messages, and the translations that exist."""
    path = catalog_path(language)
    old = read_po(io.BytesIO(path.read_bytes())) if path.exists() else Catalog()
    catalog = UndatedCatalog(
        to_locale(language), header_comment="# Model-translated. See docs/translating.md.", fuzzy=False
    )
    for message in (each for each in wanted if each.id):
        known = old.get(forms(message.id)[0], message.context)
        blank = ("",) * catalog.num_plurals if message.pluralizable else ""
        kept = known.string if known and known.id == message.id and not known.fuzzy else blank
        added = catalog.add(message.id, kept, message.locations, context=message.context)
        added.flags.clear()
    return catalog


def files_of(language: str, catalog: Catalog) -> dict[Path, bytes]:
    text, compiled = io.BytesIO(), io.BytesIO()
    write_po(text, catalog, width=0, include_lineno=False)
    write_mo(compiled, catalog)
    path = catalog_path(language)
    return {
        path: text.getvalue(),
        path.with_suffix(".mo"): compiled.getvalue(),
        **for_scripts(catalog, language),
    }


def faults(*, write: bool) -> Iterator[str]:
    wanted = template()
    for language, _ in settings.LANGUAGES[1:]:
        catalog = updated(language, wanted)
        for message in catalog:
            if message.id and (fault := fault_in(message)):
                yield f"{language}: {forms(message.id)[0]!r} {fault}."
        for path, content in files_of(language, catalog).items():
            if write:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            elif not path.exists() or path.read_bytes() != content:
                yield f"{path.name} of {language} is stale. Run `python -m scripts.translations`."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spiderette_site.settings")
    django.setup()
    sys.exit("\n".join(faults(write=not options.check)) or None)


if __name__ == "__main__":
    main()
