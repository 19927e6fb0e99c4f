from typing import Any

from games.deals.reading import position_in
from games.engine import BadNotation
from games.engine.replay import replay_report
from games.management.jsonlines import JSONLinesCommand


class Command(JSONLinesCommand):
    help = 'For each {"position", "actions"}, play the actions and print where they lead.'

    def answer(self, document: object, options: dict[str, Any]) -> dict[str, Any]:
        if isinstance(document, dict) and document.keys() == {"withheld"}:
            # The export of a player whose games are all sealed.
            return document
        position = position_in(document)
        actions = document.get("actions") if isinstance(document, dict) else None
        if not isinstance(actions, list):
            raise BadNotation('"actions" must be a list, like ["3-5", "deal"].')
        return replay_report(position, actions)
