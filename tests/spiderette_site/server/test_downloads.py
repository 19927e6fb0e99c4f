"""A download goes at its reader's pace, and costs the other players nothing meanwhile."""

import socket

from accounts.tokens import issue_token
from games.models import Deal
from games.play.endings import resign
from infra.lanes import REQUEST_THREADS
from tests import factories


def test_readers_who_stall_do_not_hold_up_other_requests(server, connect):
    game = resign(factories.game())
    # One line, larger than the server's and the system's buffers together.
    Deal.objects.update(position=game.deal.position | {"padding": "x" * 8_000_000})
    token = issue_token(game.player, "Test")
    request = (
        f"GET /api/v1/me/export/jsonl/ HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n\r\n"
    )
    readers = [
        socket.create_connection(("127.0.0.1", server.port), timeout=30) for _ in range(REQUEST_THREADS)
    ]
    try:
        for reader in readers:
            reader.sendall(request.encode())
            assert reader.recv(12) == b"HTTP/1.1 200"
        assert connect(server, factories.account()).get("me/games/").status_code == 200
        tail = b""
        while not tail.endswith(b"\n\r\n0\r\n\r\n"):
            chunk = readers[0].recv(1 << 20)
            assert chunk
            tail = tail[-16:] + chunk
    finally:
        for reader in readers:
            reader.close()
