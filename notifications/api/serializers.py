from rest_framework import serializers


class ReadNotificationsSerializer(serializers.Serializer[None]):
    ids = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=2**53),
        max_length=100,
        required=False,
        help_text="Leave it out to mark them all.",
    )
