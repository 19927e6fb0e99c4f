"""Schemathesis against a real server. FUZZ_EXAMPLES=200 makes a long run of it."""

import os

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests import factories as make
from tests.clubs.scenes import club_of
from tests.races import scenes
from tests.tournaments import scenes as cups

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "8"))


def test_no_generated_request_gets_a_server_error(server, connect):
    player = make.account()
    real = {
        "game_id": [make.game(player).pk, make.win(make.game(player)).pk],
        "race_id": [scenes.lobby(player, make.account()).pk, scenes.finished(player, make.account()).pk],
        "tournament_id": [cups.upcoming(player, organiser=player).pk, cups.begun(player, format="open").pk],
        "number": [1],
        "club_id": [club_of(player, make.account()).pk],
        "month": ["current", "9999-12"],
        "day": ["today", "0001-01-01", "9999-12-31"],
        "name": [player.username],
    }
    make.stock(copies=5)
    headers = connect(server, player).headers
    statuses, failures = set(), {}

    def fuzz(operation):
        @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(st.one_of(operation.as_strategy(mode) for mode in schemathesis.GenerationMode), st.data())
        def call(case, data):
            for name in sorted(real.keys() & (case.path_parameters or {}).keys()):
                case.path_parameters[name] = data.draw(
                    st.sampled_from([*real[name], case.path_parameters[name]])
                )
            response = case.call(headers=headers)
            statuses.add(response.status_code)
            # An empty pool is the contract's one 503.
            if response.status_code >= 500 and b"no_deal_ready" not in response.content:
                failures[operation.label] = case.as_curl_command()

        call()

    for operation in schemathesis.openapi.from_url(f"{server.url}/api/v1/schema/").get_all_operations():
        fuzz(operation.ok())
    assert failures == {}
    assert {200, 201, 400, 404} <= statuses
