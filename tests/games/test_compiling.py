import shutil
import subprocess
import sys
from pathlib import Path

from games import compiling

CALLER = """
from callee import answer
from compiling import entry_point

@entry_point
def ask():
    return answer()

print(ask())
"""


def test_an_edit_to_a_called_function_is_never_hidden_by_the_cache(tmp_path):
    shutil.copy(Path(compiling.__file__), tmp_path)
    (tmp_path / "caller.py").write_text(CALLER)
    for answer in (1, 22):
        (tmp_path / "callee.py").write_text(
            f"from compiling import compiled\nanswer = compiled(lambda: {answer})"
        )
        done = subprocess.run(
            [sys.executable, "-B", "caller.py"], cwd=tmp_path, capture_output=True, text=True
        )
        assert done.stdout.strip() == str(answer), done.stderr
