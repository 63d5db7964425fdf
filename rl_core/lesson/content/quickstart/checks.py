"""The quickstart's exercise, which is one of L12's."""

from rl_core.lesson.content import exercises_of

EXERCISES = {"grpo_loss": exercises_of("L12")["grpo_loss"]}
