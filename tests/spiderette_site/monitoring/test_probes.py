from unittest import mock

import pytest
from django.db import OperationalError
from django.db.migrations.recorder import MigrationRecorder

from reviews.models import Review
from tests import factories
from tests.processes import eventually
from tests.spiderette_site.visits import scrape

TOKEN = "a-token-for-prometheus"


def test_probes_answer_a_replica_called_by_its_number_over_plain_http(client, settings, db):
    settings.ALLOWED_HOSTS, settings.SECURE_SSL_REDIRECT = ["cards.example"], True
    statuses = [
        client.get(path, headers={"Host": "web:8000"}).status_code for path in ("/healthz", "/readyz", "/")
    ]
    assert statuses == [200, 200, 400]


def test_a_server_is_not_ready_before_its_migrations(client, db):
    MigrationRecorder.Migration.objects.filter(app="games").delete()
    answer = client.get("/readyz")
    assert (answer.status_code, answer.json()["database"]) == (503, "not migrated")


def test_without_its_database_a_server_is_alive_and_measured_but_not_ready(client, settings, db):
    settings.METRICS_TOKEN = TOKEN
    with mock.patch("django.db.backends.base.base.BaseDatabaseWrapper._cursor", side_effect=OperationalError):
        assert client.get("/healthz").status_code == 200
        assert (
            "spiderette_write_queue"
            in client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
        )
        answer = client.get("/readyz")
    assert (answer.status_code, answer.json()["database"]) == (503, "down")


def test_a_server_stays_ready_without_redis_and_says_so(client, settings, db, tmp_path):
    settings.REDIS_URL = f"unix://{tmp_path}/none"
    answer = client.get("/readyz")
    assert (answer.status_code, answer.json()["redis"]) == (200, "down")


@pytest.mark.parametrize(
    ("token", "sent", "status"),
    [("", "", 404), ("", "Bearer ", 404), (TOKEN, "", 401), (TOKEN, "Bearer é", 401)],
)
def test_metrics_are_only_for_those_who_hold_the_token(client, settings, token, sent, status):
    settings.METRICS_TOKEN = token
    answer = client.get("/metrics", headers={"Authorization": sent})
    assert answer.status_code == status
    assert "spiderette_" not in answer.text


def test_metrics_count_sockets_acknowledgements_deals_and_jobs(start_server, connect):
    server, game = start_server(SPIDERETTE_METRICS_TOKEN=TOKEN), factories.game()
    Review.objects.create(game=factories.game(deadline=factories.ago(seconds=1)), seq=0)
    factories.stock("spiderette-2", copies=2)
    table = connect(server, game.player).table(game.pk)
    table.play(game.deal.line[:3])
    assert table.act("1-1")["type"] == "refused"

    found = scrape(server.url, TOKEN)
    assert found["spiderette_sockets", "GameSocket"] == 1
    assert found["spiderette_ack_seconds_count",] == 3
    assert found["spiderette_ack_seconds_sum",] > 0
    assert found["spiderette_write_queue",] == 0
    assert (found["spiderette_pool_deals", "spiderette-2"], found["spiderette_pool_deals", "spider-4"]) == (
        2,
        0,
    )
    assert found["spiderette_worker_queue", "overdue_game"] == found["spiderette_worker_queue", "review"] == 1
    table.close()
    eventually(lambda: scrape(server.url, TOKEN)["spiderette_sockets", "GameSocket"] == 0)
