"""The learner's own copies of the notebooks: upgrading them, their progress, and JupyterLab."""

from rl_core.workspace.notebooks import shipped_notebooks
from rl_core.workspace.words import system_language

__all__ = ["shipped_notebooks", "system_language"]
