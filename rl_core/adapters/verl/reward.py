"""The task's reward, with verl's signature. An export has this file unchanged, as reward.py.

`python3 reward.py` checks that it gives here what it gave where the export was made.
"""

import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE / "library"))

from rl_core.adapters.verl.scorer import Scorer  # noqa: E402
from rl_core.errors import CodeError, InputError  # noqa: E402


def compute_score(
    data_source: str, solution_str: str, ground_truth: str, extra_info: Any = None, **others: Any
) -> dict[str, float]:
    """verl trains on `score`, and reports `acc` and the rest."""
    return _scorer(solution_str, ground_truth)


if __name__ == "__main__":
    try:
        Scorer.of_export(HERE).check(HERE)
    except (CodeError, InputError) as error:
        sys.exit(str(error))
else:
    _scorer = Scorer.of_export(HERE)
