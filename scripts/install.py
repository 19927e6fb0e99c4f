"""Keeps .venv in step with pyproject.toml and pins.txt. Run by `scripts/setup`, on the standard library."""

import fcntl
import hashlib
import importlib.util
import json
import platform
import re
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
RECEIPT = VENV / "receipt.json"
"""Records what is installed. It is emptied while pip runs, so an install that was cut short shows."""
NO_WHEEL = re.compile(r"(?:No matching distribution found for|requested \(constraint\)) ([\w.-]+)")
NO_NETWORK = re.compile("Retrying|Could not fetch URL|found for hatchling")


def main(extras: set[str]) -> None:
    # A virtual environment holds its own path, so it does not survive a move.
    place = f"Python {sys.version_info.major}.{sys.version_info.minor} in {ROOT}"
    sources = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + (ROOT / "pins.txt").read_bytes())
    wanted = {"place": place, "sources": sources.hexdigest()}
    receipt = read_receipt()
    if receipt is not None and receipt.get("place") == place and PYTHON.exists():
        if receipt["sources"] == wanted["sources"] and extras <= set(receipt["extras"]):
            return
        extras |= set(receipt["extras"])
    elif receipt is not None or not has_pip():
        create()
    RECEIPT.write_text("{}")
    install(extras)
    RECEIPT.write_text(json.dumps(wanted | {"extras": sorted(extras)}))


def read_receipt() -> dict[str, Any] | None:
    """Returns the receipt, or None if this script never used the folder, which may be someone else's."""
    try:
        return dict(json.loads(RECEIPT.read_text()))
    except FileNotFoundError:
        return None
    except ValueError:
        return {}


def has_pip() -> bool:
    return PYTHON.exists() and run(PYTHON, "-m", "pip", "--version", quietly=True)


def create() -> None:
    if not all(map(importlib.util.find_spec, ("venv", "ensurepip"))):
        package = f"python3.{sys.version_info.minor}-venv"
        sys.exit(f"This Python has no venv module. On Debian or Ubuntu: sudo apt install {package}")
    # Resolved, because this may be the Python of the very environment that is being replaced.
    if not run(Path(sys.executable).resolve(), "-m", "venv", "--clear", VENV):
        sys.exit(f"Cannot make {VENV}; the cause is above.")


def install(extras: set[str]) -> None:
    say(f"Installing Spiderette into {VENV}. This takes a minute or two, once.")
    # Only wheels, because compiling Numba takes hours and usually fails.
    options = ["--no-input", "--only-binary=:all:", "--disable-pip-version-check"]
    project = f".[{','.join(extras)}]" if extras else "."
    pip = (str(PYTHON), "-m", "pip", "install", *options, "--editable", project)
    if not (package := package_without_wheel(*pip, "--constraint", "pins.txt")):
        return
    here = f"Python {platform.python_version()} on {sysconfig.get_platform()}"
    say(f"The pinned {package} has no wheel for {here}. Looking for other versions that have one.")
    if package := package_without_wheel(*pip):
        sys.exit(
            f"Spiderette cannot be installed with {here}: no usable version of {package} has a wheel. "
            "Use 64-bit Linux with glibc, on x86-64 or ARM, or the container. See docs/hosting.md."
        )


def package_without_wheel(*pip: str) -> str | None:
    """Runs pip. Returns None if that worked, or the package that has no wheel. Any other failure exits."""
    done = subprocess.run(pip, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode == 0:
        return None
    output = done.stdout + done.stderr
    missing = NO_WHEEL.search(output)
    # pip says the same of a package when it cannot reach the index.
    if missing and not NO_NETWORK.search(output):
        return missing[1]
    sys.exit(f"{output}The install failed; the cause is above. Check the network, then run this again.")


def run(*command: str | Path, quietly: bool = False) -> bool:
    return subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=quietly).returncode == 0


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    with Path(__file__).open() as lock:
        try:
            # `scripts/run` and `scripts/test` may start together.
            fcntl.flock(lock, fcntl.LOCK_EX)
            main(set(sys.argv[1:]))
        except KeyboardInterrupt:
            say("Stopped. Run this again to finish the install.")
            sys.exit(130)
