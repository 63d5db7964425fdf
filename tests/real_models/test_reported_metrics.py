"""A report can name and explain all that the TRL trainers log."""

import pytest

from rl_core.runs.report.texts import Texts

pytest.importorskip("trl")


@pytest.mark.parametrize("language", ["ko", "en"])
def test_every_metric_has_a_name_and_a_meaning(language):
    from rl_core.adapters.trl import grpo, supervised

    logged = grpo._TAKEN - {"schema_version", "step", "spent", "held_out"}
    logged |= {*supervised.TRLSFTTrainer.METRICS, *supervised.TRLDPOTrainer.METRICS}
    text = Texts(language)
    assert [k for k in logged if not (text.find(f"name.{k}") and text.find(f"meaning.{k}"))] == []
