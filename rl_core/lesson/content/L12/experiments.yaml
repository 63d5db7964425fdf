countdown-grpo: {recipe: countdown-grpo}
countdown-rloo: {recipe: countdown-rloo}
countdown-shuffled: {recipe: countdown-grpo, set: {shuffle_rewards: true}}
countdown-weak: {recipe: countdown-grpo, set: {base: countdown-weak}}
