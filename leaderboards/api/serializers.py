"""The query strings that boards take, on pages and in the API."""

from rest_framework import serializers

from leaderboards.boards import DAY_KINDS, Kind


class PageSerializer(serializers.Serializer[None]):
    page = serializers.IntegerField(min_value=1, max_value=10**9, default=1)


class DailyPageSerializer(PageSerializer):
    by = serializers.ChoiceField(
        [kind.value for kind in DAY_KINDS],
        default=Kind.SCORE.value,
        help_text="`time` ranks winners only; `clean` ranks clean games only, by score.",
    )
