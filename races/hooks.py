"""What a change to a player does to their seats. Seats in races that have begun always stay."""

from collections.abc import Iterator, Sequence

from accounts.models import Player
from accounts.player_hooks import PlayerHooks
from games.play.log import COMPETITIONS_TOPIC
from infra.locks import Rows
from infra.realtime.notify import notify
from races.actions import seating
from races.models import ChallengeLink, Race


class Hooks(PlayerHooks):
    def rows_to_lock(self, players: Sequence[Player]) -> Iterator[Rows]:
        yield Race.objects.unfinished().filter(seats__player__in=players)
        # Finished races too for a guest, because merging moves those seats to the account.
        yield Race.objects.filter(seats__player__in=[each for each in players if each.is_guest])

    def merge(self, guest: Player, account: Player) -> None:
        """Moves the guest's seats to the account. If both were in one race, it keeps both results."""
        Race.objects.filter(host=guest).update(host=account)
        for race in Race.objects.lobbies().filter(seats__player=guest).filter(seats__player=account):
            seating.unseat(race, *race.seats.filter(player=guest).values_list("pk", flat=True))
        guest.seats.update(player=account)
        for race in Race.objects.filter(barred=guest):
            race.barred.add(account)
            race.barred.remove(guest)
        self.after_sign_up(account)
        self.after_rename(account)

    def withdraw(self, player: Player) -> None:
        for seat in player.seats.filter(race__starts_at=None).select_related("race"):
            seating.unseat(seat.race, seat.pk)

    def delete(self, player: Player) -> None:
        ChallengeLink.objects.filter(game__player=player).delete()

    def after_sign_up(self, player: Player) -> None:
        for race in Race.objects.lobbies().filter(seats__player=player):
            seating.refresh_ratings(race)

    def after_ban_change(self, player: Player) -> None:
        self.withdraw(player)
        self.after_rename(player)

    def after_rename(self, player: Player) -> None:
        seated_in = Race.objects.unfinished().filter(seats__player=player)
        notify(COMPETITIONS_TOPIC, *seated_in.values_list("pk", flat=True))
