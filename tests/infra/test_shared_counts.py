import signal
from unittest import mock

import pytest
from limits.storage import RedisStorage

from infra.problems import Problem
from infra.rate_limits import RateLimit
from tests.processes import eventually
from tests.servers import Redis


def test_a_frozen_redis_is_waited_for_once_while_limits_hold_and_is_used_again_when_it_thaws(
    launch, settings, client, db
):
    redis, limit = launch(Redis), RateLimit(f"tries at {__name__}", "5/hour")
    settings.REDIS_URL, settings.RATE_LIMITS = redis.url, True
    eventually(lambda: client.get("/readyz").json()["redis"] == "ok")

    with mock.patch.object(RedisStorage, "incr", autospec=True, side_effect=RedisStorage.incr) as asked:
        redis.process.send_signal(signal.SIGSTOP)
        try:
            for _ in range(5):
                limit.spend("ann")
            with pytest.raises(Problem, match="Too many"):
                limit.spend("ann")
            ready = client.get("/readyz")
        finally:
            redis.process.send_signal(signal.SIGCONT)
        assert (asked.call_count, ready.status_code, ready.json()["redis"]) == (1, 200, "down")

        eventually(lambda: client.get("/readyz").json()["redis"] == "ok")
        limit.spend("bob")
        assert asked.call_count == 2
