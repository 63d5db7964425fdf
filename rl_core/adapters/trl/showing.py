"""A config's data as its trainer will see it, found without loading the model."""

from rl_core import machine
from rl_core.adapters.trl.config import TRLConfig, TRLRowsConfig
from rl_core.adapters.trl.data import Example, as_read, load_data
from rl_core.adapters.trl.tokenizing import lengths_for
from rl_core.lm.real import models
from rl_core.tasks import rows


def preview(config: TRLConfig) -> rows.Preview:
    """Rows are measured only if the model's tokenizer is at hand. The model is never fetched."""
    folder = None
    if isinstance(config, TRLRowsConfig) and not machine.missing_packages("laptop"):
        folder = models.at_hand(models.locate(config.model))
    data = load_data(config, lengths_for(config, folder) if folder else None)
    if isinstance(config, TRLRowsConfig) and not folder:
        data.ledger.note(
            "max_length",
            "not checked, as the model's tokenizer is not here yet. `train` will leave out and "
            f"count the rows over {config.max_length} tokens.",
        )
    source = data.source.setting if data.source else str(config.task)
    train, held_out = map(_shown, data.train), map(_shown, data.held_out)
    return rows.preview(source, data.sizes, train, held_out, data.ledger)


def _shown(example: Example) -> Example:
    shown = as_read(example)
    answer = getattr(shown.pop("problem", None), "answer", "")
    return shown if answer in ("", None) else shown | {"answer": str(answer)}
