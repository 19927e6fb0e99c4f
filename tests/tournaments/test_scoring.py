from hypothesis import given
from hypothesis import strategies as st

from tournaments.scoring import EndedRound, RoundPlaces, places_after, rank_by_points, rank_knockout

ENTRANTS = range(7)
# Few keys, so that ties are common. Those below zero are wins.
a_round = st.dictionaries(st.sampled_from(ENTRANTS), st.none() | st.integers(-2, 2))


def plain_round(keys, entrant):
    played = [key for key in keys.values() if key is not None]
    if (own := keys.get(entrant)) is None:
        return len(played) + 1, 0
    behind = sum(key > own for key in played)
    share = 60 * behind // (len(played) - 1) if len(played) > 1 else 0
    return 1 + sum(key < own for key in played), 10 + 30 * (own < 0) + share


@given(st.lists(a_round, max_size=4))
def test_points_and_ties_are_those_of_a_plain_calculation(rounds):
    totals = {
        entrant: (
            -sum(plain_round(keys, entrant)[1] for keys in rounds),
            sum(plain_round(keys, entrant)[0] for keys in rounds),
        )
        for entrant in ENTRANTS
    }
    for entrant, score in rank_by_points(ENTRANTS, rounds).items():
        assert (-score.points, score.rank_sum) == totals[entrant]
        assert score.rank == 1 + sum(other < totals[entrant] for other in totals.values())


@given(a_round)
def test_the_cut_takes_the_lower_half_and_the_absent_but_nobody_tied_with_one_who_stays(keys):
    places = RoundPlaces(keys)
    in_order = sorted(keys, key=lambda entrant: plain_round(keys, entrant)[0])
    upper = in_order[: len(keys) - len(keys) // 2]
    keys_kept = {keys[entrant] for entrant in upper} - {None} or {None}
    staying = {entrant for entrant in keys if keys[entrant] in keys_kept}
    assert places.passing(places.cut_for(places_after(len(keys)))) == staying


def test_knockout_places_go_by_round_reached_and_then_by_rank_in_it():
    rounds = [EndedRound({0: 1, 1: 2, 2: 3, 3: 4, 4: 5}, cut=3), EndedRound({0: 9, 1: None, 2: 7}, cut=None)]
    scores = rank_knockout(range(5), rounds, playing=None, leavings={})
    assert [scores[entrant].rank for entrant in range(5)] == [2, 3, 1, 4, 5]
    assert [scores[entrant].out for entrant in range(5)] == [False, False, False, True, True]
    assert [place for _, _, place in scores[0].by_round] == [1, 2]
