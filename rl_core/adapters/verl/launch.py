"""The launch script, and the packages that it needs.

A value passes through bash, Hydra's override grammar and OmegaConf. Each has its own quoting.
"""

import json
import re
import shlex
from typing import Any

from rl_core.errors import InputError, brief
from rl_core.hub import Repository
from rl_core.lm.real import models

VERL_VERSION = "0.9.0"
REQUIREMENTS = f"""\
# pip install -r requirements.txt, in a new environment of Python 3.11 or later, on each node.
verl[vllm]=={VERL_VERSION}
vllm==0.24.0
# verl's trainer imports these, but verl does not ask for them.
TransferQueue==0.1.8
orjson
# For the copy of rl_core in library/. torch comes with vLLM.
filelock
gymnasium
jinja2
numpy
psutil
pydantic
pyyaml
safetensors
# Add any other package that your own task imports.
"""
_LAUNCH = r"""#!/usr/bin/env bash
# Trains with verl {version}. Arguments are passed on to it, as more overrides.
set -euo pipefail
cd -- "$(dirname -- "$0")"

if [[ $PWD == *'${{'* || $PWD == *::* ]]; then
  echo 'verl cannot read a path with ${{ or :: in it. Move or rename this folder.' >&2
  exit 2
fi
python3 -c '
import importlib.util, sys
names = "verl", "vllm", "transfer_queue", "orjson"
if missing := [name for name in names if not importlib.util.find_spec(name)]:
    sys.exit(f"python3 lacks {{missing}}. In this folder: pip install -r requirements.txt")
'
python3 reward.py  # fails unless the task rewards here as it did where it was exported
# Ray's workers start in another folder, so paths are absolute. This one is escaped for Hydra,
here=$(printf %s "$PWD" | sed -E "s/(\\\\*)'/\1\1\\\\'/g")
# and once more for the data files, whose names are read as patterns.
pattern=$(printf %s "$here" | sed 's/[[*?]/[&]/g')
{prepare}
exec python3 -m verl.trainer.main_ppo \
  {arguments} \
  "$@"
"""
_PATHS = {
    "data.train_files": "$pattern/train.jsonl",
    "data.val_files": "$pattern/held_out.jsonl",
    "reward.custom_reward_function.path": "$here/reward.py",
    "trainer.default_local_dir": "$here/checkpoints",
}


def launch_script(model: str, settings: dict[str, Any]) -> str:
    source, paths, prepare = models.locate(model), dict(_PATHS), ""
    if isinstance(source, Repository) and source.revision:  # verl has no setting for a revision
        download = ["hf", "download", source.name, "--revision", source.revision]
        prepare = shlex.join([*download, "--local-dir", "model"])
        paths["actor_rollout_ref.model.path"] = "$here/model"
    else:
        location = source.name if isinstance(source, Repository) else source.as_posix()
        settings = {"actor_rollout_ref.model.path": location} | settings
    arguments = [f"\"{key}='{path}'\"" for key, path in paths.items()]
    arguments += [shlex.quote(f"{key}={for_hydra(value)}") for key, value in settings.items()]
    return _LAUNCH.format(
        version=VERL_VERSION, prepare=prepare, arguments=" \\\n  ".join(arguments)
    )


def for_hydra(value: object) -> str:
    """Text is always quoted, or a run called `null` or `inf` would not be text."""
    if isinstance(value, list):
        return f"[{','.join(map(for_hydra, value))}]"
    if not isinstance(value, str):
        return json.dumps(value)
    if "${" in value:  # verl resolves its config in place, which uses up an escape
        raise InputError(f"verl would take the ${{ in {brief(value)} for a variable. Rename it.")
    # A backslash is itself, except in a run of them that ends at a quotation mark.
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", value).replace('"', '\\"') + '"'
