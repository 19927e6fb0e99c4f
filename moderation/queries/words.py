from collections.abc import Iterator
from functools import lru_cache

from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.models import Club
from infra.problems import Problem
from moderation.models import BlockedWord
from moderation.word_list import WordList
from tournaments.models import Tournament


def refuse_blocked_words(name: str) -> None:
    """Refuses a name with a blocked word. It is one of the `NAME_CHECKS` in the settings."""
    if part := _word_list().find(name):
        raise Problem(
            "bad_name", _("This site does not allow “%(part)s” in a name. Pick another.") % {"part": part}
        )


def blocked_names_in_use() -> Iterator[tuple[str, str, str]]:
    """Yields the kind, owner and text of each name that was chosen before a word in it was blocked."""
    words, people = _word_list(), Player.objects.filter(is_active=True)
    sources = {
        "handle": (people & Player.objects.with_own_handle()).values_list("pk", "username"),
        "display name": people.exclude(display_name="").values_list("username", "display_name"),
        "supplied name": people.exclude(supplied_name="").values_list("username", "supplied_name"),
        "club": Club.objects.existing().values_list("pk", "name"),
        "tournament": Tournament.objects.values_list("pk", "name"),
    }
    for kind, rows in sources.items():
        yield from ((kind, str(owner), name) for owner, name in rows.iterator() if words.find(name))


def _word_list() -> WordList:
    return _compiled(frozenset(BlockedWord.objects.values_list("rule", "word")))


@lru_cache(maxsize=1)
def _compiled(rows: frozenset[tuple[str, str]]) -> WordList:
    words, anywhere, allowed = ([word for of, word in rows if of == rule] for rule in BlockedWord.Rule)
    return WordList(words, anywhere, allowed)
