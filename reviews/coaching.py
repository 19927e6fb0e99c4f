"""Separates a game's luck from its decisions, a step at a time. Only the worker imports this."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from games.engine import parse_action
from games.player.chances import chance
from games.player.judging import judge
from games.player.luck import first_sightings, sighting
from games.player.plans import Plan
from games.player.table import SeenTable
from games.schemas import purpose_of
from reviews.game_tree import GameTree
from reviews.notes import Judged, Notes
from reviews.schemas import Chance, Coaching, Decision
from reviews.waste import find_waste

MOST_DECISIONS, MOST_WASTE = 3, 5
LEAST_COST = 0.005
"""A decision that cost less is not shown, because the chances are not that exact."""
SAMPLED_TABLES = 200
SHORTENING_SECONDS = 0.1
_DECIDED = 0.01
"""Within this of 0 or 1, a difference in chance says nothing about accuracy."""


class Coach:
    def __init__(self, tree: GameTree, times: Sequence[int], notes: Notes) -> None:
        self._tree, self._times, self._notes = tree, times, notes
        self._sightings = first_sightings(tree.positions)
        self._decisions = dict(self._find_decisions())

    def advance(self) -> bool:
        """Does one step of the work. Returns False if nothing was left to do."""
        tree, notes = self._tree, self._notes
        if seq := next((seq for seq in self._sightings if seq not in notes.luck), 0):
            notes.luck[seq] = sighting(tree.positions[:seq], parse_action(tree.actions[seq - 1])).luck
        elif seq := next((seq for seq in self._decisions if seq not in notes.judged), 0):
            notes.judged[seq] = self._judge(self._decisions[seq])
        elif waiting := self._graphed() - notes.chances.keys():
            notes.chances[min(waiting)] = chance(self._table(min(waiting)))
        elif notes.waste is None:
            won = tree.positions[-1].won and tree.actions
            notes.waste = find_waste(tree, self._times, SHORTENING_SECONDS) if won else []
        else:
            return False
        return True

    @property
    def share_done(self) -> float:
        steps = len(self._sightings) + len(self._decisions) + 1
        return (len(self._notes.luck) + len(self._notes.judged) + (self._notes.waste is not None)) / steps

    def result(self) -> Coaching | None:
        notes, costly = self._notes, self._costly()
        if notes.waste is None:
            return None
        costs = {each.step: round(each.best - each.played, 4) for each in costly}
        luck = {seq: round(value, 4) for seq, value in notes.luck.items()}
        chances = sorted(notes.chances.items())
        return Coaching(
            chances=[Chance(seq, round(value, 4), luck.get(seq), costs.get(seq)) for seq, value in chances],
            accuracy=accuracy(list(notes.judged.values())),
            luck=round(sum(luck.values()), 4),
            cost=round(sum(costs.values()), 4),
            decisions=[self._explained(each, costs[each.step]) for each in costly[:MOST_DECISIONS]],
            waste=notes.waste[:MOST_WASTE],
            wasted_moves=sum(each.moves for each in notes.waste),
            wasted_ms=sum(each.ms for each in notes.waste),
        )

    def _find_decisions(self) -> Iterator[tuple[int, list[int]]]:
        """Yields each decision: the steps from one new card to the next, or to the end of a lost game.

        Only the first decision from each table counts, because after an undo the player knew hidden cards.
        """
        tree, starts = self._tree, set[int]()
        last = [] if tree.positions[-1].won or self._shows_cards(tree.line[-1]) else tree.line[-1:]
        for end in [*self._sightings, *last]:
            steps = [end]
            while not self._shows_cards(tree.parent[steps[-1]]):
                steps.append(tree.parent[steps[-1]])
            if (start := tree.place(tree.parent[steps[-1]])) not in starts:
                starts.add(start)
                yield end, steps[::-1]

    def _shows_cards(self, step: int) -> bool:
        return step == 0 or self._tree.positions[step].unseen < self._tree.positions[step - 1].unseen

    def _table(self, seq: int) -> SeenTable:
        return SeenTable.of(self._tree.positions[seq])

    def _judge(self, steps: list[int]) -> Judged:
        played = [parse_action(self._tree.actions[step - 1]) for step in steps]
        found = judge(self._table(steps[0] - 1), played)
        plan = list(map(str, found.better.actions)) if found.better else []
        return Judged(found.best, found.played, steps[found.step], plan)

    def _costly(self) -> list[Judged]:
        costly = (each for each in self._notes.judged.values() if each.best - each.played >= LEAST_COST)
        return sorted(costly, key=lambda each: each.played - each.best)

    def _graphed(self) -> set[int]:
        end = len(self._tree.actions)
        steps = {*self._sightings, *(each.step for each in self._costly())}
        return {*range(0, end, end // SAMPLED_TABLES + 1), end, *steps}

    def _explained(self, judged: Judged, cost: float) -> Decision:
        seq = judged.step - 1
        purpose = purpose_of(Plan(self._table(seq), tuple(map(parse_action, judged.plan)), judged.best))
        return Decision(
            seq, self._tree.actions[seq], cost, judged.plan, purpose, judged.step not in self._tree.line
        )


def accuracy(decisions: Sequence[Judged]) -> int | None:
    """Returns the mean share of the odds of winning that the decisions kept, in percent.

    Using odds makes a mistake weigh the same in a hard mode, where every chance is small.
    """
    open_ = (each for each in decisions if each.best > _DECIDED and each.played < 1 - _DECIDED)
    kept = [_odds(each.played) / _odds(each.best) for each in open_]
    return round(100 * fmean(kept)) if kept else None


def _odds(probability: float) -> float:
    bounded = min(max(probability, _DECIDED), 1 - _DECIDED)
    return bounded / (1 - bounded)
