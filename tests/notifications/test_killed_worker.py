"""Nothing is lost or stored twice, wherever the worker dies."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from itertools import count

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.db import connection

from duels.actions.endings import warn_of_deadlines
from duels.jobs import end_overdue_duels
from infra import clock as site_clock
from leaderboards.news import announce_days
from notifications.models import Delivery, Notification, Subscription, Webhook
from notifications.push import queue_pushes
from tests import factories as make
from tests.clubs.scenes import club_of, people, read
from tests.daily import scenes as daily
from tests.duels import scenes as duels
from tests.notifications.delivering import deliver
from tests.notifications.stand_ins import DRIP, StandIn
from tests.notifications.test_chat import club_with_a_test_waiting, connect
from tests.notifications.test_push import subscribe
from tests.processes import eventually
from tests.tournaments import scenes as cups
from tournaments.jobs import announce_tournaments


class Killed(BaseException):
    """Passes every handler, and leaves the open transaction to be rolled back, as a kill does."""


def kill_at_each_write(job):
    """Kills a job at its first write, then at its second, and so on until it gets through."""
    for allowed in range(100):
        writes = count()

        def die(execute, sql, *rest, allowed=allowed, writes=writes):
            result = execute(sql, *rest)
            if sql.startswith(("INSERT", "UPDATE", "DELETE")) and next(writes) == allowed:
                raise Killed
            return result

        try:
            with connection.execute_wrapper(die):
                job()
        except Killed:
            continue
        return allowed
    raise AssertionError("It never got through.")


def test_each_job_may_die_after_any_write(stand_in, visit, clock):
    ann, bob = people("ann", "bob")
    device, club = subscribe(visit(bob), stand_in), club_of(ann, bob, length="week")
    connect(club, f"{stand_in.url}/chat")
    daily.won(ann)
    duels.win(duels.challenge(bob, ann, days=7), bob)
    clock.wait(days=6, hours=13)
    duels.challenge(ann, bob, days=1)
    clock.wait(hours=13)
    cups.upcoming(organiser=ann, club_id=club.pk, starts_at=make.ahead(minutes=10))
    for job in (end_overdue_duels, warn_of_deadlines, announce_days, announce_tournaments, queue_pushes):
        assert kill_at_each_write(job), job
    kinds = ["club_champion", "duel_challenge", "duel_deadline", "duel_result", "tournament_start"]
    assert sorted(bob.notifications.values_list("kind", flat=True)) == kinds
    for _ in range(2):
        deliver()
        clock.wait(seconds=1)
    assert len(device.texts(stand_in)) == len(set(device.texts(stand_in))) == len(kinds)
    assert [each["kind"] for each in stand_in.posts()] == ["champion", "tournament_start"]


@pytest.fixture
def certificate(tmp_path):
    """A file with a key, and a certificate for 127.0.0.1 that signs itself."""
    key, name, now = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=Test"),
        datetime.now(UTC),
    )
    signed = (
        x509.CertificateBuilder(
            name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1)
        )
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, path = serialization.Encoding.PEM, tmp_path / "server.pem"
    path.write_bytes(
        signed.public_bytes(pem)
        + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return path


def test_a_worker_killed_in_mid_call_leaves_the_push_to_the_next(start_worker, certificate, visit, settings):
    settings.PRIVATE_HOSTS = {"127.0.0.1"}
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    with StandIn(tls) as service:
        club = club_with_a_test_waiting(f"{service.url}/chat")
        deliver()
        assert (read(club, "webhook/")["failure"], service.calls) == ("certificate", [])
        Webhook.objects.all().delete()

        ann, bob = people("ann", "bob")
        device = subscribe(visit(bob), service)
        service.answers[device.path] = [DRIP]
        duels.challenge(ann, bob)
        worker = start_worker(SPIDERETTE_PRIVATE_HOSTS="127.0.0.1", SSL_CERT_FILE=certificate)
        eventually(lambda: service.calls, seconds=90)
        worker.kill_with_children()
        Subscription.objects.update(free_at=site_clock.now())  # The lease runs out.
        worker.start()
        eventually(lambda: Delivery.objects.get().due_at is None, seconds=90)
        first, second = device.pushes(service)
        assert (first, Notification.objects.count()) == (second, 1)
