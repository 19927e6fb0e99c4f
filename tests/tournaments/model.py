"""The rules in docs/playing/tournaments.md, written as plainly as possible, with no database and no clock."""

from dataclasses import dataclass
from math import ceil, inf

MISSED = (inf,)


class Refused(Exception):
    pass


@dataclass
class Attempt:
    """One player's game in one round. A lower `mark` is a better result."""

    mark: tuple = MISSED
    won: bool = False
    over: bool = False
    voided: bool = False

    @property
    def counts_as(self):
        return MISSED if self.voided else self.mark


class Model:
    def __init__(self, format, rounds):
        self.format, self.most_rounds, self.phase = format, rounds, "upcoming"
        self.entered, self.removed = [], set()
        self.left = {}  # In the order of leaving: the round, and whether it was still being played.
        self.rounds = []  # For each round that has begun: the attempts, by name.
        self.cuts = {}  # By round: the worst mark that was announced to go on.

    @property
    def in_round(self):
        return self.format != "open" and self.phase in ("countdown", "playing")

    @property
    def over(self):
        return self.phase in ("finished", "cancelled")

    @property
    def counted(self):
        return [name for name in self.entered if name not in self.removed]

    def attempts_of(self, name):
        return [attempts[name] for attempts in self.rounds if name in attempts]

    # What people do

    def join(self, name):
        if name in self.removed:
            raise Refused
        if name not in self.entered or name in self.left:
            if self.over or (self.format == "knockout" and self.phase != "upcoming"):
                raise Refused
            self.left.pop(name, None)
            self.entered += [name] * (name not in self.entered)
        if self.format == "live" and self.in_round:
            self.rounds[-1].setdefault(name, Attempt())

    def leave(self, name):
        if name not in self.counted or name in self.left or self.over:
            return
        if self.attempts_of(name):
            self.left[name] = (len(self.rounds), self.in_round)
        else:
            self.entered.remove(name)
        self._resign(name)

    def set_removed(self, name, removed):
        if name not in self.entered:
            raise Refused
        if removed != (name in self.removed):
            self.removed ^= {name}
            self._resign(name)

    def set_voided(self, name, number, voided):
        if number > len(self.rounds) or name not in self.rounds[number - 1]:
            raise Refused
        self.rounds[number - 1][name].voided = voided
        self.settle()

    def start(self):
        if self.phase != "upcoming" or (self.format != "open" and len(self.still_in()) < 2):
            raise Refused
        if self.format == "open":
            self.phase, self.rounds = "playing", [{} for _ in range(self.most_rounds)]
        else:
            self._begin_round()

    def time_passes(self):
        """Goes to the end of the countdown, the round, the break, or an open tournament."""
        if self.phase == "countdown":
            self.phase = "playing"
        elif self.phase == "playing":
            for name in self.entered:
                self._resign(name)
            if self.format == "open":
                self.phase = "finished" if any(self.rounds) and len(self.counted) > 1 else "cancelled"
        elif self.phase == "break" and self.still_in():
            self._begin_round()
        elif self.phase == "break":
            self.phase = "finished" if len(self.counted) > 1 else "cancelled"

    # What follows by itself

    def _resign(self, name):
        for attempt in self.attempts_of(name):
            attempt.over = True
        self.settle()

    def _begin_round(self):
        self.rounds.append({name: Attempt() for name in self.still_in()})
        self.phase = "countdown"

    def settle(self):
        if self.in_round and all(attempt.over for attempt in self.rounds[-1].values()):
            number, self.phase = len(self.rounds), "break"
            if self.format == "knockout" and number < self.most_rounds:
                marks = sorted(mark for mark in self._marks(number).values() if mark != MISSED)
                going_on = marks[: ceil(len(self.rounds[-1]) / 2)]
                self.cuts[number] = going_on[-1] if going_on else MISSED
            if number == self.most_rounds or not self.still_in():
                self.phase = "finished"
        if self.format == "knockout" and self.phase == "break" and len(self.still_in()) < 2:
            self.phase = "finished"

    # Who is in, and in which place

    def _marks(self, number):
        """The results that count in a round, without those of players who walked out of a knockout in it."""
        return {
            name: attempt.counts_as if attempt.over else MISSED
            for name, attempt in self.rounds[number - 1].items()
            if name in self.counted
            and not (self.format == "knockout" and self.left.get(name) == (number, True))
        }

    def _passed(self, name, number):
        marks = self._marks(number)
        return name in marks and marks[name] <= self.cuts.get(number, MISSED)

    def still_in(self):
        staying = [name for name in self.counted if name not in self.left]
        if self.format == "knockout" and self.rounds:
            return [name for name in staying if self._passed(name, len(self.rounds))]
        return staying

    def _rank_and_points(self, name, number):
        played = {each: mark for each, mark in self._marks(number).items() if mark != MISSED}
        if name not in played:
            return len(played) + 1, 0
        ahead = sum(mark < played[name] for mark in played.values())
        behind = sum(mark > played[name] for mark in played.values())
        return ahead + 1, 10 + 30 * self.rounds[number - 1][name].won + 60 * behind // max(len(played) - 1, 1)

    def totals(self, name):
        """The points and the sum of ranks, in a live or an open tournament."""
        ended = [self._rank_and_points(name, n + 1) for n in range(len(self.rounds) - self.in_round)]
        return sum(points for _, points in ended), sum(rank for rank, _ in ended)

    def _knockout_order(self, name, rounds):
        """Sorts first whoever lasted longest in that many rounds."""
        reached = max((n + 1 for n in range(rounds) if name in self.rounds[n]), default=0)
        later_leaver_first = -list(self.left).index(name) if name in self.left else None
        if not reached:
            return (0,)
        if self.left.get(name) == (reached, True):
            return -reached, 3, later_leaver_first
        if self.in_round and reached == len(self.rounds):
            return -reached, 0, self._knockout_order(name, rounds - 1)
        if not self._passed(name, reached):
            return -reached, 2, self._marks(reached)[name]
        if self.left.get(name) == (reached, False):
            return -reached, 1, later_leaver_first
        return -reached, 0, self._marks(reached)[name]

    def places(self):
        if self.format == "knockout":
            order = {name: self._knockout_order(name, len(self.rounds)) for name in self.counted}
        else:
            order = {name: (-self.totals(name)[0], self.totals(name)[1]) for name in self.counted}
        return {name: 1 + sum(other < own for other in order.values()) for name, own in order.items()}

    def trophies(self):
        """Everyone on the podium who played, with their place."""
        played = {name for name in self.counted if any(a.counts_as != MISSED for a in self.attempts_of(name))}
        podium = {name: place for name, place in self.places().items() if place <= 3 and name in played}
        return podium if self.phase == "finished" else {}
