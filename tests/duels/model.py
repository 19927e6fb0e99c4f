"""The rules of duels, written plainly and with no database. Times are in minutes."""

from dataclasses import dataclass, field

DAY, TIME_LIMIT = 1440, 15


class Refused(Exception):
    pass


@dataclass
class Attempt:
    ends: int
    progress: int | None = None
    """None while it is under way."""
    voided: bool = False


@dataclass(eq=False)
class Duel:
    offer: str
    challenger: str
    opponent: str | None
    made: int
    deadline: int
    hidden: bool = False
    attempts: dict = field(default_factory=dict)
    phase: str = "open"

    @property
    def players(self):
        return {self.challenger, self.opponent} - {None}

    @property
    def unanswered(self):
        return self.phase == "open" and self.opponent not in self.attempts

    def known_to(self, name):
        return name == self.challenger or (name == self.opponent and not self.hidden)

    def has_finished(self, name):
        return name in self.attempts and self.attempts[name].progress is not None

    @property
    def winner(self):
        def merit(name):
            attempt = self.attempts.get(name)
            return -1 if attempt is None else -2 if attempt.voided else attempt.progress

        if self.phase == "finished" and merit(self.challenger) != merit(self.opponent):
            return max(self.players, key=merit)
        return None


def require(condition):
    if not condition:
        raise Refused


class Model:
    def __init__(self):
        self.now, self.duels, self.blocks, self.absent = 0, [], set(), set()

    def settle(self):
        for duel in self.duels:
            for attempt in duel.attempts.values():
                if attempt.progress is None and attempt.ends <= self.now:
                    attempt.progress = 0
            nobody_is_playing = all(map(duel.has_finished, duel.attempts))
            if (
                duel.phase == "open"
                and nobody_is_playing
                and (len(duel.attempts) == 2 or duel.deadline <= self.now)
            ):
                duel.phase = "lapsed" if duel.unanswered else "finished"

    def challenge(self, name, opponent, days, offer):
        require(opponent != name and opponent not in self.absent and (name, opponent) not in self.blocks)
        unaccepted = [
            duel
            for duel in self.duels
            if (duel.challenger, duel.opponent) == (name, opponent) and opponent not in duel.attempts
        ]
        require(
            not opponent or sum(each.phase == "open" or each.made > self.now - DAY for each in unaccepted) < 3
        )
        hidden = (opponent, name) in self.blocks
        self.duels.append(Duel(offer, name, opponent, self.now, self.now + days * DAY, hidden))
        return self.duels[-1]

    def may_meet(self, name, other):
        return name != other and not {(name, other), (other, name)} & self.blocks

    def attempt(self, duel, name):
        if name in duel.attempts:
            return
        is_free = duel.offer == "link" and not duel.opponent and self.may_meet(name, duel.challenger)
        require((duel.known_to(name) or is_free) and duel.phase == "open" and self.now < duel.deadline)
        duel.opponent = name if is_free else duel.opponent
        duel.attempts[name] = Attempt(self.now + TIME_LIMIT)

    def seek(self, name):
        sought = [duel for duel in self.duels if duel.offer == "anyone" and duel.phase == "open"]
        for duel in sought:
            if name in duel.attempts and not duel.has_finished(name):
                return duel
        for duel in sought:
            if not duel.opponent and self.now < duel.deadline and self.may_meet(name, duel.challenger):
                duel.opponent = name
                break
        else:
            duel = self.challenge(name, None, 1, "anyone")
        self.attempt(duel, name)
        return duel

    def decline(self, duel, name):
        require(duel.known_to(name))
        require(duel.phase == "declined" or (duel.unanswered and name not in duel.attempts))
        duel.phase = "declined"

    def block(self, name, other):
        require(name != other and other not in self.absent)
        self.blocks.add((name, other))
        for duel in self.duels:
            if duel.unanswered and (duel.challenger, duel.opponent) == (other, name):
                duel.hidden = True
            elif duel.unanswered and (duel.challenger, duel.opponent) == (name, other):
                duel.phase = "declined"

    def ban(self, name):
        self.absent.add(name)
        for duel in self.duels:
            if duel.unanswered and name in duel.players:
                duel.phase = "lapsed"

    def delete(self, name):
        self.ban(name)
        for duel in self.duels:
            if duel.challenger == name and name not in duel.attempts:
                duel.deadline = min(duel.deadline, self.now)

    def merge(self, guest, account):
        def renamed(name):
            return account if name == guest else name

        self.absent.add(guest)
        for duel in self.duels:
            if duel.players == {guest, account}:
                duel.phase, duel.opponent, duel.attempts, duel.hidden = "lapsed", None, {}, False
            duel.challenger, duel.opponent = renamed(duel.challenger), renamed(duel.opponent)
            duel.attempts = {renamed(name): attempt for name, attempt in duel.attempts.items()}
        self.blocks = {(renamed(one), renamed(other)) for one, other in self.blocks} - {(account, account)}
        for name, other in list(self.blocks):
            if other not in self.absent:
                self.block(name, other)

    def tally(self, name, rival):
        met = [duel for duel in self.duels if duel.phase == "finished" and duel.players == {name, rival}]
        return [sum(duel.winner == each for duel in met) for each in (name, rival, None)]
