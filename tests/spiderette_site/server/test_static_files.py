"""The scripts as they are served."""

import shutil
import subprocess

import pytest

from spiderette_site.server.static_files import with_static_files

CHANGED = """
const { parse } = require("espree"), { readFileSync } = require("node:fs");
const meaning = (path) => JSON.stringify(
  parse(readFileSync(path, "utf8"), { ecmaVersion: "latest", sourceType: "module" }),
  (key, value) => (key === "start" || key === "end" ? 0 : typeof value === "bigint" ? `${value}` : value),
);
const [source, served, ...names] = process.argv.slice(1);
console.log(names.filter((name) => meaning(`${source}/${name}`) !== meaning(`${served}/${name}`)).join());
"""


def test_minifying_shortens_the_scripts_and_changes_the_meaning_of_none(settings, tmp_path):
    if not (shutil.which("node") and (settings.BASE_DIR / "node_modules").exists()):
        pytest.skip("Run `npm install`.")
    source, served = settings.BASE_DIR / "frontend/static", tmp_path / "static"
    settings.STATIC_ROOT = served
    with_static_files(None)
    names = [path.relative_to(source) for path in source.rglob("*.js")]
    assert all((served / name).stat().st_size < (source / name).stat().st_size for name in names)
    changed = subprocess.check_output(["node", "-e", CHANGED, source, served, *names], cwd=settings.BASE_DIR)
    assert changed.strip() == b""
