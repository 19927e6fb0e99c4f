from django.db import models
from django.urls import reverse

LONGEST_WORD = 40
MOST_WORDS = 2000
LONGEST_PAGE = 20_000


class BlockedWord(models.Model):
    class Rule(models.TextChoices):
        WORD = "word", "Block it as a word of its own"
        ANYWHERE = "anywhere", "Block it inside other words too"
        ALLOWED = "allowed", "Allow it, though it holds or resembles a blocked word"

    word = models.CharField(max_length=LONGEST_WORD, unique=True, editable=False)
    rule = models.CharField(max_length=8, choices=Rule, default=Rule.WORD)

    def __str__(self) -> str:
        return self.word


class LegalPage(models.Model):
    """The operator's words on one of the pages that every site has."""

    class Name(models.TextChoices):
        PRIVACY = "privacy"
        TERMS = "terms"
        CONTACT = "contact"

    name = models.CharField("page", primary_key=True, max_length=7, choices=Name)
    text = models.TextField(
        max_length=LONGEST_PAGE,
        help_text=f"In Markdown, and up to {LONGEST_PAGE:,} characters. HTML stays text.",
    )
    keeps_standard = models.BooleanField(
        "keep the standard text",
        default=True,
        help_text="It follows yours, and each release keeps it up to date.",
    )
    changed_at = models.DateTimeField("changed", auto_now=True)

    def __str__(self) -> str:
        return self.get_name_display()

    def get_absolute_url(self) -> str:
        return reverse(self.name)
