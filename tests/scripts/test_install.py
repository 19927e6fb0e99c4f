"""When the scripts install and what they say. tests/installation.py runs pip itself."""

import os
import runpy
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.processes import ROOT

# Stands in for Python: `-m venv` copies it into place, and each `-m pip install` is noted.
FAKE_PYTHON = """#!/bin/sh
case "$2 $3" in
    "venv --clear") rm -rf "$4" && mkdir -p "$4/bin" && cp "$0" "$4/bin/python" && echo venv >>calls ;;
    "pip install") test ! -e offline && echo pip >>calls ;;
esac
"""


@pytest.fixture
def clone(tmp_path, monkeypatch):
    clone = tmp_path / "a clone"
    shutil.copytree(ROOT / "scripts", clone / "scripts")
    for name in ("pyproject.toml", "pins.txt"):
        shutil.copy(ROOT / name, clone)
    (tmp_path / "python").write_text(FAKE_PYTHON)
    (tmp_path / "python").chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    return clone


def set_up(clone, *extras):
    """What the script ran."""
    (clone / "calls").write_text("")
    runpy.run_path(clone / "scripts" / "install.py")["main"](set(extras))
    return (clone / "calls").read_text().split()


def test_pip_runs_again_only_when_something_more_is_needed(clone):
    assert set_up(clone) == ["venv", "pip"]
    assert set_up(clone) == []
    assert set_up(clone, "dev") == ["pip"]
    assert set_up(clone) == set_up(clone, "dev") == []
    (clone / "pins.txt").write_text("")
    assert set_up(clone) == ["pip"]
    assert set_up(clone, "dev") == []


def test_an_unfinished_install_or_a_moved_clone_starts_afresh(clone):
    (clone / "offline").touch()
    with pytest.raises(SystemExit, match="The install failed"):
        set_up(clone)
    (clone / "offline").unlink()
    assert set_up(clone) == ["venv", "pip"]
    assert set_up(clone.rename(clone.with_name("moved"))) == ["venv", "pip"]


def test_an_environment_that_someone_made_is_kept(clone):
    subprocess.run([sys.executable, "-m", "venv", "--clear", clone / ".venv"], cwd=clone, check=True)
    assert set_up(clone) == ["pip"]


def test_a_missing_venv_module_is_named_with_its_package(clone, monkeypatch):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SystemExit, match=r"apt install python3\.\d+-venv"):
        set_up(clone)


def test_an_old_python_is_named(clone, tmp_path):
    (tmp_path / "python").write_text('#!/bin/sh\ntest "$1" = --version && echo Python 3.9.2\n')
    env = os.environ | {"PYTHON": str(tmp_path / "python")}
    done = subprocess.run([clone / "scripts" / "run"], env=env, capture_output=True, text=True)
    assert done.returncode == 1
    assert "needs Python 3.11 or newer" in done.stderr
    assert "is Python 3.9.2" in done.stderr


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = (ROOT / "pins.txt").read_text().splitlines()[1:]
    pins = {canonicalize_name(name): version for name, version in (line.split("==") for line in lines)}
    listed = sum(project["optional-dependencies"].values(), project["dependencies"])
    for wanted in map(Requirement, set(listed) - {"spiderette[uvicorn]"}):
        assert pins[canonicalize_name(wanted.name)] in wanted.specifier
