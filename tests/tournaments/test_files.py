import csv
import io

from infra.spreadsheets import spreadsheet
from tests.tournaments import scenes
from tests.tournaments.scenes import players
from tests.workbooks import workbook_rows
from tournaments.actions import entering
from tournaments.files import result_rows


def cells(rows):
    return list(csv.reader(io.StringIO(spreadsheet("results", "csv", rows).content.decode("utf-8-sig"))))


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


def test_the_page_offers_a_workbook_whose_knockout_places_can_be_explained(clock, client):
    field = ann, bob, _ = players("ann", "bob", "007")
    cup = scenes.begun(*field, format="knockout")
    clock.wait_for_cards(cup)
    for pace, player in enumerate(field, 1):
        scenes.win(cup, player, pace)
    clock.wait_for_cards(cup)
    scenes.win(cup, bob)
    entering.leave(cup.pk, ann)
    client.force_login(cup.organiser)
    path = f"/tournaments/{cup.pk}/results.xlsx"
    assert path in client.get(cup.get_absolute_url()).text
    rows = workbook_rows(client.get(path).content)
    assert [(row["Rank"], row["Handle"], row["Round reached"], row["Left"]) for row in rows] == [
        (1, "bob", 2, 0),
        (2, "ann", 2, 1),
        (3, "007", 1, 0),
    ]
    in_spanish = workbook_rows(client.get(path, headers={"Accept-Language": "es"}).content)
    assert in_spanish[0]["Ronda 1: Puntos"] == rows[0]["Round 1: Points"]
