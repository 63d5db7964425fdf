"""L17's exercise."""

from rl_core.lesson.exercise import Exercise

EXERCISES = {"size": Exercise(abs, cases=[(-1,)], mistakes={})}
