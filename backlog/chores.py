"""Asks for work to be done later, and does it a slice at a time.

`settings.CHORES` names a function for each chore, which is given a subject and runs in a transaction. It
takes its locks, reads its tasks, and does a slice of the work: a few hundredths of a second, since on SQLite
every move waits meanwhile. Then it deletes those tasks, notes how far it has come, or postpones them. So a
kill loses nothing, and any number of workers and readers may run it at once.
"""

from collections.abc import Iterable
from datetime import datetime
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Max, Min
from django.db.models.functions import Coalesce
from django.utils.module_loading import import_string

from backlog.models import Task, TaskQuerySet
from infra.database import let_others_write
from infra.quarantine import Quarantine


class Chore(NamedTuple):
    """One kind of work that is left for later. A subject is the id of what it is about, stored as text."""

    name: str

    def tasks(self, *subjects: object) -> TaskQuerySet:
        """Returns the tasks for these subjects, oldest first."""
        return Task.objects.filter(chore=self.name, subject__in=subjects).order_by("pk")

    def subjects(self) -> set[str]:
        """Returns every subject that has a task."""
        return set(Task.objects.filter(chore=self.name).values_list("subject", flat=True))

    def ask(self, *subjects: object, due_at: datetime | None = None, **details: object) -> None:
        """Adds a task for each subject, in the caller's transaction. It waits for nobody's lock."""
        Task.objects.bulk_create(
            Task(chore=self.name, subject=str(each), details=details, due_at=due_at) for each in subjects
        )

    def ask_each(self, subject: str, all_details: Iterable[dict[str, object]]) -> None:
        """Adds several tasks for one subject."""
        Task.objects.bulk_create(Task(chore=self.name, subject=subject, details=each) for each in all_details)

    def restart(self, *subjects: object, due_at: datetime | None = None, **details: object) -> None:
        """Replaces the subjects' tasks with one each. The caller holds the lock that the chore takes."""
        self.tasks(*subjects).delete()
        self.ask(*subjects, due_at=due_at, **details)

    def catch_up(self, *subjects: object) -> None:
        """Does what has been asked for these subjects so far, so that a reader waits for no worker."""
        latest = self.tasks(*subjects).due().order_by().values_list("subject").annotate(Max("pk"))
        for subject, last in latest:
            # Later tasks are left, or a busy subject could keep its reader for ever.
            while self.do_slice(subject) and self.tasks(subject).due().filter(pk__lte=last).exists():
                let_others_write()

    def do_next_slice(self) -> bool:
        """Does a slice for the subject that has waited longest. Returns False if none is due."""
        due = Task.objects.due().filter(chore=self.name).exclude(subject__in=_failures(self.name).held())
        subject = due.order_by("pk").values_list("subject", flat=True).first()
        if subject is not None:
            self.do_slice(subject)
        return subject is not None

    def finish(self) -> None:
        """Does all of this chore's due tasks. That may take minutes, so never call it in a request."""
        while self.do_next_slice():
            let_others_write()

    def do_slice(self, subject: object) -> bool:
        """Does one slice. Returns False if it failed, which is logged and holds the subject back a while."""
        return bool(_failures(self.name).attempt(str(subject), self._run, str(subject)))

    @transaction.atomic
    def _run(self, subject: str) -> bool:
        import_string(settings.CHORES[self.name])(subject)
        return True


class Waiting(NamedTuple):
    subjects: int = 0
    since: datetime | None = None


def waiting() -> dict[str, Waiting]:
    """Returns for every chore how many subjects are due, and since when the oldest has been."""
    due = Task.objects.due().values_list("chore")
    found = due.annotate(Count("subject", distinct=True), since=Min(Coalesce("due_at", "asked_at")))
    return dict.fromkeys(settings.CHORES, Waiting()) | {name: Waiting(*rest) for name, *rest in found}


@cache
def _failures(name: str) -> Quarantine[str]:
    return Quarantine(f"The {name} of")
