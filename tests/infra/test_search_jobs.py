import threading

import pytest

from infra import search_jobs
from infra.search_jobs import Patience, Rotation, SearchJob, run_until_idle, wait_until_due

pytestmark = pytest.mark.django_db(transaction=True)


class Busy:
    """Jobs whose slices each take one second of a made-up clock."""

    def __init__(self):
        self.ran = []

    def job(self, patience, is_due=lambda: True):
        return SearchJob(patience.name, is_due, lambda: not self.ran.append(patience), patience)

    def run(self, jobs, slices):
        rotation = Rotation(jobs, now=lambda: len(self.ran))
        assert all(rotation.run_a_slice() for _ in range(slices))


def test_endless_urgent_work_starves_no_other_job():
    busy = Busy()
    busy.run([busy.job(patience) for patience in Patience], slices=100)
    counts = [busy.ran.count(patience) for patience in Patience]
    assert counts == sorted(counts, reverse=True)
    assert counts[-1] >= 3


def test_a_waiting_player_is_answered_after_the_slice_under_way():
    busy = Busy()
    asked = busy.job(Patience.PLAYER_WAITING, is_due=lambda: len(busy.ran) == 7)
    busy.run([busy.job(Patience.SOON), busy.job(Patience.SOON), asked], slices=10)
    assert busy.ran.index(Patience.PLAYER_WAITING) == 7


def test_a_failing_job_is_logged_and_holds_up_no_other(caplog):
    busy = Busy()
    busy.run([SearchJob("broken", lambda: True, lambda: 1 / 0, 0), busy.job(Patience.SOON)], slices=2)
    assert caplog.text.count("broken failed") == 1


def test_the_search_process_ends_when_idle_and_is_wanted_again_when_a_job_is_due(monkeypatch):
    monkeypatch.setattr(search_jobs, "IDLE_EXIT_SECONDS", 0.2)
    busy = Busy()
    jobs = [busy.job(Patience.SOON, is_due=lambda: len(busy.ran) < 3)]
    assert wait_until_due(jobs, threading.Event())
    run_until_idle(jobs)
    assert len(busy.ran) == 3
