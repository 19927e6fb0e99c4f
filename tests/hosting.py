"""Builds the images, and follows the manual's recipes from a fresh clone. It is a release check:

PYTHON=/path/to/the/newest/python3 scripts/test tests/hosting.py

It needs root, buildah, mmdebstrap, Caddy and the package indexes. It pulls no image: a small Debian with
its own Python stands in for each base image, and is kept in .pytest_cache.
"""

import json
import os
import re
import shutil
import signal
import ssl
import subprocess

import psutil
import pytest
from playwright.sync_api import expect

from tests.accounts.passwords import PASSWORD
from tests.accounts.provider import Provider
from tests.clients import Client
from tests.installation import run
from tests.processes import ROOT, eventually, free_port
from tests.servers import Caddy, Service
from tests.spiderette_site.visits import new_guest, once_a_deal_is_ready

MANUAL = ROOT / "docs" / "hosting.md"
BASE = ROOT / ".pytest_cache" / "image-base.tar"
BASE_PACKAGES = "ca-certificates,passwd,python-is-python3,python3-venv"


def commands_under(heading, page=MANUAL):
    return re.search(rf"^#+ {heading}\n.*?```sh\n(.*?)```", page.read_text(), re.M | re.S)[1]


@pytest.fixture(scope="module")
def buildah(tmp_path_factory):
    """The start of a buildah command, on storage of its own that holds the stand-in base images."""
    storage = tmp_path_factory.mktemp("images")
    command = ["buildah", "--storage-driver=vfs", f"--root={storage}/root", f"--runroot={storage}/run"]
    if not BASE.exists():
        run("mmdebstrap", "--variant=apt", f"--include={BASE_PACKAGES}", "trixie", storage / BASE.name)
        BASE.parent.mkdir(exist_ok=True)
        shutil.move(storage / BASE.name, BASE)
    base = run(*command, "from", "scratch").strip()
    run(*command, "add", base, BASE, "/")
    run(*command, "config", "--env=PATH=/usr/local/bin:/usr/sbin:/usr/bin", base)
    run(*command, "commit", "--rm", base, "base")
    recipes = (ROOT / "Dockerfile").read_text() + (ROOT / "deploy/nginx/Dockerfile").read_text()
    run(
        *command, "tag", "base", *(f"docker.io/library/{name}" for name in re.findall(r"FROM (\S+)", recipes))
    )
    yield command
    shutil.rmtree(storage)


def build(buildah, name, folder, *options):
    """Builds an image, and gives a container of it and its configuration."""
    # pip, in the build, must trust what this machine trusts.
    trust = f"--volume={ssl.get_default_verify_paths().cafile}:/etc/ssl/certs/ca-certificates.crt:ro"
    flags = ["--isolation=chroot", "--pull-never", "--format=docker", f"--tag={name}", trust, *options]
    run(*buildah, "build", *flags, folder)
    config = json.loads(run(*buildah, "inspect", "--type=image", name))["Docker"]["config"]
    return run(*buildah, "from", "--pull-never", name).strip(), config


class Container(Service):
    """The image's own command, but on a free port of loopback, since it shares this machine's network."""

    def __init__(self, inside, config):
        self.inside, self.config = inside, config
        super().__init__()

    def prepare(self):
        self.url = f"http://127.0.0.1:{self.port}"

    def command(self):
        return [*self.inside, *self.config["Cmd"], "--host=127.0.0.1", f"--port={self.port}"]

    def ready(self):
        check = [word.replace("8000", str(self.port)) for word in self.config["Healthcheck"]["Test"][1:]]
        return "Spiderette is at" in self.output and subprocess.run([*self.inside, *check]).returncode == 0

    def _end(self, number):
        """Signals the container's first process, as an engine does."""
        if self.process and self.process.poll() is None:
            family = psutil.Process(self.process.pid).children(recursive=True)
            next(each for each in family if each.cmdline()[0].endswith("python")).send_signal(number)
            self.process.wait(timeout=60)


def test_the_sites_image_keeps_a_game_over_a_restart_and_restores_its_own_backup(buildah, tmp_path):
    container, config = build(buildah, "spiderette", ROOT)
    assert list(config["Volumes"]) == ["/data"]
    # Or buildah would mount an empty volume of its own there, in place of ours.
    run(*buildah, "config", "--volume=/data-", container)
    os.chown(tmp_path, int(config["User"]), -1)
    inside = [*buildah, "run", "--isolation=chroot", f"--volume={tmp_path}:/data", container, "--"]

    def status_of(game, site):
        return Client(site.url, player.token).get(f"games/{game}/").json()["status"]

    with Container(inside, config) as site:
        player = new_guest(site.url)
        game = once_a_deal_is_ready(player, "games/", mode="spiderette-1")["id"]
        line = json.loads(run(*inside, "spiderette", "reveal", game))["line"]
        assert player.table(game).play(line)["status"] == "won"
        # Without its first backup, the site makes another when it next starts.
        eventually(lambda: list(tmp_path.glob("backups/site-*")), seconds=120)[0].unlink()
        site.stop()
        assert (site.process.returncode, "/setup/#" in site.output) == (0, True), site.output
    with Container(inside, config) as site:
        assert status_of(game, site) == "won"
        [backup] = eventually(lambda: list(tmp_path.glob("backups/site-*")), seconds=120)
        after_the_backup = new_guest(site.url)
        site.stop()
    restoring = commands_under("Restore in a container", ROOT / "docs/hosting/keeping-it-running.md")
    run(*inside, "sh", "-c", re.search("sh -c '(.*)'", restoring)[1].replace("NAME.jsonl.gz", backup.name))
    assert "No faults" in run(*inside, "spiderette", "audit")
    with Container(inside, config) as site:
        assert status_of(game, site) == "won"
        assert Client(site.url, after_the_backup.token).get("me/").status_code == 401
        site.stop()


def test_the_proxys_image_holds_the_chosen_configuration(buildah):
    container, _ = build(buildah, "proxy", ROOT / "deploy/nginx", "--build-arg=PROXY_IPV6=false")
    server = run(*buildah, "run", "--isolation=chroot", container, "cat", "/etc/nginx/server.conf")
    assert "listen 443" in server
    assert "listen [::]" not in server


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", "--quiet", ROOT, folder)
    return folder


def test_a_processor_without_wheels_is_told_so(tmp_path):
    run("git", "clone", "--quiet", ROOT, tmp_path)
    env = os.environ | {"_PYTHON_HOST_PLATFORM": "linux-mips"}
    done = subprocess.run(
        [tmp_path / "scripts" / "run"], env=env, capture_output=True, text=True, timeout=600
    )
    assert re.search(r"on linux-mips: no usable version of \S+ has a wheel", done.stderr), done.stderr


class Recipe(Service):
    """The commands under a heading, in a new home directory. Only addresses and the port are changed."""

    stop_signal = kill_signal = signal.SIGINT

    def __init__(self, clone, heading, addresses=()):
        self.clone, self.script = clone, commands_under(heading)
        for example, real in {"0.0.0.0": "127.0.0.1", **dict(addresses)}.items():
            self.script = self.script.replace(example, real)
        super().__init__()

    def prepare(self):
        self.url = f"http://127.0.0.1:{self.port}"
        ours = ("SPIDERETTE_", "DJANGO_", "XDG_", "PYTHONPATH", "DATABASE_URL", "REDIS_URL", "NUMBA_")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env["HOME"] = str(self.folder)
        run(self.clone / "scripts" / "setup", env=self.env)  # It takes longer than a service may.

    def command(self):
        script = self.script.replace("scripts/run", f"exec scripts/run --port {self.port}")
        return ["sh", "-c", f"cd {self.clone}\n{script}"]

    def ready(self):
        return re.search(r"/setup/#\w+\n", self.output)


def become_the_operator(site, page):
    page.goto(re.search(r"http\S+/setup/#\w+", site.output)[0])
    for field, text in {"username": "admin", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.locator(f"[name={field}]").fill(text)
    page.get_by_role("button", name="Become the operator").click()
    expect(page.get_by_role("heading", name="Status")).to_be_visible()


def test_at_home(clone, open_page):
    with Recipe(clone, "At home") as site:
        become_the_operator(site, open_page(site))
        player = new_guest(site.url)
        game = once_a_deal_is_ready(player, "games/", mode="spiderette-1")["id"]
        line = json.loads(run(clone / ".venv/bin/spiderette", "reveal", game, env=site.env))["line"]
        assert player.table(game).play(line)["status"] == "won"
        assert "Traceback" not in site.output


def test_for_a_class(clone, open_page):
    with Recipe(clone, "For a class") as site:
        become_the_operator(site, teacher := open_page(site))
        teacher.get_by_role("link", name="Login links").first.click()
        teacher.get_by_role("link", name="Make a class sheet").click()
        teacher.get_by_label("Names").fill("Ada Lovelace\nSam Lee")
        teacher.get_by_label("Name of the new club").fill("Class 4B")
        for step in ("Check the names", "Approve, and show the slips"):
            teacher.get_by_role("button", name=step).click()
        code = teacher.locator(".slip-code").first.inner_text()
        pupil = open_page(site)
        assert pupil.goto("/").status == 403
        pupil.get_by_label("Code").fill(code)
        pupil.get_by_role("button", name="Come in").click()
        expect(pupil.get_by_text("You are logged in as Ada Lovelace.")).to_be_visible()


def test_for_an_office_league(clone, open_page, launch, monkeypatch, request):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    provider, port = Provider(), free_port()
    request.addfinalizer(provider.close)
    addresses = {"https://cards.example": f"https://localhost:{port}", "https://login.example": provider.url}
    with Recipe(clone, "For an office league", addresses) as site:
        caddy = launch(Caddy, site.port, port=port)
        operator, colleague = (open_page(caddy, ignore_https_errors=True) for _ in range(2))
        become_the_operator(site, operator)
        operator.get_by_role("link", name="Start that club").click()
        operator.get_by_label("Name", exact=True).fill("Office league")
        operator.get_by_role("button", name="Start the club").click()
        operator.wait_for_url("**/invite/")
        colleague.goto("/clubs/")
        colleague.get_by_role("link", name="Log in with").click()
        colleague.get_by_placeholder("sub").fill("ada-1")
        colleague.get_by_role("button", name="Authorize").click()
        colleague.get_by_label("Name", exact=True).fill("Ada")
        colleague.get_by_role("button", name="Create account").click()
        expect(colleague.get_by_role("link", name="Office league")).to_be_visible()
