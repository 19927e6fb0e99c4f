"""The queries and request bodies of the puzzles API."""

from typing import Any

from rest_framework import serializers

from games.api.serializers import ModeField
from infra.ids import ID_LENGTH
from puzzles.choosing import LONGEST_SERIES, RATING_STEPS, PuzzleSet
from puzzles.engine.puzzle import Theme

LONGEST_LINE = 50
MOST_AT_ONCE = 50


class NextPuzzleSerializer(serializers.Serializer[None]):
    mode = ModeField(required=False)
    theme = serializers.ChoiceField([theme.value for theme in Theme], required=False)


class PuzzleListSerializer(NextPuzzleSerializer):
    set = serializers.ChoiceField(
        [each.value for each in PuzzleSet],
        default=PuzzleSet.NEW.value,
        help_text="New puzzles near your rating, missed ones that are due, your own, or a whole series.",
    )
    count = serializers.IntegerField(min_value=1, max_value=MOST_AT_ONCE, default=1)
    skip = serializers.ListField(
        child=serializers.SlugField(max_length=ID_LENGTH),
        max_length=MOST_AT_ONCE,
        required=False,
        help_text="The ids of puzzles that you already hold.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs["kind"] = PuzzleSet(attrs.pop("set"))
        return attrs


class PuzzleAttemptSerializer(serializers.Serializer[None]):
    line = serializers.ListField(
        child=serializers.CharField(max_length=20),
        max_length=LONGEST_LINE,
        help_text='Moves such as "3-5x2". An empty list gives up.',
    )


class SeriesAttemptSerializer(PuzzleAttemptSerializer):
    puzzle = serializers.SlugField(max_length=ID_LENGTH)


class SeriesSerializer(serializers.Serializer[None]):
    set = serializers.ChoiceField([each.value for each in RATING_STEPS])
    attempts = serializers.ListField(
        child=SeriesAttemptSerializer(), max_length=LONGEST_SERIES, help_text="All of them so far, in order."
    )
