# /// script
# dependencies = ["httpx", "websockets>=15"]
# ///
"""A small, greedy bot: it plays practice, the daily or a tournament. The protocol is in docs/api.md.

pip install httpx websockets
python examples/bot.py http://127.0.0.1:8000 --mode spiderette-1
python examples/bot.py http://127.0.0.1:8000 --daily
python examples/bot.py http://127.0.0.1:8000 --tournament CODE

It signs up as a declared bot and prints its token. With that in $SPIDERETTE_TOKEN, it stays the same bot.
"""

import argparse
import json
import os
import secrets
import sys
import time
from itertools import permutations
from typing import Any

import httpx
from websockets.sync.client import ClientConnection, connect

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


def open_socket(site: str, path: str, headers: dict[str, str]) -> ClientConnection:
    return connect(
        f"{site.replace('http', 'ws', 1)}/ws/v1/{path}/", additional_headers=headers, max_queue=None
    )


def play(site: str, game_id: str, headers: dict[str, str]) -> None:
    with open_socket(site, f"games/{game_id}", headers) as socket:
        dealing = False
        for frame in socket:
            message = json.loads(frame)
            if message["type"] == "refused":
                if message["code"] == "game_over":
                    continue  # Time ran out as the action was on its way. The last state follows.
                sys.exit(message["message"])
            if message["type"] != "state" or message["status"] == "waiting":
                continue
            if message["status"] != "playing":
                figures = f"{message['moves']} moves, {message['progress']}% done"
                return print(f"{message['status']} after {figures}: {site}/games/{game_id}/")
            move = None if dealing else improving_move(message["columns"])
            action = move or towards_dealing(message)
            dealing = not move and action != "deal"
            time.sleep(1 / 30)  # The server takes 30 frames a second.
            socket.send(json.dumps({"type": "act", "seq": message["seq"] + 1, "action": action}))
    sys.exit("The server closed the socket.")


def post(url: str, headers: dict[str, str], **body: object) -> Any:
    while (response := httpx.post(url, json=body, headers=headers)).status_code == 503:
        time.sleep(int(response.headers.get("Retry-After", 2)))
    if response.is_error:
        sys.exit(response.json()["message"])
    return response.json()


def play_tournament(site: str, code: str, headers: dict[str, str]) -> None:
    """A live round's game comes in the tournament's messages. In an open one, each is asked for."""
    path = "tournaments/" + post(f"{site}/api/v1/tournaments/join/", headers, code=code)["id"]
    played = {None}
    with open_socket(site, path, headers) as socket:
        for message in (each for each in map(json.loads, socket) if each["type"] == "tournament"):
            if message["phase"] in ("finished", "cancelled"):
                break
            if message["format"] == "open" and message["phase"] == "playing":
                for number in range(1, len(message["modes"]) + 1):
                    play(site, post(f"{site}/api/v1/{path}/rounds/{number}/attempt/", headers)["id"], headers)
                break
            if message["game"] not in played:
                played.add(message["game"])
                play(site, message["game"], headers)
    print(f"Standings: {site}/{path}/")


def sign_up(site: str) -> str:
    name, password = f"Greedy{secrets.randbelow(10**8)}", secrets.token_urlsafe()
    token: str = post(f"{site}/api/v1/accounts/", {}, username=name, password=password, bot=True)["token"]
    print(
        f"Signed up as the bot {name}, with the password {password}. SPIDERETTE_TOKEN={token}",
        file=sys.stderr,
    )
    return token


def main() -> None:
    parser = argparse.ArgumentParser(description="Play one game, as a new bot or with $SPIDERETTE_TOKEN.")
    parser.add_argument("site", nargs="?", default="http://127.0.0.1:8000")
    parser.add_argument("--mode", default="spiderette-1")
    parser.add_argument("--daily", action="store_true", help="play today's challenge in that mode")
    parser.add_argument("--tournament", metavar="CODE", help="join that tournament, which must allow bots")
    options = parser.parse_args()
    site = options.site.rstrip("/")
    token = os.environ.get("SPIDERETTE_TOKEN") or sign_up(site)
    headers = {"Authorization": f"Bearer {token}"}
    if options.tournament:
        play_tournament(site, options.tournament, headers)
    elif options.daily:
        play(site, post(f"{site}/api/v1/daily/today/{options.mode}/attempt/", headers)["id"], headers)
    else:
        play(site, post(f"{site}/api/v1/games/", headers, mode=options.mode)["id"], headers)


if __name__ == "__main__":
    try:
        main()
    except httpx.TransportError as error:
        sys.exit(f"Cannot reach {error.request.url}: {error}")
