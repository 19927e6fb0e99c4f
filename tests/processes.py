"""Real `spiderette` processes, and waiting for what they do."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import psutil
from django.db import connection

ROOT = Path(__file__).parent.parent


def eventually(check, seconds=30, every=0.05):
    """The first true value of `check()`."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, f"Still false after {seconds} s: {check}"
        time.sleep(every)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE or not process.is_running()
    except psutil.NoSuchProcess:
        return True


def shared_database_url():
    """The database of the running tests, for another process to open."""
    db = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{db['NAME']}"
    return f"postgres://{db['USER']}:{quote(db['PASSWORD'])}@{db['HOST']}:{db['PORT']}/{db['NAME']}"


def command_line(*args):
    return [sys.executable, str(ROOT / "manage.py"), *map(str, args)]


def environment(**overrides):
    env = os.environ | {name: str(value) for name, value in overrides.items()}
    for name in ("DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE"):
        env.pop(name, None)
    return env


def spiderette(*args, stdin=b"", seconds=300, **env):
    """Run a command to its end. Gives `returncode`, and `stdout` and `stderr` as text."""
    done = subprocess.run(
        command_line(*args), input=stdin, env=environment(**env), capture_output=True, timeout=seconds
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


class Process:
    def __init__(self, *args, **env):
        self.args, self.env = args, env
        self.start()

    def start(self):
        descriptor, name = tempfile.mkstemp(dir=os.environ["SPIDERETTE_DATA_DIR"], suffix=".log")
        self.log = Path(name)
        self.process = subprocess.Popen(
            command_line(*self.args),
            env=environment(**self.env),
            stdin=subprocess.DEVNULL,
            stdout=descriptor,
            stderr=descriptor,
        )
        os.close(descriptor)

    @property
    def output(self):
        return self.log.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def kill_with_children(self):
        children = psutil.Process(self.process.pid).children(recursive=True)
        self.kill()
        for child in children:
            with suppress(psutil.NoSuchProcess):  # It may have noticed, and ended by itself.
                child.kill()

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(timeout=20)
        finally:
            self.kill()


class Server(Process):
    """`spiderette serve`. After `kill()` or `stop()`, `start()` brings it back on the same port."""

    def __init__(self, *flags, **env):
        self.port = free_port()
        super().__init__("serve", "--port", self.port, *flags, **env)

    def start(self):
        super().start()
        eventually(lambda: "Spiderette is at" in self.output or self.process.poll() is not None, seconds=90)
        assert self.process.poll() is None, self.output
        self.url = re.search(r"Spiderette is at (\S+)/", self.output)[1]
