"""The memory estimate against measured peaks: `python -m benchmarks.memory [NAME ...]`.

Each setting trains SmolLM2-135M (a download of 272 MB) for two steps, in a process of its own.
Exits 1 unless every estimate is from 1 to 1.5 times its peak.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.record import train
from rl_core.errors import suggest

SETTINGS: dict[str, tuple[str, dict[str, Any]]] = {
    "grpo": ("smollm2-grpo", {"micro_batch": 8, "max_tokens": 40}),
    "sft": ("smollm2-sft", {"batch": 4, "lora_rank": 64, "gradient_checkpointing": True}),
    "wide": ("smollm2-sft", {"batch": 2, "micro_batch": 2, "lora_rank": 128}),
    "dpo": ("smollm2-dpo", {"batch": 1, "lora_dropout": 0.05, "gradient_checkpointing": False}),
}


def measure(name: str, folder: Path) -> dict[str, Any]:
    recipe, settings = SETTINGS[name]
    settings = settings | {"steps": 2, "eval_problems": 2, "device": "cpu"}
    if name == "dpo":
        text = (
            "The quick brown fox jumps over the lazy dog. " * 15 + "And then it lies down."
        )  # 192 tokens
        rows = ({"prompt": f"{n}?", "chosen": text, "rejected": f"No. {text}"} for n in range(8))
        (folder / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
        settings |= {"data": "rows.jsonl", "max_length": 192, "warmup": 0}
    return train(recipe, settings, folder / name, "--yes")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.memory", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", default=[*SETTINGS])
    names, ratios = parser.parse_args().names, []
    for name in set(names) - SETTINGS.keys():
        parser.error(f"There is no setting '{name}'. {suggest(name, SETTINGS)}")
    with tempfile.TemporaryDirectory() as scratch:
        for name in dict.fromkeys(names):
            card = measure(name, Path(scratch))
            estimate, peak = card["memory_estimate_mb"], card["peak_memory_mb"]
            ratios.append(estimate["total"] / peak)
            print(
                f"{name}: peak {peak} MB, ratio {ratios[-1]:.2f}, estimate {estimate}", flush=True
            )
    sys.exit(0 if all(1 <= ratio <= 1.5 for ratio in ratios) else 1)


if __name__ == "__main__":
    main()
