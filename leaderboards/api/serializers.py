"""The query strings that boards take, on pages and in the API."""

from rest_framework import serializers

from games.api.serializers import ModeField
from infra.api.paging import PageSerializer
from leaderboards.boards import DAY_KINDS, Kind


class BoardPageSerializer(PageSerializer):
    bots = serializers.BooleanField(default=False, help_text="Read the board of bot accounts.")


class DailyPageSerializer(BoardPageSerializer):
    by = serializers.ChoiceField(
        [kind.value for kind in DAY_KINDS],
        default=Kind.SCORE.value,
        help_text="`time` ranks winners only; `clean` ranks clean games only, by score.",
    )


class MembersPageSerializer(PageSerializer):
    mode = ModeField(required=False, help_text="Which ratings to list. By default, the club's first.")
