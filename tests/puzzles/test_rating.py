from benchmarks.puzzles import simulate


def test_ratings_order_players_and_puzzles_of_known_strength():
    rows = simulate(players=100, puzzles=200, rounds=20)
    players_error, players_in_order, puzzles_error, puzzles_in_order = rows[20]
    assert players_error < 100
    assert players_in_order > 0.95
    assert puzzles_error < 0.85 * rows[0][2]
    assert puzzles_in_order > max(0.93, rows[0][3])
