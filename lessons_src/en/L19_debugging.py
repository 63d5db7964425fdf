# %% [markdown] id="title" src="hc04c7628a1"
# # L19 · Debugging: finding a fault that raises no error
#
# Seven colleagues have each written a GRPO loop. Every one runs to the end without an error message, and every one is wrong in exactly one place. Some even reach a good accuracy. As [L12](L12_grpo.ipynb) showed, the loss is near 0 whether a run is broken or not. So what should you look at? This time, nobody announces the fault.
#
# - Write three diagnostics, and tiny tasks whose outcome is known beforehand.
# - Read curves and responses to diagnose seven runs, and repair their code.
# - Write a whole GRPO loop from a blank cell, then use the same diagnostics on the library's trainer.
#
# The notebook runs to the end with no exercise solved, in about 1 minute. But the folded explanations and the later sections give the answers away, so read from the top.

# %% [markdown] id="diagnostics" src="hdbfb4dcc37"
# ## Log numbers whose right value you know
#
# If a run takes an hour, you can test only a few ideas a day. So debugging starts with shrinking the task. Today's is to copy the first of three letters: given `c a d :`, the model earns a reward of 1 by writing just `c` and stopping. The letters go from `a` to `d`, which makes 64 prompts, of which 16 are held out. An untrained one-layer model learns this in about 1 second.
#
# On a task so small, you can work out by hand what you ought to see. The model can write four letters and `<end>`. At first it picks among the five almost evenly, and it needs the right letter and then `<end>`, so accuracy should be near $1/5 \times 1/5 = 0.04$. A model that writes any one letter, without reading the prompt, gets 0.25. Keep both numbers in mind.
#
# The first diagnostic is the entropy of [L01](L01_probability.ipynb), which says whether the model is still trying different answers. Entropy is the expectation of $-\log p$. A rollout's tokens were drawn from that very distribution, so to estimate it, average their recorded log-probs and flip the sign. It starts at $\log 5 \approx 1.61$, and is 0 once the model always writes the same response.
#
# **Exercise 1.** Estimate the entropy over all the tokens where `mask` is true. Each of this section's three functions returns a tensor that holds one number.

# %% [markdown] id="entropy-hint" src="h73be26c166"
# `logprobs[mask]` gathers the values at the true places into one row.

# %% [markdown] id="gap-task" src="ha14483ad17"
# The second is the probability ratio. From sampling a batch until the first update on it, the model that sampled and the model being trained are the same, so at that moment every token's ratio must be 1. If a probability was 0.50 when sampled and comes out as 0.45 when computed again, the ratio is 0.9, and one of the two computations is wrong. We will call the farthest that any ratio lies from 1 the **ratio gap**. Whatever the seed or the learning rate, it should be nothing but rounding error.
#
# **Exercise 2.** Compute the ratio gap.

# %% [markdown] id="gap-hint" src="h9efa279c70"
# Subtract 1 from the ratio, take the absolute value, then take the maximum where `mask` is true.

# %% [markdown] id="tied-task" src="h2229addd5b"
# The third is the share of tied groups. When a group's rewards are all equal, its advantages are all 0. So read this share beside the gradient norm: the length of all the parameters' gradients, taken as one vector. When the share is 1 the gradient must be 0. Below 1 there is something to learn, so the gradient should not be 0.
#
# **Exercise 3.** Find the share of groups whose rewards are all equal.

# %% [markdown] id="tied-hint" src="h3c2fd2f58c"
# See whether each row's maximum equals its minimum. Booleans need `.float()` before they can be averaged.

# %% [markdown] id="healthy" src="h9290518318"
# ## First learn what a healthy run looks like
#
# Every loop today has the form `loop(model, prompts, reward, steps, watch)`. Each step samples 8 responses to each of 16 prompts, and calls `watch` once, just after computing the gradient, with the rollout, the log-probs computed again, and the rewards. That is where `follow`, below, logs the diagnostics that you have written. For accuracy it does not rely on the reward that the loop reports. It asks the model directly for its probability of writing each held-out answer.
#
# We start with a sound loop, on three seeds. What shape will the share of tied groups trace? Think of an accuracy of 0.04, and of 1.

# %% [markdown] id="healthy-reading" src="h62aad00304"
# Accuracy starts near 0.04, as we worked out, and averages {{healthy_end:.0%}} over the last 10 steps. Entropy comes down over dozens of steps. Tied groups are common at the start, when all responses are wrong; they thin out, and return at the end, when all are right. So an entropy of 0 with every group tied is not a fault in itself. The gradient norm may spike for a single step, but it comes down towards 0 as more groups tie. Its axis is logarithmic above 1.
#
# From now on, these three seeds' range is drawn as a grey band. Now and then even a right loop is unlucky: its accuracy drops to the floor partway, and stays there. That is why each run has three seeds. If one line strays, suspect luck first, and if all three do, a fault.
#
# Here are the suspects. All seven runs' faults are on the list, and three of its entries are in no run. Before you go on, guess where each would leave its mark on the six curves.
#
# | Name | Fault |
# |---|---|
# | `advantage_axis` | Responses are compared across problems, not within one |
# | `greedy` | Responses are sampled at temperature 0 |
# | `learning_rate` | The learning rate is too high |
# | `leftover_gradient` | Earlier steps' gradients are never cleared |
# | `loose_reward` | The marking is so loose that it pays without a solution |
# | `misaligned` | A response is marked against another problem's answer |
# | `old_logprobs` | The gradient also flows through the ratio's denominator |
# | `shift` | Log-probs are read from the logits one place over |
# | `sign` | The loss has the wrong sign |
# | `temperature` | Log-probs are computed again at another temperature than the sampling's |

# %% [markdown] id="flat" src="h0f7cf2ef70"
# ## Two runs stall, for different reasons
#
# The routine is the same for each run. Read the curves and the responses, put a suspect's name in place of the question mark, and only then look at the code. The seven authors have different habits, so many lines are unfamiliar but sound. Read without knowing what you are looking for, and those lines will eat your time.
#
# Run A's author says, "I think the learning rate is too low." If so, which curve should look like what? Each line is one seed, and the table under the figure has a few groups from the first seed's last step. Each response is in brackets, followed by the reward that the loop gave it. `[]` is a response that wrote `<end>` at once.

# %% [markdown] id="a-task" src="hdae6cdb31f"
# **Exercise 4.** This is run A's code. Change only what is wrong. The check does not read the code: it trains a few models with your loop, to see that the symptom has gone and that no new one has come.

# %% [markdown] id="a-hint" src="h623937ed8a"
# Of the loss's four arguments, only one should carry a gradient.

# %% [markdown] id="a-reading" src="h1596887774"
# <details><summary>What happened in run A</summary>
#
# The learning rate multiplies the gradient after it is computed, so however low it is, it cannot make the gradient 0. Some groups are not tied, so the reward is not to blame either. That leaves the loss. `clone()` copies the values but does not cut the graph, so the ratio's numerator and denominator move together, and their gradients cancel exactly. Use `detach()` or `rollout.logprobs`. With `greedy` the gradient would be 0 too, but then every group would be tied.
#
# </details>

# %% [markdown] id="b-intro" src="h20b1420ccb"
# Run B learns a little and stops. Its author says, "The model is so small that this is its limit." See at what value accuracy stops, and mark the table's responses yourself.

# %% [markdown] id="b-task" src="he00a36b79b"
# **Exercise 5.** Repair run B. `leave_one_out_advantages` is RLOO's advantage, from a deep dive of [L12](L12_grpo.ipynb): its baseline is the mean of the group's other responses.

# %% [markdown] id="b-hint" src="hfde3079a0c"
# `sample` puts the first prompt's 8 responses first, then the second prompt's. Against which prompt is the second row marked?

# %% [markdown] id="b-reading" src="h7bc76d7959"
# <details><summary>What happened in run B</summary>
#
# An accuracy near {{b_end:.0%}} is that of a model that does not read the prompt. In the table, identical responses in one group get both 0 and 1. `batch * 8` repeats the whole list eight times, while the responses come in blocks of eight to a prompt. The lengths agree, so nothing raises an error. Writing one letter and stopping pays whichever problem it is marked against, so that much is learned: a rising curve does not prove that rewards reach the right rows. With tensors, mixing up `repeat` and `repeat_interleave` does the same. That the gradient lies below the band is no evidence of a fault: RLOO does not divide by the standard deviation, so its advantages are smaller anyway.
#
# </details>

# %% [markdown] id="wrong-thing" src="h8995dce6c2"
# ## Something is learned, but not what was wanted
#
# Run C's author logged only the reward curve, and is delighted with it. Look at accuracy and reward side by side. The reason that they differ is in the table.

# %% [markdown] id="c-task" src="h8a72ea74f8"
# **Exercise 6.** Repair run C.

# %% [markdown] id="c-hint" src="h4268733751"
# Is the text that `reward` receives the response as the model wrote it?

# %% [markdown] id="c-reading" src="hebf98535df"
# <details><summary>What happened in run C</summary>
#
# The reward is {{c_reward:.2f}}, and accuracy is {{c_end:.0%}}. To be kind to wordy responses, the author gave full marks if any one letter of a response was right. So one more letter never hurts, and the model runs on to the length limit, with the right letter somewhere among the rest. This is reward hacking. The updates are sound, so the ratio and the gradient will not find it: look at the responses, and at an accuracy measured separately. Even the reward curve held a clue. At the first step, with nothing learned, it is already far above 0.04. The objective's missing minus sign is fine: it goes with `maximize=True`.
#
# </details>

# %% [markdown] id="d-intro" src="h49e129f0c5"
# Like B's, run D's accuracy stops low. Find how its other curves differ from B's, and by which step the difference appears. Seeds may end differently, so look for what the three lines share.

# %% [markdown] id="d-task" src="h77f5c247e7"
# **Exercise 7.** Repair run D.

# %% [markdown] id="d-hint" src="h58b283c2fb"
# Write out each number in the code as an ordinary decimal, and compare with the three earlier runs.

# %% [markdown] id="d-reading" src="h98901dfda0"
# <details><summary>What happened in run D</summary>
#
# After 5 steps the healthy runs' entropy is {{healthy_entropy:.2f}}, and D's is already {{d_entropy:.2f}}. That is because `10e-2` is 0.1, not 0.01. Once a few large updates have piled the probability in one place, better responses are no longer drawn. With nothing to compare against, {{d_tied:.0%}} of groups are tied at the end, and hardly any gradient comes to put things right. This is **entropy collapse**. A lone spike in the gradient norm, if you see one, is not what the seeds share. Healthy runs also end with entropy near 0, but only after learning the task. On some seeds it is just `<end>` that loses its probability. Some entropy then remains, but every response is too long to be right, so the groups tie all the same. The `logprobs.detach()` in the denominator is fine, since each batch makes only one update.
#
# </details>

# %% [markdown] id="silent" src="he77540fdc5"
# ## Accuracy can rise in a broken run
#
# So far, accuracy has raised the alarm. Now for the trap: a wrong gradient will still learn an easy task, as long as it points roughly the right way. Run E's author saw the accuracy curve, and concluded that the code is right. Find the evidence against that.

# %% [markdown] id="e-task" src="hc76077540a"
# **Exercise 8.** Repair run E. In place of `token_logprobs`, this author computed the log-probs by hand, as in [L02](L02_language_model.ipynb). The `pad` adds a column in front, to line them up with `rollout.tokens`, and the `where` puts token number 0 in the places that the model did not write.

# %% [markdown] id="e-hint" src="hb5003afdae"
# What does `sample` do to the logits before its softmax? Is the same done when they are computed again?

# %% [markdown] id="e-reading" src="hbc72512535"
# <details><summary>What happened in run E</summary>
#
# Accuracy rose to {{e_end:.0%}}, but the ratio gap is about {{e_first:.2f}} from the very first step. Responses were sampled at temperature 1.3, and their log-probs computed again at temperature 1. While the distribution is even, temperature makes little difference. As the model grows confident the two drift apart, and the gap reaches {{e_largest:.2f}}. Ratios leave the clipping range before the batch's update has even been made, so a rarely drawn wrong answer has a ratio below 0.8, is clipped, and goes unpunished. Divide the logits by `rollout.temperature`. A `shift` would leave a ratio gap too, but it updates the wrong place's probability, so the task would not be learned.
#
# </details>

# %% [markdown] id="f-intro" src="h3583b928e7"
# Run F climbs like a healthy run at first, then stalls or slides back. This time, read the scales of the vertical axes as well.

# %% [markdown] id="f-task" src="h1024167493"
# **Exercise 9.** Repair run F. `token_mean` is the token-level average of [L13](L13_grpo_variants.ipynb).

# %% [markdown] id="f-hint" src="h42e40e46c7"
# Every line that is needed is there. Count how often each one runs.

# %% [markdown] id="f-reading" src="he3c895b49a"
# <details><summary>What happened in run F</summary>
#
# Over the last 10 steps about {{f_tied:.0%}} of groups are tied, yet the gradient norm is {{f_norm:.1f}}, against the healthy runs' {{healthy_norm:.1f}}. It should fall as more groups tie, and it does not. `backward()` adds to the gradient and does not overwrite it, and `zero_grad()` stands outside the loop. So the model follows the sum of every gradient so far, in which a new batch has less and less say. Adam keeps its steps about the same size however large the gradient grows, so nothing diverges. But the model keeps being pushed in directions that it no longer needs, and accuracy ends at {{f_end:.0%}} on average. Had we logged the norm after capping it with `clip_grad_norm_`, which run D uses, this symptom would have been hidden too.
#
# </details>

# %% [markdown] id="probes" src="h40cc762011"
# ## A probe finds what the curves do not show
#
# Here is the last run. Is there a curve on which all three seeds clearly leave the grey band? The band is only three seeds itself, so one line may leave it by luck.

# %% [markdown] id="probes-task" src="hb116ab9796"
# Accuracy is {{g_end:.0%}}, and there is no ratio gap. When watching is not enough, experiment. A **probe task**, or probe, is a task so simple that you know beforehand what a right loop will do on it. If each probe asks for just one different thing, then the probe that fails tells you where the fault is. Two prompts are enough, `a :` and `b :`. The loop gets a list that repeats them, so that it can still choose 16.
#
# | Probe | Reward | With a right loop | What it tests |
# |---|---|---|---|
# | `constant` | The answer is the same whatever the prompt | The expected reward nears 1 | Does a rewarded response grow likelier? |
# | `paired` | Each prompt has its own answer | The expected reward goes well past 0.5 and nears 1 | Is a response marked against its own prompt? |
# | `tied` | Yours to design | The gradient is 0 | Are responses compared only within a prompt? |
#
# **Exercise 10.** Write the three probes' reward functions. Under `tied` the two prompts must get different rewards, and yet right GRPO must have nothing to learn. Any functions that meet the conditions pass.

# %% [markdown] id="probes-hint" src="hb6ff3ef2e1"
# Make three functions inside, with `def` or `lambda`, and return them. For `tied`, think of an easy problem on which anything is right, and a hard one on which anything is wrong.

# %% [markdown] id="probes-predict" src="h0604a4d183"
# Now probe the healthy loop, G, and B, whose fault you already know. Which probes will B pass?

# %% [markdown] id="probes-reading" src="h641b5a08f4"
# B learns `constant` and fails `paired`, where a model that does not read the prompt can get only one of the two right, and so stalls near 0.5. That narrows its fault down without our reading a single response. Its rewards land on the wrong rows, so it has a gradient on `tied` as well. That is why you go by the first probe that fails. Which is the first that G fails?

# %% [markdown] id="g-task" src="h5cc6588d57"
# **Exercise 11.** Repair run G.

# %% [markdown] id="g-hint" src="hfd8a521d9e"
# Each row of `rewards` is a group. Print the shape of `mean`.

# %% [markdown] id="g-reading" src="h4fe86efde2"
# <details><summary>What happened in run G</summary>
#
# The second argument of `std_mean` is the dimension. With 0, responses to 16 different problems are compared. That still works as a baseline, and today's problems are all equally hard, so the curves showed nothing decisive. With mixed difficulty it is another story. A response is rewarded just because its problem is easy, or punished just because it is hard, so the gradient picks up noise that has nothing to do with how good a response is. `tied` stretches the difference in difficulty until that noise is all that remains.
#
# </details>

# %% [markdown] id="repairs" src="h313505dab9"
# ## Each fault has its own telling measurement
#
# To call something repaired, you have to see its symptom go. We run the seven repaired loops on the same seed as before, and draw the measurement that exposed each fault, before and after. For D, look at the first few steps. Where yours does not pass yet, the library's repair stands in.

# %% [markdown] id="repairs-reading" src="ha1560bbc8d"
# After the repairs, accuracy is between {{repaired_low:.0%}} and {{repaired_high:.0%}}. By accuracy alone you would have passed E and G, and could not have told B from D. The most useful evidence was of the form "at this moment, it must be this value". The ratio at each batch's first update is 1, and the gradient is 0 when every group is tied. Luck does not break such conditions, so one seed and a few steps settle the matter.

# %% [markdown] id="blank" src="h022048361b"
# ## Write GRPO from a blank cell
#
# The eighth loop is yours. Try it without looking at the code above, and without `rl_core.maths`. These are all the tools that you need.
#
# | Tool | What it gives |
# |---|---|
# | `sample(model, chosen, group=8, max_tokens=4)` | A rollout, with a prompt's responses in neighbouring rows |
# | `rollout.responses(model.tokenizer)` | A list of strings: each row's response |
# | `rollout.logprobs`, `rollout.mask` | The log-probs at sampling, and the places that the model wrote |
# | `rollout[rows]` | A rollout of just those rows. Needed only for minibatches |
# | `token_logprobs(model, rollout)` | The present model's log-probs, which carry a gradient |
#
# **Exercise 12.** Write a whole GRPO loop. There are 48 `prompts`. It is enough to choose 16 a step, sample 8 responses to each, and make one update with Adam at a learning rate of 0.01. You may change the minibatches, the optimiser and the averaging. But add no term that ignores the reward, such as a KL penalty, and skip no tied step: either would change what the probes should show.
#
# The check runs five probes in turn, and names the first that fails, with where to look. It starts with `fading`, which pays a reward only in the first step. The ratio must be 1, and there must be a gradient in that step and none after it. Then come the three probes from earlier, and finally today's task, `letters`, where accuracy must pass 0.8 within 80 steps.

# %% [markdown] id="loop-hint" src="h37ec780f65"
# Make the optimiser once, outside the loop. A step goes: choose prompts, sample, score, compute advantages within each group, compute the log-probs again, and form the clipped loss. Its last four lines are `zero_grad`, `backward`, `watch` and `step`.

# %% [markdown] id="loop-reading" src="he94f6ee365"
# If you have not solved it yet, this is the healthy runs' own code, and the lines fill the band. A loop of yours uses its random numbers in another order, and may have other settings, so it is fine for it to stray a little.
#
# A probe vouches only for what it asks. With one update a batch the ratio is always 1, so a loop that forgets to clip passes all five. Such a part needs a test of its own, with fixed inputs and known values, like the checks in [L12](L12_grpo.ipynb).

# %% [markdown] id="own-runs" src="haf22bcad29"
# ## The same diagnostics work on a real trainer
#
# The library's trainers log entropy, the share of tied groups and the gradient norm at every step. For the ratio gap, wrap the loss. Countdown's GRPO trainer splits each batch in half, and so makes two updates. We take one step with it as it comes, and one in which responses are sampled from a copy whose weights are rounded to 3 bits. That exaggerates what happens when a fast sampler computes slightly differently from the model being trained. Of the four ratio gaps, how many should be 0?

# %% [markdown] id="trainer-reading" src="hf244525018"
# Only one. By the second update the model has moved, so it is right for ratios to leave 1, and one rare token can make their maximum large. That is why the ratio gap must be measured at the first update. The rounded sampler is off from the first update on. It is run E's symptom with another cause, and [L13](L13_grpo_variants.ipynb) has the corrections.
#
# `diagnostics.symptoms` reads a run's rows, one for each step, and reports some of today's symptoms, in English. Here it reads a run with far too high a learning rate, on the task of picking the smallest of three digits.

# %% [markdown] id="symptoms-reading" src="h35472b3805"
# For a finished run, `rl-core inspect-run DIR` in a terminal gives the same findings. In a loop of your own, collect `diagnostics.vitals(model, rollout, logprobs, rewards)` where you called `watch`, and pass the rows to `symptoms`. No finding does not mean no fault: it took the responses to find run B's, and a probe to find G's.

# %% [markdown] id="recap" src="h747116097f"
# ## Recap: look for the fault before you tune
#
# When training looks wrong, first shrink the task to seconds, and work out by hand what you ought to see. Check the conditions that must hold, read the responses, and if you still cannot tell, run probes. After a repair, see that this very symptom has gone. Of the seven faults, only one would have been cured by changing the learning rate.
#
# <details><summary>Accuracy is flat and the gradient norm is 0. Which number do you look at next?</summary>
#
# The share of tied groups. If it is 1, the loss may be fine and there is nothing to learn from: look at the temperature, the reward and the problems' difficulty. If it is below 1, the path from advantages to gradient is cut: look at the loss.
#
# </details>
#
# <details><summary>A fresh model with a vocabulary of 1,000 has an entropy of 2 at its first step. Is that normal?</summary>
#
# No. Drawing evenly would give $\log 1000 \approx 6.9$. The initial weights may be too large, the temperature may be low, or the mean may include the prompt and padding, whose log-probs are recorded as 0. For a pre-trained model, a low value is normal.
#
# </details>
#
# <details><summary>A loop subtracts no baseline, and uses the reward itself as the advantage. Which probe catches it?</summary>
#
# `tied`. It raises the probability of rewarded responses, so it can learn `constant` and `paired`. But in a group where all get 1 its advantages are not 0, so there is a gradient.
#
# </details>
#
# <details><summary>A loop passes every probe, yet on a new task its reward rises while accuracy stays flat. Where do you look?</summary>
#
# At that task's reward and data, more than at the loop. First read the responses that score well. If they really are right, the model may have memorised the training problems, so measure accuracy on those and on held-out ones in the same way, and compare.
#
# </details>
#
# ### Sources
#
# - Jones (2021), [Debugging RL, Without the Agonizing Pain](https://andyljones.com/posts/rl-debugging.html). The source of narrowing a fault down with probes, and of how to read an entropy curve. Its probes are for algorithms with a value function; ours are made anew for GRPO.
# - Huang et al. (2022), [The 37 Implementation Details of Proximal Policy Optimization](https://iclr-blog-track.github.io/2022/03/25/ppo-implementation-details/). Its closing recommendations include checking that the ratio is 1 at the first update.
