countdown-sft: {recipe: countdown-sft, seeds: 3}
