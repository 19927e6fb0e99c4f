from rest_framework import serializers

from infra.api.fields import TimeZoneField
from notifications.delivery.guard import LONGEST_URL
from notifications.models import Topic, Webhook


class ReadNotificationsSerializer(serializers.Serializer[None]):
    ids = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=2**53),
        max_length=100,
        required=False,
        help_text="Leave it out to mark them all.",
    )


class PushKeysSerializer(serializers.Serializer[None]):
    p256dh = serializers.CharField(max_length=100)
    auth = serializers.CharField(max_length=30)


class SubscriptionSerializer(serializers.Serializer[None]):
    endpoint = serializers.CharField(max_length=LONGEST_URL)
    keys = PushKeysSerializer()
    time_zone = TimeZoneField()


class PushChoicesSerializer(serializers.Serializer[None]):
    topics = serializers.ListField(child=serializers.ChoiceField(Topic.values), max_length=len(Topic))
    reminder_hour = serializers.IntegerField(min_value=0, max_value=23, allow_null=True)
    time_zone = TimeZoneField()


class WebhookSerializer(serializers.Serializer[None]):
    url = serializers.CharField(max_length=LONGEST_URL)
    format = serializers.ChoiceField(
        Webhook.Format.values, required=False, allow_blank=True, help_text="By default, the host decides."
    )

    def validate_url(self, url: str) -> str:
        """Drops the brackets or quotes that an address may have been copied with."""
        return url.strip("<>\"' ")
