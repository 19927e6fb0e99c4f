"""When the scripts install and what they say. tests/installation.py runs pip itself."""

import os
import runpy
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tests.processes import ROOT

# Stands in for Python: `-m venv` copies it into place, and each `-m pip install` is noted.
FAKE_PYTHON = """#!/bin/sh
case "$2 $3" in
    "venv --clear") rm -rf "$4" && mkdir -p "$4/bin" && cp "$0" "$4/bin/python" && echo venv >>calls ;;
    "pip install") echo pip >>calls && echo "$*" >>arguments && ! cat refusal ;;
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
    (clone / "refusal").write_text("WARNING: Retrying\nERROR: No matching distribution found for django")
    with pytest.raises(SystemExit, match="The install failed"):
        set_up(clone)
    (clone / "refusal").unlink()
    assert set_up(clone) == ["venv", "pip"]
    assert set_up(clone.rename(clone.with_name("moved"))) == ["venv", "pip"]


def test_a_package_with_no_wheel_is_named_and_never_compiled(clone, capsys):
    (clone / "refusal").write_text("ERROR: No matching distribution found for numba<1,>=0.62")
    with pytest.raises(SystemExit, match="no usable version of numba has a wheel"):
        set_up(clone)
    assert "The pinned numba has no wheel for Python 3." in capsys.readouterr().err
    assert ["--only-binary=:all:" in call for call in (clone / "arguments").read_text().splitlines()] == [
        True
    ] * 2


def test_an_environment_that_someone_made_is_kept(clone):
    subprocess.run([sys.executable, "-m", "venv", "--clear", clone / ".venv"], cwd=clone, check=True)
    assert set_up(clone) == ["pip"]


def test_a_missing_venv_module_is_named_with_its_package(clone, monkeypatch):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SystemExit, match=r"apt install python3\.\d+-venv"):
        set_up(clone)


@pytest.mark.parametrize("minor", range(10, 17))
def test_a_python_that_pyproject_does_not_allow_is_refused_at_once(clone, tmp_path, minor):
    (tmp_path / "python").write_text(f"""#!/bin/sh
case $1 in
    --version) echo Python 3.{minor}.0 ;;
    -c) exec {sys._base_executable} -c "import sys; sys.version_info = (3, {minor}, 0); $2" ;;
esac
""")
    env = os.environ | {"PYTHON": str(tmp_path / "python")}
    done = subprocess.run([clone / "scripts" / "setup"], env=env, capture_output=True, text=True)
    allowed = SpecifierSet(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"])
    assert done.returncode == (0 if f"3.{minor}" in allowed else 1)
    assert (f"is Python 3.{minor}.0" in done.stderr) == bool(done.returncode)


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = (ROOT / "pins.txt").read_text().splitlines()[1:]
    pins = {canonicalize_name(name): version for name, version in (line.split("==") for line in lines)}
    listed = sum(project["optional-dependencies"].values(), project["dependencies"])
    for wanted in map(Requirement, set(listed) - {"spiderette[uvicorn]"}):
        assert pins[canonicalize_name(wanted.name)] in wanted.specifier
