"""`python start.py bench`: how many times as fast we are as the standard tool, on the same work."""

import argparse
import importlib
import json
from statistics import median

from benchmarks.speed.race import ROUNDS, Race

# Each name's module, and the ratio that we aim for. A module is imported only when it is run.
PAIRS = {
    "real_grpo_vs_trl": ("real", 2.0),
    "grpo_vs_trl": ("grpo", 3.0),
    "chain_vs_trl": ("chain", 2.5),
    "sampler_vs_transformers": ("sampler", 1.5),
    "solve_vs_sb3": ("solve", 2.0),
    "audit_vs_papermill": ("audit", 1.7),
}


def report(name: str, race: Race) -> str:
    def spread(values: list[float]) -> str:
        return f"{median(values):.2f} ({min(values):.2f} to {max(values):.2f})"

    ours, theirs = (spread([lap.seconds for lap in laps]) for laps in (race.ours, race.theirs))
    ratio, target = spread(race.ratios) if race.paired else f"{race.ratio:.2f}", PAIRS[name][1]
    return (
        f"{name}: {ratio} times as fast. "
        f"The target of {target:g} is {'met' if race.ratio >= target else 'missed'}.\n"
        f"  Seconds: ours {ours}, theirs {theirs}."
    )


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python start.py bench",
        description="Time our code against the standard tools. Leave the machine idle meanwhile.",
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(PAIRS)}")
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="default: %(default)s")
    parser.add_argument("--json", action="store_true", help="end with each name's ratio, as JSON")
    options = parser.parse_args(arguments)
    if unknown := [name for name in options.names if name not in PAIRS]:
        parser.error(f"there is no benchmark '{unknown[0]}'. Choose from {', '.join(PAIRS)}.")
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more.")

    import torch

    from benchmarks.speed import efficiency

    torch.set_num_threads(1)
    print(f"Medians of {options.rounds} rounds, with the lowest and the highest.", flush=True)
    ratios = {}
    for name in dict.fromkeys(options.names or PAIRS):
        race = importlib.import_module(f"benchmarks.speed.{PAIRS[name][0]}").measure(options.rounds)
        ratios[name] = round(race.ratio, 3)
        print(report(name, race), flush=True)
        if name == "grpo_vs_trl":
            print(efficiency.describe(), flush=True)
    if options.json:
        print(json.dumps(ratios))


if __name__ == "__main__":
    main()
