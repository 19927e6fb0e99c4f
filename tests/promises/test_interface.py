"""Programs keep working: whatever a release offered is still offered."""

import copy
import json
from importlib.util import module_from_spec, spec_from_file_location

import msgspec
import pytest

from infra.realtime.sockets import Ping, Socket
from spiderette_site.routing import sockets
from tests.promises import frames, interface
from tests.promises.growth import Comparison
from tests.promises.record import RELEASES

each_release = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)


def read(release, name):
    return json.loads((release / name).read_text())


@each_release
def test_the_api_has_only_grown(release):
    assert list(Comparison(read(release, "openapi.json"), interface.openapi()).operations()) == []


@each_release
def test_socket_messages_have_only_grown(release):
    assert list(Comparison(read(release, "sockets.json"), interface.socket_messages()).messages()) == []


@each_release
def test_pages_commands_flags_and_variables_are_all_still_there(release):
    assert set(read(release, "names.json")) - set(interface.names()) == set()


def test_every_kind_of_message_is_recorded():
    consumers = [socket.callback.consumer_class for socket in sockets]
    assert frames.accepted_by(consumers) == interface.FROM_CLIENT
    assert frames.written_in(frames.socket_modules()) == {
        *interface.FROM_CLIENT.items(),
        *(interface.FROM_SERVER | {"race": frames.BY_HAND}).items(),
    }


@pytest.mark.parametrize(
    "source",
    [
        "from infra.realtime.sockets import Message\nclass Chat(Message): ...",
        "from infra.realtime.sockets import Pong\nclass Chat(Pong): ...",
        "from games.schemas import SeenGame\nclass Talk(SeenGame, tag_field='type', tag='chat'): ...",
        """opening = b'{"type":"chat",'""",
        "frame = {'type': 'chat'}",
    ],
)
def test_a_new_frame_is_found_however_it_is_written(tmp_path, source):
    (tmp_path / "chat.py").write_text(source)
    spec = spec_from_file_location("chat", tmp_path / "chat.py")
    spec.loader.exec_module(module := module_from_spec(spec))
    assert {kind for kind, _ in frames.written_in([module])} == {"chat"}


def test_a_new_frame_that_a_consumer_accepts_is_found():
    class Chat(msgspec.Struct, tag_field="type", tag="chat"):
        pass

    class ChatSocket(Socket):
        decoder = msgspec.json.Decoder(Chat | Ping)

    assert frames.accepted_by([ChatSocket]) == {"chat": Chat, "ping": Ping}


@pytest.mark.parametrize(
    ("change", "loss"),
    [
        (lambda api, shapes: api["paths"].pop("/api/v1/guests/"), "POST /api/v1/guests/ is gone"),
        (lambda api, shapes: shapes["SeenColumn"]["properties"].pop("up"), "200.columns[].up is gone"),
        (lambda api, shapes: shapes["SeenGame"]["required"].remove("seq"), "seq is no longer certain"),
        (
            lambda api, shapes: shapes["SeenGame"]["properties"]["seq"].update(type="string"),
            "may now be string",
        ),
        (lambda api, shapes: shapes["NewGameRequest"].update(required=["seq"]), "seq is now required"),
        (
            lambda api, shapes: shapes["NewGameRequest"]["properties"]["seq"].update(maximum=9),
            "tighter bounds",
        ),
        (lambda api, shapes: shapes["SeenGame"]["properties"].update(extra={"type": "string"}), None),
    ],
)
def test_the_comparison_tells_a_loss_from_growth(change, loss):
    old = read(RELEASES / "1.0.0", "openapi.json")
    new = copy.deepcopy(old)
    change(new, new["components"]["schemas"])
    losses = list(Comparison(old, new).operations())
    assert any(loss in each for each in losses) if loss else losses == []
