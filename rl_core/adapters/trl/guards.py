"""What would stop a run, found before any weights are downloaded or loaded."""

from collections.abc import Callable, Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

import torch

from rl_core import devices, processes
from rl_core.adapters.trl import vllm_limits
from rl_core.adapters.trl.arguments import trl_arguments
from rl_core.adapters.trl.config import TRLConfig, TRLGRPOConfig
from rl_core.adapters.trl.data import Data, load_data
from rl_core.adapters.trl.estimate import gpu_bytes, prompt_tokens
from rl_core.algorithms.real.preflight import failure as failure
from rl_core.errors import InputError, blaming, brief, suggest
from rl_core.hub import Repository
from rl_core.lm.memory import EVERY_MATRIX
from rl_core.lm.real import models, packages
from rl_core.lm.real.packages import missing_extra as missing_extra
from rl_core.lm.real.settings import HEAD_REFUSAL


def download(config: TRLConfig) -> None:
    """Agree to download the model and the data, whatever their size, if the run could start."""
    refuse_obstacles(config)
    for repository in repositories(config):
        repository.fetch(agreed=True)


def refuse_obstacles(config: TRLConfig) -> None:
    if found := _local_errors(config) or _errors_in_the_hubs_config(config):
        raise InputError("\n".join(map(str, found)), *(key for one in found for key in one.keys))


def local_obstacles(config: TRLConfig) -> list[str]:
    """All that can be known without the network."""
    return [*map(str, _local_errors(config))]


def _local_errors(config: TRLConfig) -> list[InputError]:
    return [
        *_blamed(missing_extra() or packages.untested_versions()),
        *_blamed(_cuda_obstacles(config), "device"),
        *_blamed(_gpu_obstacles(config), "device"),
        *_blamed(_vllm_obstacles(config), "vllm"),
        *_blamed(target_obstacles(config), "lora_targets"),
        *_raised(lambda: trl_arguments(config, processes.count()), "micro_batch"),
        *_raised(lambda: models.locate(config.model), "model"),
        *_raised(lambda: _read_local_data(config), "data"),
    ]


def repositories(config: TRLConfig) -> list[Repository]:
    """Those of the model and the data that are on the hub. A bad name is a local obstacle."""
    found: list[object] = []
    failure(lambda: found.append(models.locate(config.model)))
    return [source for source in (*found, config.data_on_hub()) if isinstance(source, Repository)]


def target_obstacles(config: TRLConfig) -> Iterator[str]:
    """What the names alone give away. `loading` tries the others on the model."""
    names = [target.rpartition(".")[2] for target in config.lora_targets or []]
    if "lm_head" in names:
        yield HEAD_REFUSAL
    elif models.PRESETS.get(config.model, config.model).partition("@")[0] in models.SHAPES:
        known = (*EVERY_MATRIX, "embed_tokens")
        for name in [name for name in names if name not in known][:1]:
            yield f"lora_targets: the model has no matrix {brief(name)}. {suggest(name, known)}"


def _raised(check: Callable[[], object], *keys: str) -> list[InputError]:
    try:
        with blaming(*keys):
            check()
    except InputError as error:
        return [error]
    return []


def _blamed(obstacles: Iterable[str], *keys: str) -> list[InputError]:
    return [InputError(obstacle, *keys) for obstacle in obstacles]


def _read_local_data(config: TRLConfig) -> Data | None:
    if config.data_on_hub():
        return None
    parquet = (config.data or "").endswith(".parquet")
    if not parquet or find_spec("pyarrow"):  # which comes with the extra
        return load_data(config)
    return None


def _cuda_obstacles(config: TRLConfig) -> Iterator[str]:
    # Whether each option is on, the package that provides it, and the setting that does without.
    options = {
        "QLoRA": (config.qlora, "bitsandbytes", "qlora=false"),
        "vLLM": (getattr(config, "vllm", False), "vllm", "vllm=false"),
        "a paged optimiser": (config.optimiser != "adamw", "bitsandbytes", "optimiser=adamw"),
    }
    used = {name: (package, setting) for name, (on, package, setting) in options.items() if on}
    fault = devices.fault("cuda") if used else None
    if not used:
        yield from failure(lambda: devices.choose(config.device))
    elif fault or config.device in ("cpu", "mps"):
        why = f"it does not work here ({fault})" if fault else f"device is {config.device}"
        without = " ".join(setting for _, setting in used.values())
        if fault and config.device == "cuda":
            without += " device=cpu dtype=float32"
        yield (
            f"CUDA is needed for {' and '.join(used)}, but {why}. Train on an NVIDIA GPU, or do "
            f"without: --set {without}"
        )
    elif not missing_extra():
        for name, (package, setting) in used.items():
            for problem in packages.cuda_package_faults(package):
                yield f"For {name}: {problem} (or do without: --set {setting})"


def _gpu_obstacles(config: TRLConfig) -> Iterator[str]:
    if config.device not in ("cuda", "auto") or devices.fault("cuda"):
        return
    if (count := torch.cuda.device_count()) > 1 and processes.count() == 1:
        yield (
            f"One process sees {count} GPUs. Use them all with `accelerate launch`, or choose one "
            "with CUDA_VISIBLE_DEVICES=0."
        )
    if config.dtype == "bfloat16" and not torch.cuda.is_bf16_supported():
        yield "dtype: this GPU has no bfloat16. Use --set dtype=float32."


def _vllm_obstacles(config: TRLConfig) -> Iterator[str]:
    if not (isinstance(config, TRLGRPOConfig) and config.vllm):
        return
    yield from vllm_limits.sampling_obstacles(config)
    yield from vllm_limits.batch_obstacles(config, processes.count())
    if not missing_extra() and not failure(lambda: models.locate(config.model)):
        source = models.locate(config.model)
        yield from _share_obstacles(config, source, models.at_hand(source))


def _share_obstacles(
    config: TRLConfig, source: Path | Repository, folder: Path | None
) -> Iterator[str]:
    if not (isinstance(config, TRLGRPOConfig) and config.vllm):
        return
    if (shape := models.shape(source, folder)) and (gpu := gpu_bytes()):
        try:
            data = _read_local_data(config)
        except InputError:  # an obstacle of its own
            data = None
        yield from vllm_limits.share_obstacles(config, shape, prompt_tokens(folder, data), gpu)


def _errors_in_the_hubs_config(config: TRLConfig) -> list[InputError]:
    """Whether these settings suit a model depends on its layers, which config.json describes."""
    source = models.locate(config.model)
    depends = config.lora_targets or config.lora_dropout or getattr(config, "vllm", False)
    if not depends or isinstance(source, Path) or source.cached():
        return []
    from rl_core.lm.real.loading import check_targets_without_weights

    folder = models.fetch_config(source)
    return [
        *_raised(lambda: check_targets_without_weights(config, folder), "lora_targets", "model"),
        *_blamed(_share_obstacles(config, source, folder), "vllm_memory", "vllm"),
    ]
