import pytest

from tests.processes import spiderette
from tests.servers import NotInstalled, Redis, program

NOTIFY_TOGETHER = """
import threading
from infra.realtime.notify import notify_now

together = threading.Barrier(8)
def notify():
    together.wait()
    notify_now("games", ["key"])
threads = [threading.Thread(target=notify) for _ in range(8)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
print(sum(thread.name == "redis-bridge" for thread in threading.enumerate()))
"""


def test_threads_that_notify_together_share_one_bridge_to_redis(new_site):
    try:
        program("redis-server")
    except NotInstalled as missing:
        pytest.skip(str(missing))
    with Redis() as redis:
        done = spiderette(
            "shell", "--no-imports", "-c", NOTIFY_TOGETHER, **new_site | {"REDIS_URL": redis.url}
        )
    assert (done.returncode, done.stdout, done.stderr) == (0, "1\n", "")
