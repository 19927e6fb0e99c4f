from django.db import models


class Activity(models.Model):
    """How one kind of background work, such as "backup" or "mail", went when it was last tried.

    It is in the database because the process that shows it may share no disk with the one that did the work.
    """

    name = models.CharField(primary_key=True, max_length=24)
    succeeded_at = models.DateTimeField(null=True)
    result = models.TextField(default="", help_text="What the last success gave, such as a file's name.")
    failed_at = models.DateTimeField(null=True)
    error = models.TextField(default="", help_text="Why the last failure happened. It names no player.")
    failures = models.PositiveIntegerField(default=0, help_text="How many since the last success.")

    def __str__(self) -> str:
        return self.name
