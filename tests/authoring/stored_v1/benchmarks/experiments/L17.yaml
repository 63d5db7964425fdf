my-bandit: {recipe: bandit-ucb, seeds: 1}
