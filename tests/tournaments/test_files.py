import csv
import io

from infra.spreadsheets import spreadsheet
from tests.tournaments import scenes
from tests.tournaments.scenes import players
from tournaments.files import result_rows


def cells(rows):
    return list(csv.reader(io.StringIO(spreadsheet("results.csv", rows).content.decode("utf-8-sig"))))


def test_the_spreadsheet_has_each_players_rounds(clock):
    ann, absent = players("ann", "007")
    cup = scenes.begun(ann, absent, rounds=1)
    clock.wait_for_cards(cup)
    won = scenes.win(cup, ann)
    clock.wait(minutes=10)
    scenes.standings(cup)
    heading, first, second = cells(result_rows(cup))
    assert dict(zip(heading, first, strict=True))["round_1_moves"] == str(won.moves)
    assert second[:8] == ["2", "'007", "'007", "0", "2", "", "0", "missed"]


def test_text_that_a_spreadsheet_would_work_out_stays_text():
    typed = ["=1+1", "+49", "-x", "@SUM(A1)", "1-2", "＝1"]
    assert cells([[*typed, "a;=b", 7]]) == [[*(f"'{text}" for text in typed), "a;=b", "7"]]
