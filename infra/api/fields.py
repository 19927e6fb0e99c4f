from typing import Any

from rest_framework import serializers


class OptionalChoice(serializers.ChoiceField):
    """A choice that may be null in a request. Null is stored as the empty string."""

    def __init__(self, choices: list[str], **options: Any) -> None:
        super().__init__(choices, required=False, allow_null=True, allow_blank=True, **options)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        return super().run_validation(data) or ""
