import asyncio
import json
import resource
from argparse import ArgumentParser

from benchmarks.supply.measurements import MEASUREMENTS


async def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.supply")
    parser.add_argument("--only", nargs="+", choices=MEASUREMENTS, default=list(MEASUREMENTS))
    parser.add_argument(
        "--seconds",
        type=int,
        default=120,
        help="How long `crowd` lasts. `practice`, `fair` and `loop` scale with it.",
    )
    args = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    for name in args.only:
        report = await MEASUREMENTS[name](args.seconds)
        rounded = {key: round(x, 2) if isinstance(x, float) else x for key, x in report.items()}
        print(json.dumps({name: rounded}, indent=2), flush=True)


asyncio.run(main())
