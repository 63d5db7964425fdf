"""How the reader's time and memory grow with a file's rows: `python -m benchmarks.rows`.

Each file is read and split in a process of its own. The time is the CPU's, and the memory is the
peak of Python's allocations, taken in a second pass since tracing them is slow. It fails if ten
times the rows take over fifteen times either.
"""

import csv
import json
import sys
import tempfile
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from pyarrow import Table, parquet

from rl_core.tasks import rows

FEW, MANY, WORST_RATIO = 5_000, 50_000, 15


def write(path: Path, count: int) -> None:
    values = [
        {"prompt": f"주문 {n}, where is it? " * 4, "completion": f"On its way, in {n} days. " * 8}
        for n in range(count)
    ]
    if path.suffix == ".parquet":
        parquet.write_table(Table.from_pylist(values), path)
        return
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".json":
            json.dump(values, file, ensure_ascii=False)
        elif path.suffix == ".jsonl":
            file.writelines(json.dumps(value, ensure_ascii=False) + "\n" for value in values)
        else:
            writer = csv.DictWriter(file, values[0], delimiter="\t,"[path.suffix == ".csv"])
            writer.writeheader()
            writer.writerows(values)


def measure(path: Path) -> tuple[float, float]:
    """Seconds and megabytes."""

    def load() -> None:
        source, columns = rows.fetch(str(path)), rows.SUPERVISED_COLUMNS
        rows.load(source, columns, rows.supervised, lambda one: one["prompt"], rows.Ledger())

    start = time.process_time()
    load()
    seconds = time.process_time() - start
    tracemalloc.start()
    load()
    return seconds, tracemalloc.get_traced_memory()[1] / 1e6


def main() -> None:
    ratios = []
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, max_tasks_per_child=1) as pool,
    ):
        for suffix in (".csv", ".tsv", ".json", ".jsonl", ".parquet"):
            path, costs = Path(folder, f"rows{suffix}"), []
            for count in (FEW, MANY):
                write(path, count)
                costs.append(pool.submit(measure, path).result())
            (few_s, few_mb), (many_s, many_mb) = costs
            ratios += [many_s / few_s, many_mb / few_mb]
            print(
                f"{suffix:9}{FEW:,} rows {few_s:.2f} s, {few_mb:.0f} MB; {MANY:,} rows "
                f"{many_s:.2f} s, {many_mb:.0f} MB; {ratios[-2]:.1f} times the time, "
                f"{ratios[-1]:.1f} times the memory"
            )
    sys.exit(max(ratios) > WORST_RATIO)


if __name__ == "__main__":
    main()
