from infra import clock
from puzzles.actions import attempt_puzzle
from puzzles.collection import daily_puzzle, shipped
from puzzles.models import OwnPuzzle


def todays():
    return daily_puzzle(clock.today())


def some(count):
    """Shipped puzzles that are never a daily."""
    return [puzzle for puzzle in shipped().values() if puzzle.par == 2][:count]


def solve(player, puzzle):
    return attempt_puzzle(player, puzzle, puzzle.solution)


def give_up(player, puzzle):
    return attempt_puzzle(player, puzzle, [])


def own_puzzle(game):
    return OwnPuzzle.objects.create(
        player=game.player, game=game, seq=0, played="deal", text=some(1)[0].to_text()
    )
