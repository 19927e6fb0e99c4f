import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import results
from games.results import Figures
from tests.positions import quick

DAY_MS = 24 * 3600 * 1000


def up_to(most):
    """Mostly the extremes and their neighbours, so that results tie on some figures."""
    return st.sampled_from([0, 1, most - 1, most]) | st.integers(0, most)


figures = st.builds(
    Figures,
    elapsed_ms=up_to(2 * DAY_MS),
    status=st.sampled_from(["won", "won", "playing", "resigned", "expired"]),
    progress=up_to(100),
    progress_ms=up_to(2 * DAY_MS),
    moves=up_to(10_000),
    score=up_to(1300),
    runs=up_to(8),
)


@pytest.mark.parametrize(
    ("key_of", "among_winners"),
    [
        (results.key_by_score, lambda result: (-result.score, result.elapsed_ms)),
        (results.key_by_time, lambda result: (result.elapsed_ms, result.moves)),
    ],
    ids=["by score", "by time"],
)
@quick(150)
@given(field=st.lists(figures, min_size=2, max_size=10))
def test_keys_rank_results_as_a_plain_sort_does(key_of, among_winners, field):
    plain = [
        (0, *among_winners(result)) if result.status == "won" else (1, -result.progress, result.progress_ms)
        for result in field
    ]
    keys = list(map(key_of, field))
    assert results.ranks_of(keys) == [sorted(plain).index(each) + 1 for each in plain]
    assert [key < results.FIRST_LOSS for key in keys] == [result.status == "won" for result in field]
    assert min(keys) + results.VOIDED > max(keys)
