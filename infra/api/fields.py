from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.utils.translation import gettext as _
from rest_framework import serializers


class OptionalChoice(serializers.ChoiceField):
    """A choice that may be null in a request. Null is stored as the empty string."""

    def __init__(self, choices: list[str], **options: Any) -> None:
        super().__init__(choices, required=False, allow_null=True, allow_blank=True, **options)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        return super().run_validation(data) or ""


_zones = cache(available_timezones)


class TimeZoneField(serializers.CharField):
    def to_internal_value(self, data: str) -> str:
        if (name := super().to_internal_value(data)) not in _zones():
            raise serializers.ValidationError(_("That is no time zone. Give one like Europe/Berlin."))
        return name
