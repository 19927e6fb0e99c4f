"""The baseline: a stock Channels consumer that sends each frame back, with no channel layer."""

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

settings.configure()


class Echo(AsyncWebsocketConsumer):
    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.send(text_data=text_data)


application = Echo.as_asgi()
