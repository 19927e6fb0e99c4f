from rest_framework import serializers

from infra.ids import ID_LENGTH
from moderation.models import LONGEST_REPORT, Case


class _SubjectSerializer(serializers.Serializer[None]):
    player = serializers.CharField(required=False, max_length=100, help_text="A player's handle.")
    game = serializers.SlugField(required=False, max_length=ID_LENGTH, help_text="An unsealed game's id.")
    club = serializers.SlugField(required=False, max_length=ID_LENGTH)
    tournament = serializers.SlugField(required=False, max_length=ID_LENGTH)


class PlaceSerializer(_SubjectSerializer):
    """The report page's query string, which says what the reporter was looking at."""

    race = serializers.SlugField(required=False, max_length=ID_LENGTH)


class ReportSerializer(_SubjectSerializer):
    about = serializers.ChoiceField(Case.About.values)
    text = serializers.CharField(default="", allow_blank=True, max_length=LONGEST_REPORT)


class ReadSerializer(serializers.Serializer[None]):
    up_to = serializers.IntegerField(min_value=0, max_value=2**53, help_text="The last read message's id.")
