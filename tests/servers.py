"""Private PostgreSQL, Redis, nginx and Caddy processes on loopback, for tests, benchmarks and CI.

Each is running once made, and is a context manager. After `stop()` or `kill()`, `start()` brings it back
on the same port with the same data. `python -m tests.servers COMMAND...` runs a command with
TEST_DATABASE_URL and TEST_REDIS_URL set to servers of its own.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import psycopg
import redis

from tests.processes import ROOT, eventually, free_port, listening


class NotInstalled(Exception):
    pass


def program(name):
    """Debian keeps some servers off an ordinary user's PATH."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = shutil.which(name, path=os.pathsep.join([*map(str, versions), os.environ["PATH"], "/usr/sbin"]))
    if path is None:
        raise NotInstalled(f"{name} is not installed.")
    return path


def sign_certificate(folder):
    """Gives the files of a new certificate for 127.0.0.1 and of its key."""
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=127.0.0.1"
    files = "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(
        [program("openssl"), *request.split(), *files.split()], cwd=folder, check=True, capture_output=True
    )
    return folder / "fullchain.pem", folder / "privkey.pem"


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


class Service:
    """Subclasses give `command()`, `ready()` and, for what is done only once, `prepare()`."""

    stop_signal = signal.SIGTERM
    kill_signal = signal.SIGKILL
    user = None
    env = None
    process = None

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix=f"spiderette-{type(self).__name__.lower()}-"))
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.close()
            raise

    def prepare(self):
        pass

    def start(self):
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                list(map(str, self.command())),
                cwd=self.folder,
                user=self.user,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        eventually(lambda: self.process.poll() is not None or self.ready(), seconds=90)
        assert self.process.poll() is None, self.output

    @property
    def output(self):
        return (self.folder / "log").read_text(errors="replace")

    def stop(self):
        self._end(self.stop_signal)

    def kill(self):
        """As in a crash: nothing is flushed and no client is told."""
        self._end(self.kill_signal)

    def restart(self):
        self.stop()
        self.start()

    def close(self):
        """Ends it for good and deletes its data."""
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _end(self, number):
        if self.process:
            self.process.send_signal(number)
            self.process.wait(timeout=60)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()


class Postgres(Service):
    """`Postgres(fsync="off")`: keywords are server settings. `url` names an empty database."""

    stop_signal = signal.SIGINT
    # SIGKILL would leave its backends running.
    kill_signal = signal.SIGQUIT

    def __init__(self, **settings):
        self.settings = {"listen_addresses": "127.0.0.1", "unix_socket_directories": "", **settings}
        self.binaries = Path(program("initdb")).resolve().parent
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        super().__init__()
        self.url = self.create_database("spiderette")

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        options = ["--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C"]
        done = subprocess.run(
            [self.binaries / "initdb", *options, "data"], cwd=self.folder, user=self.user, capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()

    def command(self):
        settings = [f"--{name}={value}" for name, value in self.settings.items()]
        return [self.binaries / "postgres", "-D", "data", "-p", self.port, *settings]

    def ready(self):
        try:
            return self.execute("SELECT 1")
        except psycopg.OperationalError:
            return False

    def url_of(self, database):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def execute(self, statement, database="postgres"):
        """Runs one statement as the superuser, and gives its rows."""
        with psycopg.connect(self.url_of(database), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def create_database(self, name):
        self.execute(f"CREATE DATABASE {name}")
        return self.url_of(name)


class PgBouncer(Service):
    """A pooler in transaction mode, whose clients all share one connection to `postgres`."""

    def __init__(self, postgres):
        self.postgres, self.user = postgres, postgres.user
        super().__init__()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/spiderette"

    def prepare(self):
        self.folder.chmod(0o755)
        files = {
            "users": '"postgres" ""',
            "pgbouncer.ini": f"""
                [databases]
                * = host=127.0.0.1 port={self.postgres.port}
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = {self.port}
                unix_socket_dir =
                auth_type = trust
                auth_file = users
                pool_mode = transaction
                default_pool_size = 1""",
        }
        for name, text in files.items():
            (self.folder / name).write_text(textwrap.dedent(text))
            (self.folder / name).chmod(0o644)

    def command(self):
        return [program("pgbouncer"), "pgbouncer.ini"]

    def ready(self):
        return listening(self.port)


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [program("redis-server"), "--bind", "127.0.0.1", "--port", self.port, "--save", ""]

    def ready(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False


class Nginx(Service):
    """The configuration in deploy/nginx before web processes on `upstreams`, which are ports.

    Only addresses and paths are changed. With `tls`, `certificate` is the file that a client must trust.
    """

    # SIGKILL would leave its workers running.
    kill_signal = signal.SIGTERM

    def __init__(self, upstreams, *, tls=False, port=None):
        self.upstreams, self.tls, self.wanted_port = upstreams, tls, port
        super().__init__()

    def prepare(self):
        self.port = self.wanted_port or self.port
        self.plain_port = free_port() if self.tls else self.port
        self.url = f"{'https' if self.tls else 'http'}://127.0.0.1:{self.port}"
        self.certificate = self.folder / "fullchain.pem"
        # Started as root, its workers are `nobody`.
        self.folder.chmod(0o755)
        buffers = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        servers = (f"server 127.0.0.1:{port} fail_timeout=2s;" for port in self.upstreams)
        local = {
            "resolver 127.0.0.11 valid=5s ipv6=off;": "",
            "server web:8000 resolve fail_timeout=2s;": " ".join(servers),
            "include server.conf;": f"include {'https' if self.tls else 'http'}.conf;",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "listen [::]:80": f"listen [::]:{self.plain_port}",
            "listen [::]:443": f"listen [::]:{self.port}",
            "listen [::]": "listen [::1]" if has_ipv6() else "# listen",
            "/tmp/nginx.pid": "nginx.pid",
            "/certs/": f"{self.folder}/",
            "server_tokens off;": "server_tokens off;" + "".join(f"{b}_temp_path {b};" for b in buffers),
        }
        for source in (ROOT / "deploy" / "nginx").glob("*.conf"):
            text = source.read_text()
            for deployed, here in local.items():
                text = text.replace(deployed, here)
            (self.folder / source.name).write_text(text)
        assert "resolve" not in (self.folder / "upstream.conf").read_text()
        if self.tls:
            sign_certificate(self.folder)

    def command(self):
        return [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-g", "daemon off;"]

    def ready(self):
        return listening(self.port)


class Caddy(Service):
    """deploy/home/Caddyfile before the web process on `upstream`, which is a port.

    For `localhost`, Caddy signs a certificate itself. `certificate` is the file that a client must trust.
    """

    def __init__(self, upstream, *, port):
        self.upstream, self.wanted_port = upstream, port
        super().__init__()

    def prepare(self):
        self.port, self.plain_port = self.wanted_port, free_port()
        self.url = f"https://localhost:{self.port}"
        self.env = {"SPIDERETTE_URL": self.url, "HOME": str(self.folder)}
        self.certificate = self.folder / ".local/share/caddy/pki/authorities/local/root.crt"
        options = [
            "admin off",
            "skip_install_trust",
            "default_bind 127.0.0.1",
            f"http_port {self.plain_port}",
        ]
        shipped = (ROOT / "deploy/home/Caddyfile").read_text()
        local = shipped.replace("site:8000", f"127.0.0.1:{self.upstream}")
        (self.folder / "Caddyfile").write_text("\n".join(["{", *options, "}", local]))

    def command(self):
        return [program("caddy"), "run"]

    def ready(self):
        return "certificate obtained successfully" in self.output and listening(self.port)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Postgres(fsync="off", max_connections=200) as postgres, Redis() as cache:
        urls = {"TEST_DATABASE_URL": postgres.url, "TEST_REDIS_URL": cache.url}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | urls).returncode)
