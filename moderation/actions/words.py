import re

from django.db import transaction

from accounts.confusables import caseless
from infra.problems import Problem
from infra.titles import tidy_title
from moderation.models import LONGEST_WORD, MOST_WORDS, BlockedWord
from moderation.word_list import can_match


@transaction.atomic
def list_words(text: str, rule: str) -> int:
    """Adds words, separated by lines or commas, and returns how many. A known word takes the new rule."""
    typed = (each.strip() for each in re.split(r"[,\r\n]", text))
    words = {_clean_word(each) for each in typed if each}
    BlockedWord.objects.bulk_create(
        (BlockedWord(word=word, rule=rule) for word in sorted(words)),
        update_conflicts=True,
        unique_fields=["word"],
        update_fields=["rule"],
    )
    if (count := BlockedWord.objects.count()) > MOST_WORDS:
        raise Problem("malformed", f"The list holds at most {MOST_WORDS:,} words, and these make {count:,}.")
    return len(words)


def _clean_word(text: str) -> str:
    try:
        word = tidy_title(caseless(text), LONGEST_WORD)
    except Problem as problem:
        raise Problem("malformed", f"{text[:LONGEST_WORD]!r} cannot be listed. {problem.message}") from None
    if not can_match(word):
        raise Problem("malformed", f"{word!r} cannot be listed, since it has no letter.")
    return word
