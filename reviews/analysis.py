"""The solver's work on a review or an assist, one search at a time. Only the worker imports this."""

from collections.abc import Sequence

from games.engine import Mode, parse_action
from games.solver import Verdict
from games.solver.shortening import shorten
from reviews.bisection import Bisection
from reviews.coaching import Coach
from reviews.game_tree import GameTree
from reviews.notes import Notes, Probe
from reviews.schemas import Advice, Findings, Moment

# Seconds of CPU time for Spiderette, starting with three lengths of search. Spider gets a multiple.
SHORT, MEDIUM, LONG = 0.05, 0.25, 1.0
REVIEW_SECONDS = 2.0
ASSIST_SECONDS = 2.5
SHORTENING_SECONDS = 0.1
SPIDER_FACTOR = 4

MOST_MOMENTS = 8
MOST_SHORTENED = 2
"""How many moments get a shortened line."""


def _scale(mode: Mode) -> int:
    return SPIDER_FACTOR if mode.game == "spider" else 1


class ReviewAnalysis:
    """The work of reviewing one game. `times` holds the game's clock at every `seq`."""

    def __init__(self, tree: GameTree, times: Sequence[int], notes: Notes) -> None:
        self.tree, self.notes = tree, notes
        self._coach = Coach(tree, times, notes)
        self._bisection = Bisection(tree, notes)
        self._scale = _scale(tree.positions[0].mode)
        line, branches = [tree.line], tree.branches()
        # The moves that were not undone matter most, but they must not use up all the time.
        self._searches = [(line, SHORT), (line, MEDIUM), (branches, SHORT), (line, LONG), (branches, MEDIUM)]

    def advance(self) -> bool:
        """Runs one search. Returns False if none was left to run."""
        return (
            self._coach.advance()
            or self._find_verdict()
            or any(map(self._shorten, self._moments()[:MOST_SHORTENED]))
        )

    def result(self, *, done: bool) -> Findings:
        timeline = [self.tree.verdict(seq) for seq in range(len(self.tree.positions))]
        if done:
            return Findings(100, timeline, self._moments(), self._coach.result())
        decided = 1 - timeline.count(Verdict.UNKNOWN) / len(timeline)
        spent = min(1, self.notes.spent / (REVIEW_SECONDS * self._scale))
        progress = int(30 * (self._coach.share_done + decided + spent))
        return Findings(progress, timeline, coaching=self._coach.result())

    def _find_verdict(self) -> bool:
        left = REVIEW_SECONDS - self.notes.spent / self._scale
        return left > SHORT and any(
            self._bisection.narrow(steps, min(seconds, left) * self._scale)
            for lines, seconds in self._searches
            for steps in lines
        )

    def _moments(self) -> list[Moment]:
        tree, moments = self.tree, []
        end = len(tree.positions) - 1
        while end and tree.place(end - 1) == tree.place(end):
            end -= 1  # step back over a resignation, to a table that can be played
        if tree.verdict(end) is Verdict.WINNABLE and not tree.positions[end].won:
            moments.append(Moment(end, tree.winning_line(end)))
        for first, lost_by, undone in tree.wrong_turns()[: MOST_MOMENTS - len(moments)]:
            moment = Moment(first - 1, tree.winning_line(first - 1), tree.actions[first - 1], lost_by, undone)
            if lost_by == first:
                moment.blind = self._coach.was_blind(first)
            moments.append(moment)
        return moments

    def _shorten(self, moment: Moment) -> bool:
        """Shortens a moment's winning line, because a long one often opens with an idle move."""
        if moment.seq in self.notes.shortened:
            return False
        seconds, known = SHORTENING_SECONDS * self._scale, list(map(parse_action, moment.line))
        line = shorten(self.tree.positions[moment.seq], known, seconds)
        self._bisection.record(Probe(moment.seq, seconds, Verdict.WINNABLE, list(map(str, line))))
        self.notes.shortened.append(moment.seq)
        return True


class AssistAnalysis:
    def __init__(self, tree: GameTree, notes: Notes, *, look_back: bool) -> None:
        self.tree, self.notes = tree, notes
        self._bisection = Bisection(tree, notes)
        self._scale = _scale(tree.positions[0].mode)
        self._look_back = look_back

    def advance(self) -> bool:
        """Runs one search. Returns False if none was left to run."""
        line = self.tree.line
        steps, lengths = (line, (SHORT, MEDIUM, LONG)) if self._look_back else (line[-1:], (2 * LONG,))
        return self.notes.spent < ASSIST_SECONDS * self._scale and any(
            self._bisection.narrow(steps, seconds * self._scale) for seconds in lengths
        )

    def result(self, *, done: bool) -> Advice:
        if not done:
            return Advice()
        verdicts = [self.tree.verdict(step) for step in reversed(self.tree.line)]
        if not self._look_back:
            return Advice(verdicts[0])
        undos = verdicts.index(Verdict.WINNABLE) if Verdict.WINNABLE in verdicts else None
        return Advice(verdicts[0], undos, exact=Verdict.UNKNOWN not in verdicts)
