countdown-dpo: {recipe: countdown-dpo, seeds: 3}
countdown-dpo-pushed: {recipe: countdown-dpo, seeds: 3, set: {beta: 0.01, eval_every: 100}}
countdown-dpo-flipped: {recipe: countdown-dpo, seeds: 3, set: {flipped: 0.2, eval_every: 100}}
countdown-dpo-smoothed:
  recipe: countdown-dpo
  seeds: 3
  set: {label_smoothing: 0.2, eval_every: 100}
countdown-dpo-both:
  recipe: countdown-dpo
  seeds: 3
  set: {flipped: 0.2, label_smoothing: 0.2, eval_every: 100}
countdown-dpo-loosened:
  recipe: countdown-dpo
  seeds: 3
  set: {flipped: 0.2, beta: 0.1, eval_every: 100}
