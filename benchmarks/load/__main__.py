import asyncio
import json
import os
import resource
import sys
from argparse import ArgumentParser
from collections.abc import Mapping

from benchmarks.load.capacity import measure_capacity
from benchmarks.load.cost import measure_cost
from benchmarks.load.faults import VARIABLES, survive_faults
from benchmarks.load.injectors import ProductionInjector, SqliteInjector
from benchmarks.load.moments import MOMENTS, measure_moments
from benchmarks.load.soak import soak
from benchmarks.load.temporary_site import temporary_site
from benchmarks.load.tournament import measure_tournament


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.load")
    runs = parser.add_subparsers(dest="run", required=True)
    cost = runs.add_parser("cost", help="CPU per action, beside an echo consumer.")
    capacity = runs.add_parser("capacity", help="A crowd in races of eight on one process.")
    capacity.add_argument("--players", type=int, default=1000)
    capacity.add_argument("--seconds", type=int, default=60)
    capacity.add_argument(
        "--turnover", action="store_true", help="Races end and begin, on the worker's deals."
    )
    tournament = runs.add_parser("tournament", help="One live round, with spectators, on one process.")
    tournament.add_argument("--players", type=int, default=1000)
    tournament.add_argument("--seconds", type=int, default=60)
    moments = runs.add_parser("moments", help="A crowd arrives, finishes or returns at once.")
    moments.add_argument("--only", nargs="+", choices=MOMENTS, default=[])
    soaking = runs.add_parser("soak", help="Races, dailies and tournaments, turning over for an hour.")
    soaking.add_argument("--players", type=int, default=1000)
    soaking.add_argument("--seconds", type=int, default=3600)
    for run in (cost, capacity, tournament, moments, soaking):
        run.add_argument("--production", action="store_true", help="PostgreSQL and Redis, not SQLite.")
        run.add_argument("--processes", type=int, default=1)
        run.add_argument("--server", default="daphne")
    faults = runs.add_parser("faults", help="Breaks each part of a site in turn, while a crowd plays.")
    faults.add_argument("--players", type=int, default=24, help="How many race. 24 more play.")
    faults.add_argument(
        "--sqlite", action="store_true", help="Use the default site, not PostgreSQL and Redis."
    )
    faults.add_argument("--faults", type=int, default=150)
    faults.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    breaking = args.run == "faults"
    report: Mapping[str, object]
    if breaking:
        os.environ.update(VARIABLES)
        injector = SqliteInjector if args.sqlite else ProductionInjector
        production, servers = not args.sqlite, injector.SERVERS
    else:
        production, servers = args.production, [[f"--processes={args.processes}", f"--server={args.server}"]]
    real_supply = args.run == "soak" or (args.run == "capacity" and args.turnover)
    with temporary_site(production=production, servers=servers, real_supply=real_supply) as site:
        try:
            if breaking:
                report = asyncio.run(
                    survive_faults(site, injector, players=args.players, faults=args.faults, seed=args.seed)
                )
            elif args.run == "cost":
                report = asyncio.run(measure_cost(site))
            elif args.run == "moments":
                report = asyncio.run(measure_moments(site, args.only))
            elif args.run == "soak":
                report = asyncio.run(soak(site, players=args.players, seconds=args.seconds))
            elif args.run == "tournament":
                report = asyncio.run(measure_tournament(site, players=args.players, seconds=args.seconds))
            else:
                report = asyncio.run(
                    measure_capacity(site, players=args.players, seconds=args.seconds, turnover=args.turnover)
                )
        except BaseException:
            for server in site.servers:
                print(server.output[-5000:], file=sys.stderr)
            raise
    print(
        json.dumps({name: round(x, 3) if isinstance(x, float) else x for name, x in report.items()}, indent=2)
    )
    sys.exit(bool(report["faults"]))


main()
