# /// script
# dependencies = ["httpx", "websockets>=15"]
# ///
"""A small, greedy bot: it plays one practice game over the socket. The protocol is in docs/api.md.

pip install httpx websockets
python examples/bot.py http://127.0.0.1:8000 --mode spiderette-1
"""

import argparse
import json
import os
import sys
import time
from itertools import permutations
from typing import Any

import httpx
from websockets.sync.client import connect

RANKS = "A23456789TJQK"


def fit(card: str, onto: str) -> int:
    """2 for the next rank in the same suit, 1 in another suit, 0 if the card cannot go there."""
    return 0 if RANKS.index(onto[0]) != RANKS.index(card[0]) + 1 else 1 + (card[1] == onto[1])


def improving_move(columns: list[Any]) -> str | None:
    """Each of these leaves a run better placed or turns up a card, so the bot cannot go in circles."""
    moves = []
    for (start, source), (end, target) in permutations(enumerate(columns, 1), 2):
        up, count = source["up"], 1
        while count < len(up) and fit(up[-count], up[-count - 1]) == 2:
            count += 1
        if up:
            turns_up = count == len(up) and source["hidden"] > 0
            before = fit(up[-count], up[-count - 1]) if count < len(up) else 0
            after = fit(up[-count], target["up"][-1]) if target["up"] else 0
            if after > before or (turns_up and not target["up"]):
                moves.append((after, RANKS.index(up[-count][0]), f"{start}-{end}x{count}"))
    return max(moves)[-1] if moves else None


def towards_dealing(game: Any) -> str:
    """Dealing needs a card in every column."""
    sizes = [column["hidden"] + len(column["up"]) for column in game["columns"]]
    if not game["stock"] or sum(sizes) < len(sizes):
        return "resign"
    return f"{sizes.index(max(sizes)) + 1}-{sizes.index(0) + 1}" if 0 in sizes else "deal"


def play(url: str, headers: dict[str, str]) -> Any:
    with connect(url, additional_headers=headers) as socket:
        dealing = False
        for frame in socket:
            message = json.loads(frame)
            if message["type"] == "refused":
                sys.exit(message["message"])
            if message["type"] != "state":
                continue
            if message["status"] != "playing":
                return message
            move = None if dealing else improving_move(message["columns"])
            action = move or towards_dealing(message)
            dealing = not move and action != "deal"
            time.sleep(1 / 30)  # The server takes 30 frames a second.
            socket.send(json.dumps({"type": "act", "seq": message["seq"] + 1, "action": action}))
    sys.exit("The server closed the socket.")


def post(url: str, headers: dict[str, str], **body: str) -> Any:
    while (response := httpx.post(url, json=body, headers=headers)).status_code == 503:
        time.sleep(int(response.headers.get("Retry-After", 2)))
    if response.is_error:
        sys.exit(response.json()["message"])
    return response.json()


def main() -> None:
    parser = argparse.ArgumentParser(description="Play one game, as a guest or with $SPIDERETTE_TOKEN.")
    parser.add_argument("site", nargs="?", default="http://127.0.0.1:8000")
    parser.add_argument("--mode", default="spiderette-1")
    options = parser.parse_args()
    site = options.site.rstrip("/")
    token = os.environ.get("SPIDERETTE_TOKEN") or post(f"{site}/api/v1/guests/", {})["token"]
    headers = {"Authorization": f"Bearer {token}"}
    game = post(f"{site}/api/v1/games/", headers, mode=options.mode)
    game = play(f"{site.replace('http', 'ws', 1)}/ws/v1/games/{game['id']}/", headers)
    print(
        f"{game['status']} after {game['moves']} moves, {game['progress']}% done: {site}/games/{game['id']}/"
    )


if __name__ == "__main__":
    main()
