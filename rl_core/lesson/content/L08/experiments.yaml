# Bounds that no ratio reaches switch the clip off.
cartpole-unclipped: {recipe: cartpole-ppo, set: {clip_low: 1, clip_high: 1000000000}}
