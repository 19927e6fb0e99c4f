"""Finds a game's decisions, and judges each by what its player could see. Only the worker imports this."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from games.engine import parse_action
from games.player.judging import judge
from games.player.luck import first_sightings
from games.player.never_seen import NeverSeen
from games.player.plans import Plan
from games.player.table import SeenTable
from reviews.game_tree import GameTree
from reviews.notes import Judged

_DECIDED = 0.01
"""Within this of 0 or 1, a difference in chance says nothing about accuracy."""


def find_decisions(tree: GameTree) -> Iterator[tuple[int, list[int]]]:
    """Yields each decision's last step and all its steps: from one new card to the next, or to a loss.

    Only the first decision from each table counts, because after an undo the player knew hidden cards.
    """
    starts = set[int]()
    last = [] if tree.positions[-1].won or tree.shows_cards(tree.line[-1]) else tree.line[-1:]
    for end in [*first_sightings(tree.positions), *last]:
        steps = [end]
        while not tree.shows_cards(tree.parent[steps[-1]]):
            steps.append(tree.parent[steps[-1]])
        if (start := tree.place(tree.parent[steps[-1]])) not in starts:
            starts.add(start)
            yield end, steps[::-1]


def judge_decision(tree: GameTree, steps: Sequence[int]) -> Judged | None:
    """Returns None if the player had already seen the better plan's cards, and so knew more."""
    played = [parse_action(tree.actions[step - 1]) for step in steps]
    found = judge(SeenTable.of(tree.positions[steps[0] - 1]), played)
    if found.better and shows_only_known_cards(tree, steps[found.step] - 1, found.better):
        return None
    plan = list(map(str, found.better.actions)) if found.better else []
    return Judged(found.best, found.played, steps[found.step], plan)


def shows_only_known_cards(tree: GameTree, seq: int, plan: Plan) -> bool:
    """Whether a plan from the table after `seq` shows cards again that an undo had hidden."""
    never_seen = NeverSeen.after(tree.positions[: seq + 1])
    if plan.deals:
        return plan.table.stock > never_seen.undealt
    downs = zip(plan.arranged().down, never_seen.depths, strict=True)
    return plan.shows_cards() and all(down >= depth for down, depth in downs)


def accuracy(decisions: Sequence[Judged]) -> int | None:
    """Returns the mean share of the odds of winning that the decisions kept, in percent."""
    open_ = (each for each in decisions if each.best > _DECIDED and each.played < 1 - _DECIDED)
    kept = [odds_kept(each.best, each.played) for each in open_]
    return round(100 * fmean(kept)) if kept else None


def odds_kept(before: float, after: float) -> float:
    """Compares two chances as odds, so that a mistake weighs the same in a mode where all are small."""
    old, new = (min(max(chance, _DECIDED), 1 - _DECIDED) for chance in (before, after))
    return new / (1 - new) / (old / (1 - old))
