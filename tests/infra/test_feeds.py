import asyncio

import pytest

from infra.database import DatabaseFault
from infra.realtime.feeds import Feed
from tests.threads import run


@pytest.fixture(autouse=True)
def _one_process(settings, django_db_blocker):
    settings.REDIS_URL = ""
    # A feed's thread checks any connection that an earlier test has left on it.
    with django_db_blocker.unblock():
        yield


def test_those_who_read_together_share_a_load():
    loads = []

    def load(keys):
        loads.append(sorted(keys))
        return {key: key * key for key in keys if key}

    async def crowd():
        feed = Feed("squares", load)
        return await asyncio.gather(*(feed.read(key) for key in range(300)))

    assert run(crowd()) == [None, *(key * key for key in range(1, 300))]
    assert loads == [list(range(300))]


def test_a_read_fails_while_the_database_does():
    def load(keys):
        raise DatabaseFault

    async def alone():
        await Feed("nothing", load, poll=0.05).read(1)

    with pytest.raises(DatabaseFault):
        run(alone())
