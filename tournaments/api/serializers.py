"""Request bodies. The responses are in `tournaments.schemas`."""

from datetime import datetime
from typing import Any

from dateutil import tz
from django.utils import timezone
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from clubs.api.fields import club_field
from games.api.serializers import ModeField
from games.difficulty import Difficulty
from infra.api.fields import OptionalChoice, TimeZoneField
from infra.api.views import validated
from infra.titles import clean_title
from tournaments import models
from tournaments.models import Tournament


class _TimeField(serializers.DateTimeField):
    default_error_messages = {
        "make_aware": gettext_lazy(
            "The clocks change then in {timezone}, so that time comes twice or not at all."
        )
    }

    def enforce_timezone(self, value: datetime) -> datetime:
        zone = timezone.get_current_timezone()
        if value.tzinfo is None and (
            not tz.datetime_exists(value, zone) or tz.datetime_ambiguous(value, zone)
        ):
            self.fail("make_aware", timezone=zone)
        return super().enforce_timezone(value)


class ZoneSerializer(serializers.Serializer[None]):
    time_zone = TimeZoneField(
        required=False,
        max_length=64,
        help_text="For times with no offset, and for repeats. The site's by default.",
    )


class TournamentSerializer(ZoneSerializer):
    name = serializers.CharField(max_length=4 * models.LONGEST_NAME, help_text="Up to 60 characters.")
    format = serializers.ChoiceField(Tournament.Format.values)
    modes = serializers.ListField(
        child=ModeField(),
        min_length=1,
        max_length=models.MOST_ROUNDS,
        error_messages={
            "min_length": gettext_lazy("Choose at least one mode."),
            "max_length": gettext_lazy("A tournament has at most {max_length} rounds."),
        },
        help_text="One for each round.",
    )
    round_seconds = serializers.IntegerField(
        required=False, min_value=models.SHORTEST_ROUND, max_value=models.LONGEST_ROUND
    )
    break_seconds = serializers.IntegerField(
        required=False, min_value=models.SHORTEST_BREAK, max_value=models.LONGEST_BREAK
    )
    starts_at = _TimeField(
        required=False, allow_null=True, help_text="With none, it waits for its organiser."
    )
    closes_at = _TimeField(required=False, allow_null=True, help_text="Only an open tournament has one.")
    repeat = OptionalChoice(Tournament.Repeat.values)
    difficulty = OptionalChoice([grade.value for grade in Difficulty])
    clean_play = serializers.BooleanField(required=False)
    guests = serializers.BooleanField(
        required=False, help_text="Whether guests may join. They may by default."
    )
    bots = serializers.BooleanField(required=False, help_text="Whether bot accounts may join.")
    public = serializers.BooleanField(required=False, help_text="List it for everyone.")

    def validate_name(self, name: str) -> str:
        return clean_title(name, models.LONGEST_NAME)


class NewTournamentSerializer(TournamentSerializer):
    club = club_field()


def terms_in(data: object, usual_zone: str, *, editing: bool = False) -> dict[str, Any]:
    with timezone.override(validated(ZoneSerializer, data).get("time_zone", usual_zone)):
        return validated(TournamentSerializer if editing else NewTournamentSerializer, data, partial=editing)


class TournamentCodeSerializer(serializers.Serializer[None]):
    code = serializers.CharField(max_length=20)


class BreakSerializer(serializers.Serializer[None]):
    seconds = serializers.IntegerField(min_value=1, max_value=models.LONGEST_BREAK, default=60)


class EntrantRemovalSerializer(serializers.Serializer[None]):
    player = serializers.CharField(max_length=40)
    removed = serializers.BooleanField(default=True, help_text="False readmits them.")


class VoidingSerializer(serializers.Serializer[None]):
    player = serializers.CharField(max_length=40)
    round = serializers.IntegerField(min_value=1, max_value=models.MOST_ROUNDS)
    voided = serializers.BooleanField(default=True, help_text="False restores the result.")
