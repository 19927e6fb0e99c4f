"""The report that `spiderette replay` prints for a position and a list of actions."""

from collections.abc import Sequence
from typing import Any

from games.engine.notation import position_to_json
from games.engine.play import Play
from games.engine.position import Position
from games.engine.refusals import Refusal


def replay_report(start: Position, actions: Sequence[object]) -> dict[str, Any]:
    """Plays the actions up to the first that is refused, and describes where that leaves the game."""
    play = Play.begin(start)
    refused = None
    for index, text in enumerate(actions):
        try:
            play = play.after(play.read(text))
        except Refusal as refusal:
            refused = {"index": index, "code": refusal.code.value}
            break
    return {
        "position": position_to_json(play.position),
        "legal": sorted(map(str, play.legal())),
        "won": play.position.won,
        "moves": play.moves,
        "score": play.score,
        "progress": play.progress,
        "refused": refused,
    }
