from rest_framework import serializers

from infra.ids import ID_LENGTH
from moderation.models import LONGEST_REPORT, Case


class _SubjectSerializer(serializers.Serializer[None]):
    player = serializers.CharField(
        required=False, max_length=100, help_text="A handle, for a name or for results."
    )
    game = serializers.SlugField(required=False, max_length=ID_LENGTH, help_text="For one unsealed result.")
    club = serializers.SlugField(required=False, max_length=ID_LENGTH)
    tournament = serializers.SlugField(required=False, max_length=ID_LENGTH)


class PlaceSerializer(_SubjectSerializer):
    """The query of the report page."""

    race = serializers.SlugField(required=False, max_length=ID_LENGTH)


class ReportSerializer(_SubjectSerializer):
    about = serializers.ChoiceField(Case.About.values)
    text = serializers.CharField(default="", allow_blank=True, max_length=LONGEST_REPORT)


class ReadSerializer(serializers.Serializer[None]):
    up_to = serializers.IntegerField(min_value=0, max_value=2**53, help_text="The id of the last one read.")
