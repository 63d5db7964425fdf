"""The files of an export: data, a reward function that needs only Python, and a launch script."""

import json
import re
from pathlib import Path

import rl_core
from rl_core.adapters.trl import TRLGRPOConfig, guards, models
from rl_core.adapters.trl.data import Data, Example, data_on_hub, load_data
from rl_core.adapters.verl.launch import REQUIREMENTS, VERL_VERSION, launch_script
from rl_core.adapters.verl.recipe import Job
from rl_core.adapters.verl.settings import not_carried_over, verl_settings
from rl_core.errors import InputError
from rl_core.files import read_text, sha256
from rl_core.tasks import gsm8k
from rl_core.tasks.countdown import full_size

SCHEMA_VERSION = 1
_TEMPLATE_TOKENS = 64  # room for what a chat template adds
# The verifiers and all that they import. verl's environment then needs nothing of ours.
_COPIED = (
    "errors.py",
    "files.py",
    "tasks/countdown/parsing.py",
    "tasks/countdown/puzzles.py",
    "tasks/countdown/verifier.py",
    "tasks/gsm8k/verifier.py",
    "tasks/numbers/__init__.py",
    "tasks/numbers/amounts.py",
    "tasks/numbers/answers.py",
    "tasks/numbers/context.py",
    "tasks/numbers/markup.py",
    "tasks/thinking.py",
)
_REWARD = '''"""The reward, with verl's signature. Keep rl_core_verifiers/ beside this file."""

import json
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent))

from rl_core_verifiers.tasks.{verifier}.verifier import score

WEIGHTS = {weights!r}


def compute_score(data_source, solution_str, ground_truth, extra_info=None, **others):
    """verl trains on `score`, and reports `acc` and the rest."""
    verdicts = vars(score(solution_str, **json.loads(ground_truth)))
    verdicts = {{name: float(passed) for name, passed in verdicts.items()}}
    total = sum(weight * verdicts[name] for name, weight in WEIGHTS.items())
    return {{"score": total, "acc": verdicts["correct"], **verdicts}}
'''


def export_files(job: Job, name: str) -> dict[str, str]:
    """Each file's name and text. export.json describes the others."""
    config, data = job.config, _data(job.config)
    if len(data.train) < config.prompts:
        raise InputError(
            f"prompts ({config.prompts}) is above the data's {len(data.train)} problems. Lower it."
        )
    # No token is shorter than a byte.
    chats = (example["prompt"] for example in data.train + data.held_out)
    longest = max(sum(len(turn["content"].encode()) for turn in chat) for chat in chats)
    name = re.sub(r"[^\w-]", "_", name)
    settings = verl_settings(job, name, longest + _TEMPLATE_TOKENS, _context(config.model))
    verifier = "countdown" if config.task == "countdown" else "gsm8k"
    files = {
        "train.jsonl": _rows(data.train, config.task),
        "held_out.jsonl": _rows(data.held_out, config.task),
        "reward.py": _REWARD.format(verifier=verifier, weights=config.weights()),
        "launch.sh": launch_script(config.model, settings),
        "requirements.txt": REQUIREMENTS,
    }
    for module in _COPIED:
        source = read_text(Path(rl_core.__file__).parent / module)
        files[f"rl_core_verifiers/{module}"] = source.replace(
            "from rl_core.", "from rl_core_verifiers."
        )
    summary = {
        "schema_version": SCHEMA_VERSION,
        "verl": VERL_VERSION,
        "config": config.model_dump(mode="json") | job.cluster.model_dump(),
        "problems": {"train": len(data.train), "held_out": len(data.held_out)},
        "rows": data.ledger.summary(),
        "settings": settings,
        "not_carried_over": not_carried_over(config),
        "files": {name: sha256(text) for name, text in files.items()},
    }
    return files | {"export.json": json.dumps(summary, indent=2, ensure_ascii=False) + "\n"}


def _context(model: str) -> int | None:
    """Known for a preset and for a folder."""
    source = models.locate(model)
    shape = models.shape(source, source if isinstance(source, Path) else None)
    return shape.context if shape else None


def _data(config: TRLGRPOConfig) -> Data:
    any_will_do = config.task == "countdown" and config.data_sha256 is None
    if any_will_do and config.data == full_size.USUAL_FILE and not Path(config.data).exists():
        return load_data(config.model_copy(update={"data": None}))
    needs_extra = data_on_hub(config) or (config.data or "").endswith(".parquet")
    if needs_extra and (missing := guards.missing_extra()):
        raise InputError(missing[0])
    return load_data(config)


def _rows(examples: list[Example], task: str) -> str:
    lines = []
    for index, example in enumerate(examples):
        problem = example["problem"]
        keys = ("answer",) if isinstance(problem, gsm8k.Problem) else ("numbers", "target")
        truth = json.dumps({key: getattr(problem, key) for key in keys})
        row = {
            "data_source": task,
            "prompt": example["prompt"],
            "reward_model": {"style": "rule", "ground_truth": truth},
            "extra_info": {"index": index},
        }
        lines.append(json.dumps(row, ensure_ascii=False) + "\n")
    return "".join(lines)
