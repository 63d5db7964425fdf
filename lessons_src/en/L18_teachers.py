# %% [markdown] id="title" src="h9e03cf642e"
# # L18 · Teachers: learning from right answers, a teacher and the value of each step
#
# In a working of 10 steps, the seventh calculation is wrong. All that the GRPO of [L17](L17_reasoning.ipynb) says to this response is "0 points". The model wrote 23 tokens, and is not told which was at fault. Would it learn faster if it were told more? Or, the other way round, is it enough to collect the workings that came out right, and have it copy those?
#
# - Write rejection sampling, the per-token reverse KL to a teacher, and a step's value from rollouts, and train the same model with each.
# - See the trap in copying responses whose answer is right, and find the first wrong step without knowing the true working.
# - Compare five learning signals at the same budget of computing, and count what that budget leaves out.
#
# Where an exercise is unsolved, the notebook goes on with the library's function. Running everything takes about 2 minutes. Measured numbers in the text come from a saved run, so yours may differ a little.

# %% [markdown] id="budget" src="h70ef6fb056"
# ## We count tokens read, not training steps
#
# The task is `chain`, from [L17](L17_reasoning.ipynb). A good response to the prompt `<start> 17 q +7 k x3 :` is `q 24 k 72 <answer> 72`. We start again from `chain-base`, which has read nothing past depth 4, but leave out the curriculum, so that only the learning signal differs. Since several methods must each run briefly, we lower the target to depth 10. Problems are drawn evenly from depths 1 to 10 (`MIXED`), or from depth 10 alone (`HARD`).
#
# `attempt` samples `group` responses to each problem, and returns whether each answer is right, in a matrix with a row for each group. `accuracy` always measures on held-out problems of depth 10.

# %% [markdown] id="budget-loop" src="h9b648a70c4"
# Today's methods do very different amounts of work in a training step. In one, two models read each response; in another, a response is finished again dozens of times. Equal numbers of training steps would favour the busier method. So we set a **compute budget** in tokens. Whenever any model reads a token, to sample or to score, that counts as 1. This includes its own tokens, which it must read to go on writing. `metering.counting()` counts the tokens read inside its block.
#
# The loop below updates until the budget is spent, and lowers the learning rate in proportion to what is left. Each method brings its own starting rate and its own `loss_of`, a function that samples one batch and returns its loss.

# %% [markdown] id="expert" src="hbef60eb748"
# ## Copying its own right answers is enough to learn
#
# Start with the simplest method. We sample four responses to a problem, and they are wrong, right, right and right. Throw the wrong one away, and imitate the others with the SFT loss of [L02](L02_language_model.ipynb). Keeping only the samples that meet a condition is **rejection sampling**. The model with a verifier to filter it writes better responses than the model alone. Imitating this "expert", then sampling again from the improved model, over and over, is **expert iteration**.
#
# Let $r_i = 1$ if response $y_i$ to prompt $x_i$ was kept and $r_i = 0$ if not, and let $|y_i|$ be its number of tokens. Averaged over all the kept tokens, the loss is:
#
# $$
# L = -\frac{\sum_i r_i \log \pi_\theta(y_i \mid x_i)}{\sum_i r_i |y_i|}
# $$
#
# Apart from the denominator, this is the REINFORCE loss of [L07](L07_reinforce.ipynb) with no baseline. It looks like supervised learning, and is a policy gradient too. It differs from GRPO in two ways: it never pushes a wrong response down directly, and it goes on learning from groups in which every response is right. Because of the second, easy problems with many right answers would fill the batch, so we keep at most `keep` responses to a problem.
#
# **Exercise 1.** In each group, choose up to `keep` right responses, counting from the front. Return a matrix that is true just where you chose. In the example above, with a `keep` of 2, that is `[False, True, True, False]`.

# %% [markdown] id="accept-hint" src="h5a71ddbdc2"
# `correct.cumsum(dim=1)` counts the right answers so far in each row. Wrong responses get a count too, so combine it with `correct` by `&`.

# %% [markdown] id="expert-predict" src="h075e6c9435"
# There is no ratio, no advantage and no clip. And at first hardly any answer at depth 10 is right, so there are no long workings to copy. Will it learn to solve depth 10 all the same?

# %% [markdown] id="expert-reading" src="hb4a0b470fb"
# Accuracy rose from {{before:.0%}} to {{expert:.0%}}. The right panel shows that the responses grow longer first. A response that works to the end is right far more often than one that jumps, so keeping the right ones keeps the long ones. Length levels off near 14 tokens, which is what full working takes on average over the mixed depths. Once the model has the habit of finishing from shallow problems, right answers appear on slightly deeper ones, and become its next textbook. Mixing the depths has made a curriculum by itself.

# %% [markdown] id="trap" src="h4f3be7efdb"
# ## A right answer does not make a working worth copying
#
# If the target is depth 10, the budget spent on shallow problems feels wasted. The base model does get depth 10 right about once in 100 tries, and we sample 128 responses a batch, so there is a steady supply to copy. It looks safe too, since we learn only what the verifier has passed. Will depth 10 alone teach it faster?
#
# Beside that run we count, at each depth, how many of the base model's right answers also have the right working. The check is `works_through`, which you wrote in [L17](L17_reasoning.ipynb).

# %% [markdown] id="trap-reading" src="h8f9dc3348c"
# After the same budget, accuracy is {{expert_hard:.0%}}. The right panel says why. Many of the base model's right answers to shallow problems come with the right working, but at depth 10 the count is {{worked_count:.0f}} out of {{lucky_count:.0f}}. The table shows some of the right answers at that depth. The model broke off or lost its way, and the number that it gave happened to be right.
#
# The verifier did nothing wrong: the answers really are right. But rejection sampling can only choose among what the model already writes. When a right working is far less likely than a lucky guess, nearly all that it chooses are guesses. If you make training data this way, do not just count what passed: read some of it. That goes double for multiple choice, where guessing is easy.

# %% [markdown] id="teacher" src="h6bba24c3f1"
# ## A teacher marks every token
#
# If some model is already good at the task, we need not wait for right answers. Taking it as a **teacher**, and making a **student** model more like it, is **distillation**. Our teacher is `chain-teacher`, trained beforehand by the method of [L17](L17_reasoning.ipynb). Usually a large model teaches a small one, but these two are the same size.
#
# Say the student has written three steps, and is choosing its next token. It goes on with probability 0.6, and writes `<answer>` with probability 0.4. The teacher, reading the same text, gives 0.99 and 0.01. We measure the gap by the KL divergence of [L01](L01_probability.ipynb). The reverse KL, which averages with the student's probabilities, is $0.6 \log(0.6/0.99) + 0.4 \log(0.4/0.01) \approx 1.18$. It is the second term that makes it large. The reverse KL grows when the student gives probability to a token that the teacher would not write.
#
# Write $\pi_{\mathrm{T}}$ for the teacher's policy, $v$ for a token of the vocabulary, and $y_{\lt t}$ for what the student wrote before token $t$. The value at that position is:
#
# $$
# \mathrm{KL}_t = \sum_v \pi_\theta(v \mid x, y_{\lt t}) \log \frac{\pi_\theta(v \mid x, y_{\lt t})}{\pi_{\mathrm{T}}(v \mid x, y_{\lt t})}
# $$
#
# In [L09](L09_llm_as_policy.ipynb) we estimated a KL from the one token that was sampled. Here we sum exactly, over the whole vocabulary. So we can use the value as a loss and differentiate it, and tokens that were not sampled get a gradient too. For that, the two models must share a vocabulary.
#
# **Exercise 2.** From the two models' logits, compute $\mathrm{KL}_t$ at every position, with 0 where `mask` is false. The gradient must reach only the student, and must pass through both places where $\pi_\theta$ appears.

# %% [markdown] id="kl-hint" src="h36bbb77e60"
# Logits are not yet log-probabilities, so put both through `log_softmax(dim=-1)`. Call `detach()` on the teacher's alone. Summing over the vocabulary leaves the shape of `mask`.

# %% [markdown] id="marks-predict" src="hfaeb4a16a8"
# Before training, look at the teacher's marks. We have it read wrong responses from the base model, and from the model that expert iteration trained on mixed depths. The second has had no teacher yet, but we call it "the student" here. `token_logits` returns, in each token's column, the logits from which that token was chosen. After one slip in the middle, every later value differs from the true working. Will the KL be large from the slip to the end, or only at the slip?

# %% [markdown] id="marks-reading" src="hd9813d92e6"
# Under the bars, the first line is what the model wrote and the second is the true working. The orange band is the first step at which they differ. At the top, the base model is marked down at the start of each step, where a letter is due. Even where it did go on, it was giving probability to `<answer>`: the KL marks the distribution, not the token that was drawn. A bar on a number means that it and the teacher disagree about the value too.
#
# Below it is a case chosen because the marks gather at the slip. In the band, a bar on the letter means that the student lost its place, say by skipping a step, and a bar on the number means that it miscalculated. Either way, it is hardly marked down where it goes on correctly from there, even though it differs from the true working, because the teacher too takes what is written and computes the next value from it. In {{peak:.0%}} of the student's {{marked:.0f}} wrong responses, the tallest bar is in the first wrong step. That is a far more detailed signal than one 0 for the whole response.

# %% [markdown] id="distil" src="ha8920548c1"
# ## With a teacher, it learns even where it never finds the answer
#
# There are two kinds of distillation, by who writes the responses. In off-policy distillation the teacher writes, and the student copies by SFT. It needs only the teacher's text, so it can learn from a model whose logits are hidden. But the student sees only the paths that the teacher takes, and never those that its own mistakes lead to. In on-policy distillation the student writes, and the teacher marks it with the KL above. The student learns on the paths that it really takes (Agarwal et al., 2024).
#
# Notice that both losses throw away the verdicts that `attempt` returns. We set depth 10 alone, just where expert iteration failed. The base model gives up after a few steps, so on-policy it does not even see the later part of a working at first. Which will rise sooner?

# %% [markdown] id="distil-reading" src="h6e32acc06a"
# On the problems where expert iteration failed, on-policy reaches {{on_policy:.0%}} and off-policy {{off_policy:.0%}}. The teacher, the dotted line, has {{teacher:.0%}}. In the right panel, the off-policy responses are the teacher's, so they are long from the start, which tends to give it an early lead. The on-policy ones start short, but wherever the student would stop, the teacher says to go on, and they soon catch up. Expert iteration, copying guesses, may even shrink to a bare guess of 3 tokens.
#
# On-policy's strength, learning what to do after its own mistakes, counts for little in this task. After a wrong value, the text looks just like the teacher's own, and the teacher has nothing special to teach there: it cannot notice a slip and go back. It may be otherwise in a task where a mistake leads somewhere unfamiliar, and the teacher knows the way out. Do not rank the two from one run. A comparison over seeds comes below.
#
# **Try it.** Put `teacher = load_model("chain-base")` at the top of this section's training cell, and run it and the figure again. How far does accuracy rise? Afterwards, change that line to load `chain-teacher`, and run them once more.
#
# <details><summary>Result</summary>
#
# It rises in neither run. The right answer appears nowhere in a distillation loss. What the student comes to resemble is the teacher, mistakes and all.
#
# </details>

# %% [markdown] id="process" src="haf964b83b1"
# ## Finishing again from the middle exposes the wrong step
#
# Can we find the mistake without a teacher? The verifier marks only the final answer, but we can call it as often as we like. Cut a wrong response off after its second step, and have the model finish it afresh four times. Say three come out right. Cut it after its third step instead, and none does. Then it was the third step that spoiled it.
#
# The expected reward once $k$ steps are written is that state's value, $V_k$. In [L08](L08_ppo.ipynb) a critic predicted it. But text can be wound back to any point, so we measure it directly, as the mean of the rewards $r_{k,m}$ of $M$ rollouts that finish it from there. Once the response has ended, the value is the reward that it really got. A step's advantage is how much it changed the value.
#
# $$
# V_k = \frac{1}{M} \sum_{m=1}^{M} r_{k,m}, \qquad A_k = V_k - V_{k-1}
# $$
#
# In the example, $V_2 = 0.75$ and $V_3 = 0$, so $A_3 = -0.75$. Add up a response's $A_k$, and the middle terms cancel, leaving its reward less $V_0$. We have taken the "reward minus the mean" that GRPO gives to a whole response, and shared it among the steps. Since it scores steps along the way, we call this method a **process reward**. The one in [L15](L15_agents.ipynb) needed rules of its own, and the model exploited them. This one has a fixed total, so more steps earn nothing more.
#
# **Exercise 3.** Compute each response's values, from $V_0$ to the last. `outcomes[i, k]` holds the rewards of the rollouts that finish response `i` from after `k` steps. Responses differ in their number of steps, so `taken[i, k]` is false if that response has no further step. In those places, and in one extra column at the end, the value is the response's own reward. If a right response of two steps has rollouts with means `[0.5, 0.75, 0]` and its `taken` is `[True, True, False]`, its values are `[0.5, 0.75, 1, 1]`. Its advantages after the end are then 0.

# %% [markdown] id="values-hint" src="hd2c2835c57"
# The rollouts are along the last axis. `rewards[:, None]` spreads over all the columns in `torch.where`, and `torch.cat` can also add it as the last column.

# %% [markdown] id="finish-intro" src="hf89a357118"
# A step is two tokens, and writing the answer counts as a step too. `finish` adds the beginning of a response to its prompt, and hands that to `attempt`. We go back to the student that expert iteration trained, take its wrong responses, and have the student itself, the teacher and the base model each finish them. We point to the step where the value falls most, and check it against the first step that differs from the true working. Will all three point to the same step?

# %% [markdown] id="slips-reading" src="h280673ff33"
# On the left is a case chosen because it works well: a response that first goes wrong at step {{shown_step:.0f}}. When the teacher or the student finishes it, the value is high before the slip, give or take the noise of sampling, and falls to the floor in the orange band. A verifier that marks only final answers has located the slip. On the right is how often that place is found exactly, among {{slips:.0f}} wrong responses. With 8 rollouts, that is {{found_teacher:.0%}} by the teacher, {{found_student:.0%}} by the student itself, and {{found_base:.0%}} by the base model. So it can be done without a teacher, but the weaker the finisher, the more often it misses.
#
# A value does not measure whether a step is right, but whether **this policy** can reach the answer from there. The base model can seldom finish even a right beginning, unless little is left to do. So its values are mostly near 0 from the start, and have nowhere to fall. The student gets some calculations wrong in the same way every time, and then the value is low before it reaches them. And with few rollouts, a dip that is only chance looks like a slip too.

# %% [markdown] id="process-training" src="h44b5f01782"
# ## Measuring every step is expensive
#
# Now train on these advantages. Give each token the $A_k$ of its step, and put that into the REINFORCE loss of [L07](L07_reinforce.ipynb). The baseline comes from the rollouts, so no group is needed. The model in training finishes its own responses, and the depths are mixed.
#
# One response with all 10 steps needs 4 rollouts from each of 11 places (before each step, and before the answer), or 44 in all, and they all come out of the budget. Is knowing where it went wrong worth that much?

# %% [markdown] id="process-reading" src="h7d518807b3"
# Not at this budget. While expert iteration took {{expert_steps:.0f}} training steps, the process reward managed {{process_steps:.0f}}, and with 16 responses a batch instead of 128. It learns to write at length about as soon, but its accuracy is only {{process:.0%}}. Its values also come from four rollouts by a model that is still weak, and as we saw, those often miss the slip. Worse, a longer response has more places to finish from, and longer rollouts from each, so the cost grows nearly as the square of the length.
#
# That is why Math-Shepherd (Wang et al., 2024) uses such measurements as labels, to train a reward model for steps once and use it many times. VinePPO (Kazemnejad et al., 2024), by contrast, uses them directly, as we do, in place of PPO's value model.

# %% [markdown] id="comparison" src="h957371a67d"
# ## Distillation ends highest, but the bill leaves out the teacher
#
# So far we have run each method once, and on different problems. Here are recorded runs of those four and GRPO, all on the same terms. Each starts from `chain-base`, draws evenly from depths 1 to 10, and spends 300,000 tokens. The library's trainers ran 3 seeds each. Each method got the best of the same three learning rates, tried once each at half the budget. That choice used the `dev` problems, which are separate from the test. Batch and group sizes were not tuned. Write down your ranking before you look.

# %% [markdown] id="comparison-reading" src="hdcbddf1602"
# The two distillations rise a little sooner, and end highest: on average {{on_mean:.0%}} on-policy and {{off_mean:.0%}} off-policy. With no teacher, expert iteration follows at {{expert_mean:.0%}} and GRPO at {{grpo_mean:.0%}}. The process reward is far behind, at {{process_mean:.0%}}. With 3 seeds and so little tuning, a few points settle nothing, so do not trust the order of the two distillations, or of expert iteration and GRPO. Nor is distillation's lead over expert iteration large. Still, it is worth remembering that a few lines which copy right answers did no worse than GRPO. Xiong et al. (2025) report much the same in large models.
#
# But do not conclude that distillation is cheapest. We counted the tokens that the teacher read and wrote, and not the cost of making it. This teacher was trained by GRPO, which took {{teaching:.1f}} times our budget. Distillation is a cheap way to carry over a skill that someone has found. It does not do the finding.
#
# The budget leaves out more. It counts neither backward passes nor calls to the verifier, and if the teacher were larger than the student, its tokens would cost more. The process reward, on the other hand, is overcharged. It reads the beginning again for each place that it finishes from, and a sampler that stored that work would pay less. This ranking holds for this task, at this budget.

# %% [markdown] id="recap" src="h56e80ca292"
# ## Recap: what you have decides the signal
#
# | Method | Needs | One signal per | Where it stalls |
# |---|---|---|---|
# | GRPO | A verifier | Response | Problems where no right working is sampled |
# | Expert iteration | A verifier | Response | The same problems. It copies guesses |
# | Off-policy distillation | A teacher's text | Token | Problems that the teacher cannot solve |
# | On-policy distillation | The logits of a teacher with the same vocabulary | Token | Problems that the teacher cannot solve |
# | Process reward from rollouts | A verifier, and where steps end | Step | The cost of the rollouts |
#
# If all you have is a verifier, run expert iteration first, with some problems that the model can really solve. It is a few lines of code, and it sets the bar that anything more elaborate has to clear. With a teacher, a model can learn even from problems whose answers it never finds. And when you hear that a signal is more detailed, ask what computing it took to get.
#
# <details><summary>A base model scores 26% on multiple-choice questions with four options. What does it learn from SFT on its right answers?</summary>
#
# Guessing scores 25%, so nearly all those answers are guesses. Their working has nothing to do with being right, so the model only learns again what it already writes. Mix in easier problems, or check the working too.
#
# </details>
#
# <details><summary>A student writes a wrong value at the third step, and computes the rest correctly from it. What signal do GRPO, on-policy distillation and the process reward each give to the tokens of the tenth step?</summary>
#
# If the group has a right answer, GRPO gives them the same negative advantage as the third step. The teacher would do the same calculation from that value, so the KL is near 0. For the process reward, the value is already 0 and cannot fall further, so the advantage is near 0.
#
# </details>
#
# <details><summary>A response's values go 0.5, 0.75, 0.25, 0. What are its steps' advantages, and can you be sure that the second step is wrong?</summary>
#
# They are 0.25, -0.5 and -0.25, and add up to -0.5, the reward less the first value. You cannot be sure. With only four rollouts, chance makes differences this large, and a value of 0.25 means that a rollout still reached the answer after the second step.
#
# </details>
#
# <details><summary>You read that "distillation takes far less computing than reinforcement learning". What should you check?</summary>
#
# Whether the figure includes the tokens that the teacher read and wrote, and the cost of making the teacher. If the teacher exists already, or teaches many students, it is fair to leave out its making. If you want the first model that can solve the task, it is not.
#
# </details>
#
# Outside the notebook, run `rl-core train chain-expert`, and likewise `chain-distil` and `chain-process`. To compare at an equal budget, run `rl-core compare chain-grpo chain-expert --budget processed_tokens=300000`. These recipes use the curriculum, so their results will differ from this lesson's.
#
# ### Sources
#
# - Xiong et al. (2025), [A Minimalist Approach to LLM Reasoning](https://arxiv.org/abs/2504.11343). They report that in large models too, imitating only the right answers is comparable to GRPO.
# - Agarwal et al. (2024), [On-Policy Distillation of Language Models](https://arxiv.org/abs/2306.13649). A teacher marks what the student wrote. They also consider divergences other than the reverse KL.
# - Wang et al. (2024), [Math-Shepherd](https://arxiv.org/abs/2312.08935). Steps are scored by whether their completions are right, with no human labels.
# - Kazemnejad et al. (2024), [VinePPO](https://arxiv.org/abs/2410.01679). Advantages from values that rollouts measure.
