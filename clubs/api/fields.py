from rest_framework import serializers

from infra.ids import ID_LENGTH


def club_field() -> serializers.SlugField:
    """Returns the request field that restricts a new room or tournament to a club."""
    return serializers.SlugField(
        source="club_id",
        required=False,
        allow_null=True,
        max_length=ID_LENGTH,
        help_text="Keep it for that club's members.",
    )
