"""Installs the project as its users do. This needs the package index, so it runs only when named:

scripts/test tests/installation.py

`.ci/run` leaves out the two tests that compile the solver afresh. They are release checks.
"""

import json
import signal
import subprocess
import sys
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement

from tests.processes import ROOT
from tests.servers import Postgres, Redis, Service
from tests.spiderette_site.visits import after_countdown, fetch, new_guest, scrape, start_race


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Site(Service):
    """Runs in a folder outside the checkout."""

    stop_signal = signal.SIGINT

    def __init__(self, serve, **env):
        self.serve, self.env = serve, env
        super().__init__()

    def prepare(self):
        self.url = f"http://127.0.0.1:{self.port}"
        self.env |= {"SPIDERETTE_DATA_DIR": "data"}

    def command(self):
        return [*self.serve, "--port", self.port]

    def ready(self):
        return f"Spiderette is at {self.url}/" in self.output


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def clean(tmp_path_factory, wheel):
    """The programs of a new environment that has the wheel and none of the test tools."""
    programs = tmp_path_factory.mktemp("venv") / "bin"
    run(sys.executable, "-m", "venv", programs.parent)
    run(programs / "pip", "install", "--no-compile", "--constraint", ROOT / "pins.txt", wheel)
    return programs


def installed_site(programs, *flags, **env):
    """With no Node on the PATH, nor anything else."""
    env |= {"PATH": str(programs), "SPIDERETTE_CACHE_DIR": str(programs.parent / "cache")}
    serve = [programs / "spiderette", "serve", *flags]
    return Site(serve, **env, SPIDERETTE_POOL_SIZE="1", SPIDERETTE_METRICS_TOKEN="token")


def play_a_race(site):
    spiderette = site.serve[0]
    host, rival = new_guest(site.url), new_guest(site.url)
    race, games = start_race(host, rival)
    line = json.loads(run(spiderette, "reveal", games[0], cwd=site.folder, env=site.env))["line"]
    assert after_countdown(host.table(games[0])).play(line)["status"] == "won"
    rival.table(games[1]).act("resign")
    result = rival.get(f"races/{race}/").json()
    assert result["phase"] == "finished"
    assert [standing["status"] for standing in result["standings"]] == ["won", "resigned"]

    page = fetch(f"{site.url}/races/{race}/").raise_for_status().text
    static = [address for address in page.split('"') if address.startswith("/static/")]
    assert static
    assert {fetch(site.url + address).status_code for address in static} == {200}
    german = fetch(f"{site.url}/", headers={"Accept-Language": "de"}).text
    assert "Rennen" in german
    [catalog] = [address for address in german.split('"') if "/catalogs/" in address]
    assert "Aufgegeben" in fetch(site.url + catalog).text
    assert scrape(site.url, "token")["spiderette_ack_seconds_count",] == len(line) + 1
    assert "/api/v1/games/" in fetch(f"{site.url}/api/v1/schema/").json()["paths"]
    assert "No faults" in run(spiderette, "audit", cwd=site.folder, env=site.env)
    assert "Traceback" not in site.output


def test_the_wheel_holds_every_file_of_the_packages_and_no_other(wheel):
    config = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = config["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    sources = run(
        "git", "ls-files", "--cached", "--others", "--exclude-standard", *packages, cwd=ROOT
    ).splitlines()
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == set(sources)
    in_image = (ROOT / ".dockerignore").read_text().split()
    assert [package for package in packages if f"!{package}" not in in_image] == []


@pytest.mark.for_release
def test_an_installed_wheel_runs_a_race(clean):
    with installed_site(clean) as site:
        play_a_race(site)


def test_the_lowest_versions_allowed_run_a_race(wheel, tmp_path, launch):
    needs = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    lowest = [
        f"{need.name}=={next(bound.version for bound in need.specifier if bound.operator in ('>=', '=='))}"
        for need in needs
    ]
    programs = tmp_path / "venv" / "bin"
    run(sys.executable, "-m", "venv", "--without-pip", programs.parent)
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        programs / "python",
        "install",
        "--no-compile",
        wheel,
        *lowest,
    )
    servers = {"DATABASE_URL": launch(Postgres, fsync="off").url, "REDIS_URL": launch(Redis).url}
    # Compiling the solver would take longer than all the rest, so it is only imported, and a deal is given.
    with installed_site(programs, "--no-worker", **servers) as site:
        stock = "import games.deals.refill, tests.factories; tests.factories.stock()"
        run(site.serve[0], "shell", "-c", stock, cwd=site.folder, env=site.env | {"PYTHONPATH": str(ROOT)})
        play_a_race(site)


@pytest.mark.for_release
def test_an_install_from_a_git_url_runs_a_race(clean):
    run(clean / "pip", "uninstall", "--yes", "spiderette")
    run(clean / "pip", "install", "--no-compile", f"git+{ROOT.as_uri()}")
    with installed_site(clean) as site:
        play_a_race(site)


def test_scripts_run_serves_from_any_folder_and_stops_on_ctrl_c():
    run(ROOT / "scripts" / "setup")
    with Site([ROOT / "scripts" / "run"], PATH="/usr/bin:/bin", SPIDERETTE_POOL_SIZE="0") as site:
        assert fetch(f"{site.url}/").status_code == 200
        assert (site.folder / "data" / "secret-key").exists()
        site.stop()
        assert (site.process.returncode, site.output.splitlines()[-1]) == (0, "Stopped.")
