smollm2-group: {recipe: smollm2-group, seeds: 3, real_model: true}
smollm2-grpo: {recipe: smollm2-grpo, seeds: 1, real_model: true}
