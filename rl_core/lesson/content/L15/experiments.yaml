agent-pretrain: {recipe: agent-pretrain, seeds: 1, ships: agent-base, confirm_steps: 10}
calculator-grpo: {recipe: calculator-grpo, seeds: 3}
lookup-grpo: {recipe: lookup-grpo, seeds: 3}
calculator-reinforce: {recipe: calculator-grpo, seeds: 3, set: {algorithm: reinforce, eval_every: 40}}
calculator-every-call:
  recipe: calculator-grpo
  seeds: 3
  set: {credit: process, process_reward: every_call, eval_every: 40}
calculator-first-call:
  recipe: calculator-grpo
  seeds: 3
  set: {credit: process, process_reward: first_call, eval_every: 40}
