"""`kill -9` in the middle of a backup and of a restore."""

import gzip
import os
import subprocess

from accounts.models import Player
from games.models import Deal
from tests import factories
from tests.processes import command_line, environment, eventually, shared_database_url, spiderette


def test_neither_leaves_half_a_thing_and_a_second_try_works(transactional_db, new_site, tmp_path):
    factories.win(factories.game())
    # Slow to compress, and larger than a pipe.
    Deal.objects.update(position=Deal.objects.get().position | {"padding": os.urandom(6_000_000).hex()})
    old_site, file = {"DATABASE_URL": shared_database_url()}, tmp_path / "site.jsonl.gz"
    with subprocess.Popen(command_line("backup", file), env=environment(**old_site)) as saving:
        eventually(lambda: any(each.stat().st_size for each in tmp_path.glob(".backup-*/*")), every=0.002)
        saving.kill()
    assert (saving.returncode, file.exists()) == (-9, False)
    assert spiderette("backup", file, **old_site).returncode == 0

    content = file.read_bytes()
    assert b"accounts_player" in gzip.GzipFile(file).read(100_000)
    restore = command_line("restore", "-")
    with subprocess.Popen(restore, env=environment(**new_site), stdin=subprocess.PIPE) as restoring:
        # This returns once the players have been read, and the deal has not.
        restoring.stdin.write(content[: len(content) // 2])
        restoring.stdin.flush()
        restoring.kill()
    done = spiderette("restore", file, **new_site)
    assert done.returncode == 0, done.stderr
    report = "from spiderette_site.audit import faults; print(Player.objects.get(), list(faults()))"
    assert spiderette("shell", "-v0", "-c", report, **new_site).stdout == f"{Player.objects.get()} []\n"
