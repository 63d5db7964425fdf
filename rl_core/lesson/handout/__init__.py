"""What a teacher gives a class, made from the built notebooks: `rl-core handout`."""

__all__: list[str] = []
