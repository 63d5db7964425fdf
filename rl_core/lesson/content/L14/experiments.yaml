smollm2-grpo: {recipe: smollm2-grpo, seeds: 1, real_model: true}
