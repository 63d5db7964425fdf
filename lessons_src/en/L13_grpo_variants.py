# %% [markdown] id="title" src="hb25fd28aa0"
# # L13 · GRPO's variants: which tokens to push, and how hard
#
# One problem drew two wrong answers. One went wrong in 4 tokens, and the other took 16 to get there. Their rewards are equal. Does GRPO punish their tokens equally? It does not. Dr. GRPO, DAPO and GSPO all came from questioning details like this one, and for all their different names, each changes just a few lines of the code in [L12](L12_grpo.ipynb).
#
# - Draw the weight that each token gets, and read off what each variant changed.
# - In the deep dives, measure the side effects that the variants were made for: wrong answers that grow, entropy that shrinks, and responses that go to waste.
# - Learn when each side effect appears, so that you can tell whether your own run needs its remedy.
#
# Where an exercise is unsolved, the notebook goes on with the library's function. Running everything takes about 2 minutes. Measured numbers in the text come from a saved run, so yours may differ a little.

# %% [markdown] id="weights" src="h4461b8fbdf"
# ## Each variant weights the tokens differently
#
# Token $t$ of response $i$ has a clipped objective $J_{i,t}$. GRPO averages it over the response's $|y_i|$ tokens, and then over the $N$ responses. Differentiate that average with respect to one token's log-probability, and you have what we will call the token's **weight**, $w_{i,t}$. A positive weight pushes its probability up, and a negative one down. A clipped token has weight 0. For any other, it follows from the ratio $\rho_{i,t}$ and the advantage $A_i$:
#
# $$
# w_{i,t} = \frac{\rho_{i,t} A_i}{N |y_i|}
# $$
#
# Because of the $|y_i|$, a token in a wrong answer of 4 tokens is punished four times as hard as one in a wrong answer of 16. It pays to be wrong at length. This **length bias** comes from the loss, whereas the one in [L10](L10_rlhf.ipynb) came from the reward. **Dr. GRPO** (GRPO Done Right) divides by the length limit $T_{\max}$ in place of the response's own length.
#
# $$
# L = -\frac{1}{N T_{\max}} \sum_{i=1}^{N} \sum_{t=1}^{|y_i|} J_{i,t}
# $$
#
# **Exercise 1.** Return the average in the formula above, without the minus sign. `values` holds $J_{i,t}$ in $N$ rows, `max_tokens` is $T_{\max}$, and only the places where `mask` is true count. `masked_sum(values, mask)` gives that sum for each response.

# %% [markdown] id="constant-mean-hint" src="h071f6b93e2"
# Taking `.mean()` of the responses' sums divides by $N$. All that is left is to divide by the constant.

# %% [markdown] id="parts-intro" src="h9fb992db68"
# The other variants also swap parts of the loss. In the code below, a `Variant` is one row of this table.
#
# | Variant | Advantage | Ratio | Clipping range | Loss divides by |
# |---|---|---|---|---|
# | GRPO | Divided by the standard deviation | Per token | 0.8 to 1.2 | That response's length |
# | Dr. GRPO | **Only subtracts the mean** | Per token | 0.8 to 1.2 | **A constant** |
# | DAPO | Divided by the standard deviation | Per token | 0.8 to **1.28** | **The total number of tokens** |
# | GSPO | Divided by the standard deviation | **One per response** | **0.99 to 1.013** | That response's length |
#
# Dividing by the standard deviation favours very easy and very hard problems, so Dr. GRPO leaves it out. DAPO's **token-level loss** averages all the responses' tokens at once. GSPO judges a whole response by one ratio, the **geometric mean**: the product of its tokens' ratios, to the power $1/|y_i|$.
#
# For an example group we take a short right answer, a long right one, a short wrong one and a long wrong one, and move three tokens' ratios off 1. Under which variants will the token at 1.25 have a weight of 0?

# %% [markdown] id="heat-reading" src="hae7a02e130"
# Each map counts a token of the long wrong answer as -1. Look at the two red rows. Under GRPO and GSPO, the short wrong answer is pushed four times as hard. Under Dr. GRPO and DAPO, they are equal.
#
# Now the outlined cells. The `*` with a ratio of 1.25 is clipped under GRPO and Dr. GRPO, but survives under DAPO. Under GSPO, the first row's geometric mean is $(1.25 \times 0.85)^{1/10} = 1.006$, under the ceiling of 1.013, so every token stays. In the second, one `<think>` lifts it to $1.5^{1/17} = 1.024$, and the entire response goes to 0.

# %% [markdown] id="length-bias" src="h90b9ee238d"
# ## Dividing by length makes wrong answers grow
#
# The deep dives build on one another, so run them in order. Does length bias really change lengths? Let's try a policy whose only choice is its length. Half of its responses are fixed in advance as right ($A = 1$) and half as wrong ($A = -1$). At each token, it goes on or stops. It has one parameter for the chance of going on in a right answer, and another for a wrong one, like a model that can tell when it is stuck.
#
# The reward has nothing to do with length, so length has no reason to change. But GRPO's gradient is the average of $A \nabla_\theta \log \pi_\theta(y) / |y|$, which raises the expected value of $A / |y|$, not of $A$. If wrong answers grow, what will right ones do? And will DAPO behave like GRPO, or like Dr. GRPO?

# %% [markdown] id="length-reading" src="h11f2c8ddb2"
# Each line is one seed. On the left, the two colours part. Both began at about 8 tokens, but right answers shrank to {{toy_right:.1f}} and wrong ones grew to {{toy_wrong:.1f}}. A right answer's $1/|y|$ grows as it shortens, and a wrong one's $-1/|y|$ nears 0 as it lengthens. The other two variants divide every response by the same number, and their lengths stay put. Dr. GRPO's authors, Liu et al. (2025), report that GRPO lengthens wrong answers in large models too. So responses that grow during training are no proof that the model is thinking harder.

# %% [markdown] id="training" src="h1c0352d66e"
# ## Long wrong answers are not always length bias
#
# Does it happen in a language model? Countdown's responses are all of much the same length, so we change to `chain`, a task whose lengths vary widely. It applies operations to a start value in turn, modulo 100, and labels each operation with a letter. For the prompt `<start> 17 q +7 k x3 :`, a response that shows all its working is `q 24 k 72 <answer> 72 <end>`.
#
# The number of operations is the problem's depth $d$, and the full working takes $2d + 3$ tokens. The reward is 1 if the final answer is right, and otherwise 0. The base model has a habit of breaking off and jumping to the answer. What it learns here is the subject of [L17](L17_reasoning.ipynb); for now it is just a test bench.
#
# A training step takes one problem of each depth from 1 to 12, and samples 8 responses to each. It cuts this batch into 4 minibatches and goes through them twice, for 8 updates. All that is sampled goes into `drawn`, to be measured later. `retain_grad()` keeps the tokens' weights, so that we can count the clipped ones.

# %% [markdown] id="length-predict" src="h5a69a7e1e1"
# We train GRPO, and GRPO with just its divisor changed to a constant, on three seeds each. We measure three things: the lengths of right and wrong answers, how far wrong answers run past the full working, and the share of the batch's weight that goes to responses of over 16 tokens. Which of them will the divisor change?

# %% [markdown] id="training-reading" src="hd115227d24"
# Each line is the mean of three seeds, a band runs from the lowest to the highest, and the numbers quoted here average the last 12 steps. The left panel looks just like length bias. GRPO's wrong answers shoot up in the first few steps, to {{own_wrong:.0f}} tokens against {{own_right:.0f}} for right ones. But they are about as long with a constant divisor, at {{fixed_wrong:.0f}} tokens. Deep problems simply have longer working, and go wrong more often. The middle panel takes depth out: wrong answers grow only until the habit of jumping is gone, and then level off a little above 0. They differ from the full working by {{own_excess:+.1f}} tokens under GRPO and {{fixed_excess:+.1f}} under the constant, and the bands overlap.
#
# The divisor did change the weights. On the right, on the very same batches, long responses get {{own_long:.0%}} of the weight under GRPO and {{fixed_long:.0%}} under the constant. DAPO's token-level loss also divides every token by one number, so its share is the constant's.
#
# Why do the two methods give much the same lengths, then? The previous section suggests a reason. That policy knew that it was going to be wrong when it chose its length. This model writes `q 25` for `q 24`, and moves on to the next operation just as if it were right. To run long only when it is wrong, a model must be able to tell that it is stuck.

# %% [markdown] id="dapo-loss" src="h92c8543607"
# ## A higher ceiling slows the loss of entropy
#
# **DAPO** (Decoupled Clip and Dynamic Sampling Policy Optimization) is a bundle of four parts. We have met the token-level loss. The second is **clip-higher**.
#
# A ceiling of 1.2 on the ratio means different things to different tokens. One with probability 0.9 can rise all the way to 1 without touching it, while one at 0.01 is stopped at 0.012. If only common tokens can grow freely, the entropy of [L01](L01_probability.ipynb) falls, and the model comes to write the same response every time. So DAPO's authors, Yu et al. (2025), left the floor where it was and raised the ceiling to 1.28.
#
# $$
# J_{i,t} = \min\bigl(\rho_{i,t} A_i,\ \mathrm{clip}(\rho_{i,t}, 1-\varepsilon_{\mathrm{low}}, 1+\varepsilon_{\mathrm{high}}) A_i\bigr)
# $$
#
# **Exercise 2.** Return $J_{i,t}$, before any averaging. `clip_low` and `clip_high` are the two widths. A response has one advantage, so match the shapes with `advantages[:, None]`. `torch.minimum` compares element by element. The shape `[responses, 1]` is for GSPO's ratios.

# %% [markdown] id="clipped-objective-hint" src="ha30046dbdd"
# `ratio.clamp(low, high)` takes bounds, not widths. Pick the smaller of the clipped and unclipped products.

# %% [markdown] id="trap-predict" src="h5a30c8aa64"
# There is a trap to avoid before we measure it. One update a batch is a sound way to train, and [L00](L00_map.ipynb) uses it. But what if we compare ways of clipping in that setting? We take one step with clip-higher and one with GSPO, and measure how far their parameters end up from GRPO's. The distance that GRPO moved counts as 1.

# %% [markdown] id="trap-reading" src="h2bbd830a03"
# With one update every ratio is 1, so nothing is clipped, whatever the range. Even GSPO gives the same model: there, the geometric mean's derivative with respect to one token's log-probability is just $1/|y_i|$, the share that GRPO gives each token. Anyone who finds that "GSPO beats GRPO" in this setting has compared two runs of one algorithm.
#
# So we measure entropy with several updates a batch. First we isolate the clip. A policy picks one of 16 tokens, and a tossed coin gives the reward. No token is better than another, so the reward gives it no reason to settle on one. Luck matters a lot, so we train 256 such policies side by side. Then we measure on `chain`. Entropy is the expected $-\log \pi$, so we need only average the log-probabilities written down during sampling, and flip the sign.

# %% [markdown] id="entropy-reading" src="hb6e81ba4ab"
# On the left, each line is the policies' mean, and its band holds the middle half of them. The bands overlap widely, but luck moves a mean of 256 far less. There is nothing to learn, yet entropy sinks steadily from {{coin_start:.2f}}: to {{coin_usual:.2f}} with a ceiling of 1.2, and to {{coin_higher:.2f}} with 1.28. Under either ceiling, policies drift towards lucky tokens. Nothing else differs, so the gap between the lines is the ceiling's doing. It starts at almost nothing, and builds up step by step. Park et al. (2025) show the same effect in language models given random rewards.
#
# On `chain`, at the right, entropy plunges from {{chain_start:.2f}} within a few steps, and averages {{chain_usual:.2f}} and {{chain_higher:.2f}} over the last 12 under the two ceilings. The gap is small beside the fall, and with only three seeds we cannot tell the two apart. This run is also short: at step 24, the lines on the left have barely parted either. Besides, this task has just one right working, so losing entropy need be no bad thing. Clip-higher is for long runs on tasks with several ways to a solution worth keeping alive.

# %% [markdown] id="dapo-batch" src="h3a1f2e6d0a"
# ## Dynamic sampling fills the batch, but saves no sampling
#
# A group with rewards 1, 1, 1 and 1 has advantages of 0, and only takes up room in the batch. As we saw in [L12](L12_grpo.ipynb), these tied groups multiply as the model improves. DAPO's third part, **dynamic sampling**, drops them, and samples new problems until the batch is full. The paper drops groups that are all right or all wrong. To allow for partial credit, we drop any group whose rewards are all equal.
#
# **Exercise 3.** For each group, return `True` to keep it or `False` to drop it. A group with rewards 0.5, 0.5, 0.5 and 0.5 is tied too. `amax(dim=1)` gives each row's largest value.

# %% [markdown] id="useful-groups-hint" src="h861dd9ad01"
# Compare each row's largest value, `rewards.amax(dim=1)`, with its smallest. Or ask whether any value differs from the row's first.

# %% [markdown] id="batch-parts-predict" src="h23baa9ec10"
# It is just a wrapper around `collect`. The batch might never fill, so we allow at most 3 rounds of sampling. `joined` makes several rollouts into one. At which depths will groups tie? And for the same number of sampled responses, which method will be ahead?

# %% [markdown] id="batch-parts-reading" src="h0ade837086"
# The left panel shows GRPO's tied groups. Shallow problems tie because every response is right, and deep ones because every response is wrong. In the table, that wastes {{wasted:.0%}} of the sampled tokens. Dynamic sampling fills most of the batch, but it samples {{cost:.1f}} times as many groups to do so, and throws away {{wasted_dynamic:.0%}} of its tokens. It has to sample a group to learn that it ties, and some good groups are left over once the batch is full.
#
# Over the first 12 steps (middle), mean accuracy is {{early:.0%}} for GRPO and {{early_dynamic:.0%}} with dynamic sampling. But against the number of responses sampled (right), dynamic sampling starts behind. Over as many responses as GRPO's 12 steps take, it averages {{equal_dynamic:.0%}}, and it catches up only after GRPO has levelled off. It pays in sampling for a steady number of useful groups in every update. To cut the waste itself, we must pick problems that will split before we sample them, which is what the curriculum of [L17](L17_reasoning.ipynb) does.
#
# DAPO's last part, the **soft overlong punishment**, warns a response before it is cut off: near the length limit, it adds a penalty that slides from 0 to -1. Few of our responses reach the limit, so we do not try it here.

# %% [markdown] id="gspo" src="hace452d20d"
# ## GSPO gives each response one ratio
#
# The reward goes to a whole response, so why clip token by token? **GSPO** (Group Sequence Policy Optimization) makes the response the unit for both. A response's probability is the product of its tokens' probabilities, so its ratio is the product of theirs. But a mere 0.99 on each of 1,000 tokens multiplies out to 0.00004. So GSPO takes the geometric mean. Two tokens with ratios 1 and 4 have a geometric mean of 2.
#
# $$
# \rho_i = \exp\Bigl(\frac{1}{|y_i|} \sum_{t=1}^{|y_i|} \log \rho_{i,t}\Bigr)
# $$
#
# **Exercise 4.** Write $\rho_i$. $\log \rho_{i,t}$ is the difference of the two log-probabilities, and `masked_mean(values, mask)` gives one mean per response. Return the shape `[responses, 1]`, so that it can stand in for the tokens' ratios.
#
# Then we take the last batch of each GRPO run above, and work out its ratios after that step's updates. How often will the product leave the range of 0.8 to 1.2, and how often the geometric mean?

# %% [markdown] id="sequence-ratio-hint" src="h70378c43bc"
# Subtract, average, then `exp`. Taking `exp` first would give the arithmetic mean. Finish with `[:, None]` to add an axis.

# %% [markdown] id="gspo-reading" src="he86c52ff77"
# Each mark is a response. The grey band is the clipping range, and a response outside it is drawn as ×. Values beyond the axis are gathered along the top and bottom. The products, on the left, spread widely, and {{product_out:.0%}} lie outside GRPO's band. Only {{mean_out:.0%}} of the geometric means in the middle do, and even the longest responses stay near 1. A mean over thousands of tokens should stay nearer still, and there GSPO with a width of 0.2 would hardly clip at all.
#
# So GSPO takes a far narrower range. The right panel magnifies the middle one around a height of 1, and its band is the first section's 0.99 to 1.013. Now {{gspo_out:.0%}} of the responses lie outside. We chose this range for this course's short responses; GSPO's authors, Zheng et al. (2025), use widths of 0.0003 and 0.0004.

# %% [markdown] id="after" src="h0d9b198e41"
# ### CISPO caps the ratio, and keeps the token
#
# In the heat map, the `<think>` with a ratio of 1.5 had a weight of 0 under all four variants. MiniMax (2025) found that rare tokens such as "Wait", which make a model go back over its work, were lost in just this way after the first update. Their **CISPO** (Clipped Importance Sampling-weight Policy Optimization) drops no token. It only puts a cap $C$ on the ratio that multiplies it. $\mathrm{sg}$ stops the gradient, as `detach()` does, so the gradient comes through the log-probability instead.
#
# $$
# J_{i,t} = \mathrm{sg}\bigl(\min(\rho_{i,t}, C)\bigr) A_i \log \pi_\theta(y_{i,t} \mid x, y_{i,\lt t})
# $$
#
# With $C = 1.28$, that `<think>` gets 1.28 times its neighbour's weight in place of 0. The price is that nothing now stops a token that has already moved a long way.

# %% [markdown] id="sampler" src="ha1f65009de"
# ## With a mismatched sampler, first recompute the ratio's denominator
#
# For speed, large systems hand sampling to a separate program, the **sampler**. Even with the same parameters, its arithmetic and precision differ, and so do its probabilities. We compare four ways to handle this, with their names in brackets. If the ratio's denominator is the probability written down during sampling (`none`), the ratios are off 1 before any update.
#
# The usual correction (`per_token`) has two steps. First, the model in training, $\pi_{\mathrm{old}}$, works out the denominator again before its updates (stopping there is `recomputed`). Second, a token that the sampler picks twice as often as that model would is counted half. This is **importance sampling**. Each token's weight is multiplied by this factor, capped at 2 so that no one token takes over the batch:
#
# $$
# v_{i,t} = \min\Bigl(\frac{\pi_{\mathrm{old}}(y_{i,t} \mid x, y_{i,\lt t})}{\pi_{\mathrm{sampler}}(y_{i,t} \mid x, y_{i,\lt t})},\ 2\Bigr)
# $$
#
# In theory the factor should be the whole response's ratio, the product of its tokens' (`weighted`). To make the difference plain, we build a very bad sampler by rounding the Countdown model's parameters to 3 bits (eight values at most), and work out both factors. Beside them we draw recorded runs of 30 steps with each of the four methods. Which factor will be of more use?

# %% [markdown] id="sampler-reading" src="hcec006558b"
# On the left, {{outside:.0%}} of the tokens' factors lie outside 0.8 to 1.2. Under `none` these are the ratios at the first update, so clipping reacts to the sampler's error instead of to learning, and accuracy collapses to a recorded mean of {{none:.0%}}. Corrected token by token, it reaches {{per_token:.0%}}.
#
# With a factor for the whole response it gets only {{weighted:.0%}}. One token near 0 takes the product with it, and {{vanished:.0%}} of the responses have a factor under 0.2. A token's own factor avoids the product, at the price of ignoring the mismatch in the tokens before it.
#
# In fact `recomputed`, which only works out the denominator again, does best here, at {{recomputed:.0%}}. The likely reason is that with so bad a sampler, many tokens' factors are near 0 as well, and those tokens teach nothing. It was the correction's first step that rescued training; this experiment shows no gain from the factors.

# %% [markdown] id="recap" src="h9f3a70368e"
# ## Recap: each part is aimed at one side effect
#
# In recorded runs on Countdown, five seeds each, all four variants end between {{low:.0%}} and {{high:.0%}}. DAPO is a little above GRPO, but it also sampled more responses, to replace tied groups. Accuracy alone cannot tell you what a part did. When you meet a new variant, work out its token weights, and measure the very thing that it is aimed at. Here is what the deep dives suggest.
#
# | Part | The side effect | When to expect it |
# |---|---|---|
# | Dividing by a constant, or by all the tokens | Wrong answers grow | When the policy knows that it is going to be wrong |
# | Clip-higher | Entropy shrinks | With several good tokens to choose from, in a long run that reuses its batches |
# | Replacing tied groups | A batch has little to teach | When many problems are too easy or too hard. The remedy costs more sampling |
# | The geometric mean | A response's ratio spreads with its length | When responses are long |
#
# The first two were plain in small policies built to meet those conditions. In this course's language model, changing those parts had no effect that stood out from the spread between seeds.
#
# <details><summary>Two right answers, of 10 and of 40 tokens, have the same advantage. Whose tokens have the larger weight under GRPO, and under Dr. GRPO?</summary>
#
# Under GRPO, the short answer's are four times as large. Under Dr. GRPO they are equal. That is why GRPO leans towards short right answers and long wrong ones.
#
# </details>
#
# <details><summary>A colleague switched from GRPO to GSPO, and the training curve is exactly the same. What should they check?</summary>
#
# The share of clipped tokens, and how many updates they make from each batch. With just one, every ratio is 1, and the two methods have the same gradient.
#
# </details>
#
# <details><summary>In a good response, one token has a ratio of 1.25 and the rest are at 1. What do GRPO, DAPO and GSPO each drop?</summary>
#
# GRPO drops that token alone. DAPO, with its ceiling of 1.28, drops nothing. GSPO drops every token if the whole response's ratio is out of range, and otherwise keeps them all.
#
# </details>
#
# Outside the notebook, train with `rl-core train countdown-dapo`. There are also `countdown-drgrpo`, `countdown-gspo` and `countdown-cispo`, and you can switch parts off one by one, as in `--set dynamic_sampling=false`. [L16](L16_evaluation.ipynb) shows how to compare them fairly, at an equal cost.
#
# ### Sources
#
# - Liu et al. (2025), [Understanding R1-Zero-Like Training](https://arxiv.org/abs/2503.20783). The Dr. GRPO paper. The two biases are in section 3.1.
# - Yu et al. (2025), [DAPO](https://arxiv.org/abs/2503.14476). The four parts are in section 3, and the results of adding them in turn in table 1.
# - Park et al. (2025), [Clip-Low Increases Entropy and Clip-High Decreases Entropy](https://arxiv.org/abs/2509.26114). Isolates the effect of clipping with random rewards.
# - Zheng et al. (2025), [Group Sequence Policy Optimization](https://arxiv.org/abs/2507.18071). The GSPO paper.
# - MiniMax (2025), [MiniMax-M1](https://arxiv.org/abs/2506.13585). CISPO is in section 3.1.
# - Hugging Face, [TRL's paper index](https://github.com/huggingface/trl/blob/main/docs/source/paper_index.md). Each variant's settings, and the equation of the sampler correction (Truncated Importance Sampling).
