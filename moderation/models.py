from django.db import models

LONGEST_WORD = 40
MOST_WORDS = 2000


class BlockedWord(models.Model):
    class Rule(models.TextChoices):
        WORD = "word", "Block it as a word of its own"
        ANYWHERE = "anywhere", "Block it inside other words too"
        ALLOWED = "allowed", "Allow it, though it holds or resembles a blocked word"

    word = models.CharField(max_length=LONGEST_WORD, unique=True, editable=False)
    rule = models.CharField(max_length=8, choices=Rule, default=Rule.WORD)

    def __str__(self) -> str:
        return self.word
