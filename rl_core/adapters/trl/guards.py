"""What would stop a run, found before anything is downloaded or loaded."""

import sys
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path

from rl_core import devices, machine
from rl_core.adapters.trl import models, sources
from rl_core.adapters.trl.arguments import trl_arguments
from rl_core.adapters.trl.config import TRLConfig
from rl_core.adapters.trl.data import load_data
from rl_core.errors import InputError
from rl_core.hub import Repository
from rl_core.runs import processes

ROOT = Path(__file__).parents[3]  # the project's folder, unless it was installed from a wheel


def download(config: TRLConfig) -> None:
    """Agree to download the model and the data, whatever their size, if the run could start."""
    refuse_obstacles(config)
    for repository in repositories(config):
        repository.fetch(agreed=True)


def refuse_obstacles(config: TRLConfig) -> None:
    if found := local_obstacles(config):
        raise InputError("\n".join(found))


def local_obstacles(config: TRLConfig) -> list[str]:
    """All that can be known without the network."""
    return [
        *missing_extra(),
        *_cuda_obstacles(config),
        *failure(lambda: trl_arguments(config, processes.count())),
        *failure(lambda: models.locate(config.model)),
        *failure(lambda: _read_local_data(config)),
    ]


def repositories(config: TRLConfig) -> list[Repository]:
    """Those of the model and the data that are on the hub. A bad name is a local obstacle."""
    found: list[object] = []
    failure(lambda: found.append(models.locate(config.model)))
    failure(lambda: found.append(sources.locate(config)))
    return [source for source in found if isinstance(source, Repository)]


def missing_extra() -> list[str]:
    if not (missing := machine.missing_packages("laptop")):
        return []
    python = Path(sys.executable).as_posix()
    python = f'"{python}"' if " " in python else python  # PowerShell runs no quoted program
    command = f"{python} -m pip install {' '.join(machine.EXTRAS['laptop'])}"
    if (ROOT / "constraints.txt").is_file():
        root = ROOT.as_posix()
        command = f'{python} -m pip install -c "{root}/constraints.txt" -e "{root}[laptop]"'
    return [f"Real models need the laptop extra ({', '.join(missing)}). Install it: {command}"]


def failure(check: Callable[[], object]) -> list[str]:
    try:
        check()
    except InputError as error:
        return [str(error)]
    return []


def _read_local_data(config: TRLConfig) -> None:
    if isinstance(sources.locate(config), Repository):
        return
    parquet = (config.data or "").endswith(".parquet")
    if not parquet or find_spec("pyarrow"):  # which comes with the extra
        load_data(config)


def _cuda_obstacles(config: TRLConfig) -> Iterator[str]:
    # Whether each option is on, the package that provides it, and the setting that does without.
    options = {
        "QLoRA": (config.qlora, "bitsandbytes", "qlora=false"),
        "vLLM": (getattr(config, "vllm", False), "vllm", "vllm=false"),
        "a paged optimiser": (config.optimiser != "adamw", "bitsandbytes", "optimiser=adamw"),
    }
    used = {name: rest for name, (on, *rest) in options.items() if on}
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
    else:
        for name, (package, setting) in used.items():
            if not find_spec(package):
                yield f"{package} is needed for {name}. `pip install {package}`, or --set {setting}"
