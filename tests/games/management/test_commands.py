import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests import factories as make
from tests.known_answers import RULES
from tests.processes import spiderette

CASE = RULES[5]


def replay(tmp_path, data):
    (tmp_path / "input").write_bytes(data)
    call_command("replay", str(tmp_path / "input"), stdout=(out := io.StringIO()))
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_replay_gives_every_known_answer_and_needs_no_database():
    lines = "".join(json.dumps(case) + "\n" for case in RULES)
    done = spiderette("replay", stdin=lines.encode(), DATABASE_URL="sqlite:////no/such/folder/db")
    assert [json.loads(line) for line in done.stdout.splitlines()] == [case["expect"] for case in RULES]
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_file_as_people_save_it_gives_the_same_answer(tmp_path, encoding, newline, indent):
    text = json.dumps({"position": CASE["position"], "actions": [" Deal "]}, indent=indent)
    text = text.replace('"T', '"10').replace('H"', '♥ "').replace('S"', 's"')
    data = f"\n{text}\n\n{text}".replace("\n", newline).encode(encoding)
    assert replay(tmp_path, data) == [CASE["expect"]] * 2


def test_text_copied_from_a_chat_gives_the_same_answer(tmp_path):
    text = json.dumps(CASE, indent=2).replace("  ", "\xa0 ").replace('S"', 'S\u200b"')
    assert replay(tmp_path, f"```json\r\n{text}\r\n```\r\n".encode()) == [CASE["expect"]]


def test_an_empty_file_is_said_to_be_empty(tmp_path, capsys):
    assert replay(tmp_path, b"\n") == []
    assert "The input is empty" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b'{"position": ', "not JSON .Expecting value: line 3 column 14"),
        (b"{\n'position': {}}", "not JSON .*double quotes: line 4 column 1"),
        (b"[" * 500_000, "nested too deeply"),
        (b"\xe9", "not UTF-8"),
        (b"7", "A position is an object"),
        (json.dumps({"position": CASE["position"]}).encode(), '"actions" must be a list'),
        (json.dumps(CASE).replace('"AS"', '"1S"').encode(), "'1S' is not a card"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_line(tmp_path, bad, cause):
    with pytest.raises(CommandError, match=f"line 3: .*{cause}"):
        replay(tmp_path, json.dumps(CASE).encode() + b"\r\n\r\n" + bad)


def test_reveal_prints_a_sealed_deal_for_the_operator(db):
    game = make.game()
    call_command("reveal", game.pk, stdout=(out := io.StringIO()))
    assert json.loads(out.getvalue()) == {"position": game.deal.position, "line": game.deal.line}
    with pytest.raises(CommandError, match="There is no game"):
        call_command("reveal", "missing")
