"""Programs keep working: whatever a release offered is still offered."""

import copy
import json

import pytest

from infra.realtime.sockets import Message
from tests.promises import interface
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
    assert set(Message.__subclasses__()) <= {*interface.FROM_CLIENT.values(), *interface.FROM_SERVER.values()}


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
