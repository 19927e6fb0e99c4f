"""Scripts and styles as they are served: minified, and with their imports inside."""

import shutil
import subprocess

import httpx
import pytest
from rjsmin import jsmin

from spiderette_site.server.bundles import bundled_script
from tests import factories

CHANGED = """
const { parse } = require("espree"), { readFileSync } = require("node:fs");
const meaning = (path) => JSON.stringify(
  parse(readFileSync(path, "utf8"), { ecmaVersion: "latest", sourceType: "module" }),
  (key, value) => (key === "start" || key === "end" ? 0 : typeof value === "bigint" ? `${value}` : value),
);
const [scripts, made, ...names] = process.argv.slice(1);
names.forEach((name) => meaning(`${made}/${name}.bundle`));
console.log(names.filter((name) => meaning(`${scripts}/${name}`) !== meaning(`${made}/${name}`)).join());
"""


@pytest.fixture
def node(settings):
    if not (shutil.which("node") and (settings.BASE_DIR / "node_modules").exists()):
        pytest.skip("Run `npm install`.")
    return lambda *args: subprocess.check_output(["node", *args], cwd=settings.BASE_DIR, text=True).strip()


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


def test_every_script_can_be_bundled_and_minifying_changes_the_meaning_of_none(settings, tmp_path, node):
    scripts = settings.BASE_DIR / "frontend/static/frontend/js"
    names = [path.relative_to(scripts) for path in scripts.rglob("*.js")]
    assert {len(name.parts) for name in names} == {2}
    write(tmp_path, {name: jsmin((scripts / name).read_text()) for name in names})
    write(tmp_path, {f"{name}.bundle": bundled_script(scripts / name) for name in names})
    assert node("-e", CHANGED, scripts, tmp_path, *names) == ""


def test_two_bundles_share_a_module_that_runs_once_and_knows_its_address(tmp_path, node):
    sources = {
        "site/list.js": 'console.log("ran");\nexport const list = [];\nexport const home = import.meta.url;',
        "one/page.js": 'import { list as shared } from "../site/list.js";\nshared.push(1);',
        "two/page.js": 'import {\n  home,\n  list,\n} from "../site/list.js";\n'
        "const two = await 2;\nconsole.log(...list, two, home);",
    }
    write(tmp_path, sources)
    write(tmp_path, {f"{name}/x.mjs": bundled_script(tmp_path / name / "page.js") for name in ("one", "two")})
    (tmp_path / "site/list.js").unlink()
    both = f'await import("{tmp_path}/one/x.mjs"); await import("{tmp_path}/two/x.mjs")'
    assert node("--input-type=module", "-e", both) == f"ran\n1 2 file://{tmp_path}/site/list.js"


@pytest.mark.parametrize(
    "line", ["export let count = 0;", "export default 1;", 'import * as all from "a.js";']
)
def test_a_form_that_a_bundle_would_change_is_refused(tmp_path, line):
    write(tmp_path, {"site/odd.js": line})
    with pytest.raises(ValueError, match=r"site/odd\.js cannot be bundled"):
        bundled_script(tmp_path / "site/odd.js")


def test_a_first_visit_takes_few_files_and_a_second_none(server, open_page):
    factories.stock()
    page, fetched = open_page(server), []
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.on("Network.loadingFinished", lambda event: fetched.append(event["encodedDataLength"]))
    page.goto("/")
    page.get_by_role("button", name="Play today's challenge").click()
    page.locator("#board [data-card]").first.wait_for()
    page.wait_for_load_state("networkidle")
    assert len([size for size in fetched if size]) <= 20
    game, fetched[:] = page.url, []
    for address in ("/", game):
        page.goto(address, wait_until="networkidle")
    assert len([size for size in fetched if size]) == 2


def test_a_page_from_before_an_upgrade_gets_todays_scripts_but_may_not_keep_them(server, settings):
    def get(folder, name="game/dead-end-worker.js"):
        return httpx.get(f"{server.url}{folder}frontend/js/{name}", trust_env=False)

    today, before = get(settings.STATIC_URL), get("/static/0123456789ab/")
    assert (before.status_code, before.text) == (200, today.text)
    assert (before.headers["Cache-Control"], "immutable" in today.headers["Cache-Control"]) == (
        "no-store",
        True,
    )
    assert get("/static/0123456789ab/", "game/gone.js").status_code == 404
