"""The query strings that boards take, on pages and in the API."""

from typing import Any

from django.http import QueryDict
from rest_framework import serializers

from infra.problems import Problem
from leaderboards.boards import DAY_KINDS, Kind


class PageSerializer(serializers.Serializer[None]):
    page = serializers.IntegerField(min_value=1, max_value=10**9, default=1)

    @classmethod
    def read(cls, query: QueryDict) -> Any:
        asked = cls(data=query)
        if not asked.is_valid():
            raise Problem(
                "malformed", " ".join(f"{name}: {errors[0]}" for name, errors in asked.errors.items())
            )
        return asked.validated_data


class DailyPageSerializer(PageSerializer):
    by = serializers.ChoiceField(
        [kind.value for kind in DAY_KINDS],
        default=Kind.SCORE.value,
        help_text="`time` ranks winners only; `clean` ranks clean games only, by score.",
    )
