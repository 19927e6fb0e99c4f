"""The description of the sockets."""

from jsonschema import validate

from spiderette_site.routing import sockets
from tests import factories


def test_every_socket_is_described_and_real_frames_fit_their_schemas(server, connect, client):
    game = factories.game()
    program = connect(server, game.player)
    described = program.get("schema/sockets/").json()
    assert len(described["sockets"]) == len(sockets)
    docs = client.get("/api/docs/").text
    assert all(path in docs for path in described["sockets"])

    table = program.table(game.pk)
    schemas = described["sockets"]["/ws/v1/games/{game_id}/"]
    definitions = {"$defs": described["$defs"]}
    validate({"type": "act", "seq": 1, "action": "deal"}, schemas["from_client"]["act"] | definitions)
    for frame in (table.state, table.act("undo"), table.act("deal")):
        validate(frame, schemas["from_server"][frame["type"]] | definitions)
