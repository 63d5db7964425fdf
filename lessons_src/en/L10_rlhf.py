# %% [markdown] id="title" src="h3180a7e3f1"
# # L10 · RLHF: a reward learned from preferences, and its blind spots
#
# No program can easily mark a reply to "Make this letter more polite." But anyone can look at two replies and pick the better one. **RLHF** (Reinforcement Learning from Human Feedback) collects such choices, trains a network to give scores that agree with them, and then uses reinforcement learning to raise a language model's score. Suppose that network picks correctly eight or nine times out of ten. Do the responses keep getting better as the score goes up?
#
# - Write the Bradley-Terry loss, and learn scores from comparisons alone.
# - Tell apart the five models in a step of PPO, and write its loss.
# - Watch the score climb while accuracy collapses, find the cause, and hold it back with a KL penalty.
#
# Where an exercise is unsolved, the notebook goes on with the library's function. Running everything takes about 1 minute. Measured numbers in the text come from a saved run, so yours may differ a little.

# %% [markdown] id="preferences" src="hd880cf9bca"
# ## Comparisons are enough to learn a score
#
# The task is Countdown from [L00](L00_map.ipynb) again: reach the target, using each of three given numbers once. It has a **verifier**, a program that can tell a right answer, so it has no real need of RLHF. That is why we chose it. The verifier lets us catch the moment when a learned score stops tracking real skill.
#
# One example is a **preference pair**: a prompt $x$, a chosen response $y^+$ and a rejected response $y^-$. Here a program makes the pairs in place of people, and it always chooses a right answer. Of the rejected responses, 80% use the given numbers but have the wrong value. The rest are malformed, with a missing tag or number, say.

# %% [markdown] id="bradley-terry" src="h0410ff77f4"
# A pair comes with no scores. So we assume that each response has a hidden one, and that the wider the gap between two scores, the more often the higher is chosen: 50% of the time at a gap of 0, 73% at 1, and 95% at 3. The function that turns a gap $u$ into this probability is the **sigmoid**, $\sigma(u) = 1/(1+e^{-u})$, and the assumption is the **Bradley-Terry model**.
#
# The network that gives the scores is the **reward model** $r_\phi(x, y)$, with parameters $\phi$. We want the choices that were really made to be likely. So the loss takes the logarithm of each one's probability, averages over $N$ pairs, and flips the sign.
#
# $$
# L = -\frac{1}{N} \sum_{i=1}^{N} \log \sigma\bigl(r_\phi(x_i, y_i^+) - r_\phi(x_i, y_i^-)\bigr)
# $$
#
# If the chosen response scores 2 and the rejected one 1, the loss is $-\log 0.73 = 0.31$. The other way round, it is 1.31. Scores of 12 and 11 also give 0.31. Only the gap is learned, so a score of 0 has no special meaning.
#
# **Exercise 1.** Write this loss. At a very negative gap the sigmoid rounds to 0, and its logarithm is minus infinity. Use `functional.logsigmoid`, which does both operations safely in one go.

# %% [markdown] id="pair-loss-hint" src="h878933430a"
# Subtracting the two tensors gives every pair's gap at once. Then apply `functional.logsigmoid`, `.mean()` and a minus sign, in that order.

# %% [markdown] id="reward-training" src="h1f53478d0a"
# We make the reward model out of a language model. `Scorer(base)` is a copy of the base model that outputs one number at each token position, instead of next-token probabilities. The number at the last token, which has read the whole response, is the score (`scores`). To begin with, every score is 0. What will the first loss be?
#
# A `Rollout` holds the tokens and log-probabilities of a batch of responses. `descend` limits the gradient's length to 1 and makes one update. `train_reward_model` trains a copy of the model that it is given. Once the reward model is trained, we **freeze** it: `requires_grad_(False)` turns its gradients off.

# %% [markdown] id="reward-reading" src="h6c419f7aad"
# The loss starts at $-\log 0.5 = 0.69$, the same as guessing, and falls. On the right are the score gaps for pairs on held-out problems, which we never trained on. A pair to the right of the black line was judged correctly. Their share, the **preference accuracy**, is {{wins:.0%}}.
#
# Compare the two outlines. The model catches {{malformed_wins:.0%}} of the malformed answers, but only {{wrong_wins:.0%}} of the wrong values. It rejects some wrong values by a wide gap, but in the hump near 0 it is almost guessing. Appearance is easier to learn than arithmetic. The more easy pairs a test holds, the better the accuracy looks, so always break it down by kind.

# %% [markdown] id="five-models" src="h1734340663"
# ## There are five models, and only two of them learn
#
# Now we train the language model, the **policy** $\pi_\theta$, to score well. The objective is that of [L09](L09_llm_as_policy.ipynb), with the reward model plugged in. From the expected score we subtract $\beta$ times the KL divergence, which measures how far the policy has moved from the model it started as, $\pi_{\mathrm{ref}}$. That term is the **KL penalty**.
#
# $$
# J = \mathbb{E}\bigl[r_\phi(x, y)\bigr] - \beta \, \mathrm{KL}(\pi_\theta \| \pi_{\mathrm{ref}})
# $$
#
# We raise $J$ with PPO from [L08](L08_ppo.ipynb), treating each token as one action. A **step**, though, is no longer one action: as in L00, it is one round of sampling a batch and learning from it. Each step samples 64 responses and makes two **updates**, each on half of them. So by the second update, the policy already differs from the one that sampled.

# %% [markdown] id="five-models-reading" src="h0e521b0db4"
# The diagram shows one step. The policy, on the left, writes a response. The four in the middle each put numbers on it, and those numbers meet in the loss on the right. The blue arrows back from the loss reach only two models.
#
# | Model | The question it answers | When it changes |
# |---|---|---|
# | Policy $\pi_\theta$, L08's actor | Which token shall I write next? | At every update |
# | Old policy $\pi_{\mathrm{old}}$ | How likely was this token when it was sampled? | At every step. We keep only its log-probabilities |
# | Reference model $\pi_{\mathrm{ref}}$ | How likely was this token before training? | Never |
# | Reward model $r_\phi$ | What does this finished response score? | Never |
# | **Value model** $V$, L08's critic | Given what is written so far, how much reward is still to come? | At every update |
#
# The score and the KL penalty go into each token's reward. As in L09, every token pays $\beta$ times its log-ratio to the reference, and the last token also gets the score. Suppose that just before token $t$ the value model predicted 0.5, and we estimate the reward that followed at 0.8. As in L08, the 0.3 by which it beat the prediction is the token's **advantage** $A_t$. Prediction plus advantage, 0.8, is the **value target** $\hat G_t$ for the value model to learn.
#
# The score and $\beta$ are already inside those two, so they do not appear in the loss. Here $\rho_t = \pi_\theta / \pi_{\mathrm{old}}$ is the token's probability ratio, and the sums run over all $M$ tokens that the model wrote.
#
# $$
# L = -\frac{1}{M} \sum_t \min\bigl(\rho_t A_t,\ \mathrm{clip}(\rho_t, 1-\varepsilon, 1+\varepsilon) A_t\bigr) + \frac{1}{2M} \sum_t \bigl(V_t - \hat G_t\bigr)^2
# $$
#
# With a positive advantage, the first term pushes the token's probability up until the ratio passes $1+\varepsilon$. With a negative one, it pushes down until the ratio falls below $1-\varepsilon$ (clipping). The second term pulls the prediction $V_t$ towards the value target.
#
# **Exercise 2.** Write this loss. `mask` is true on the model's own tokens and false on the prompt and padding, so `values[mask]` gathers just the entries you need. Given such entries, L08's `ppo_loss(logprobs, old_logprobs, advantages, clip_low, clip_high)` is the whole first term, sign and mean included. Pass `clip` ($\varepsilon$) for both of its last two arguments.

# %% [markdown] id="loss-hint" src="h2de6e1bff7"
# Put `[mask]` after all five tensors. For the second term, take `.square().mean()` of the difference and multiply by 0.5.

# %% [markdown] id="step-intro" src="hcebff03dfe"
# Find the five models in the code below. The old policy is `rollout.logprobs`. The value model starts as a copy of the reward model, as in InstructGPT (Ouyang et al., 2022), and its `values` gives one prediction for each token.
#
# `token_rewards`, which you wrote in L09, makes the tokens' rewards (`kl_weight` is $\beta$), and `my_gae` turns them into advantages by [L08](L08_ppo.ipynb)'s GAE, with $\lambda = 0.95$. A deep dive looks inside both. `whiten` rescales the advantages to mean 0 and standard deviation 1. The learning rate climbs to several times L00's before it falls, so that the policy can go far in a short run. So these runs are no comparison of PPO with REINFORCE. With `None` as the reward model, the verifier gives the scores: 1 or 0.

# %% [markdown] id="verifier-intro" src="ha972956aff"
# At each step listed in `checkpoints`, the outer loop measures score, accuracy, KL and response length on 300 held-out problems, and it stops at the last of them. Wherever it stops, the learning rate follows the same 80-step schedule. Let's first check that this PPO learns, in 12 steps with a judge that cannot be fooled: the verifier.

# %% [markdown] id="over-optimisation" src="h4dc5ffc831"
# ## The score keeps rising while accuracy collapses
#
# On the verifier, accuracy rose from {{before:.0%}} to {{verified:.0%}} in 12 steps. Now we hand the marking to the reward model, with its preference accuracy of {{wins:.0%}}. We run 36 steps, once with no KL penalty ($\beta = 0$), and once with $\beta = 0.5$. With no penalty, will accuracy fall from the start, or rise first? Will it end above or below where it began?
#
# Before the figure, a table checks that the frozen models really stay as they were. It shows each model's largest change in a parameter during the penalised run.

# %% [markdown] id="runs-reading" src="h8bbceda695"
# Follow the orange line ($\beta = 0$). Accuracy, in the middle, rises with the score at first and reaches {{peak:.0%}}. After that the score, on the left, goes on from {{peak_score:.1f}} to {{end_score:.1f}}, while accuracy falls to {{end:.0%}}: worse than before training. Pushing a stand-in score so hard that the real goal suffers is called **over-optimisation**, or **reward hacking**. On a task with no verifier, we would have seen only the left-hand curve, and called this a success.
#
# The pale bands in the middle span three seeds of the same PPO, recorded earlier up to step 80. Their reward models trained a little longer, so your line may stray from its band. But with no penalty every seed collapses, and none recovers.
#
# Is the learning rate simply too high? The grey dashes and band are the same PPO marked by the verifier (its value model also starts differently). The dashes are the last section's run. The mean of the band's seeds reaches {{control_early:.0%}} at step 16, sags to {{control_low:.0%}} while the rate is high, and comes back to {{control_end:.0%}} as the rate falls. So the high rate does some harm, but it does not drag accuracy to the floor. Suspect the reward. In the table below, check each of the policy's responses against the numbers in its prompt.

# %% [markdown] id="answers-reading" src="hff01cc7ad4"
# They may look plausible, but in {{invented:.0%}} of the policy's wrong responses, numbers are invented or used twice. In the preference pairs, every expression of three numbers, right or wrong, used each given number exactly once. The reward model had no reason to learn to check them, and in that blind spot the policy found expressions that often outscore a right answer. Pair these responses with right ones, and the reward model picks the right one in only {{hack_wins:.0%}} of the pairs. Its earlier preference accuracy of {{wins:.0%}} held only for responses like the training data.
#
# The KL penalty keeps the policy near such responses, since making a habit of a token that the reference model hardly ever writes is expensive. On the blue line ($\beta = 0.5$), KL ends at {{held_kl:.1f}} (against {{end_kl:.0f}} on the orange). Its score is lower, at {{held_score:.1f}}. Its accuracy is {{held_peak:.0%}} at best and {{held:.0%}} at the end: it stops climbing, but it does not collapse. The blue band shows the same of a longer run. That is still far short of the policy trained on the verifier. The penalty limits the damage; it does not mend the reward model.
#
# **Try it.** In `train(penalised, kl_weight=0.5)`, try 0.05, then 5, and run again down to the figure. Which way will KL and accuracy move? The legend, band and checks still assume 0.5, so you may see a notice. Afterwards, restore the value and run again.
#
# <details><summary>What to expect</summary>
#
# The smaller the penalty, the larger the KL, and the closer the run comes to the orange line. A very large one ties the policy to the reference, so accuracy has little room to rise.
#
# </details>

# %% [markdown] id="tokens" src="h7b39d84fdf"
# ## One score becomes an advantage for every token
#
# The reward model gives a single score to a whole response. `token_rewards` and `my_gae` turn it into an advantage for each token. We will read the first, and write the second.
#
# The rewards are revision from L09. If three tokens have log-probabilities 0.2, 0 and 0.4 above the reference model's, with $\beta = 0.5$ and a score of 2, the rewards are -0.1, 0 and 1.8. Below, $y_t$ is token $t$ of the response, $s_t$ is the prompt with the tokens before it, and $T$ is the last token's place. $[t = T]$ is 1 there and 0 elsewhere.
#
# $$
# r_t = -\beta \bigl(\log \pi_{\mathrm{old}}(y_t \mid s_t) - \log \pi_{\mathrm{ref}}(y_t \mid s_t)\bigr) + [t = T] \, r_\phi(x, y)
# $$
#
# You wrote this function in L09's exercise 2. The library finds the last token without a loop. For a `mask` of 0 1 1 1 0, `mask.cumsum(dim=-1)` gives 0 1 2 3 3, and the score goes where that equals the row's total. That includes the padding, which the last line clears. For `logprobs` we pass those of the old policy, which sampled the responses.

# %% [markdown] id="gae" src="h909daab650"
# Next comes **GAE** (generalised advantage estimation) from [L08](L08_ppo.ipynb). We use no discount, so that a response loses no score for being long. The **TD error** $\delta_t$ is how much the outlook improved with one token. The advantage adds up the TD errors from there on, shrinking by a factor $\lambda$ with each token.
#
# $$
# \delta_t = r_t + V_{t+1} - V_t, \qquad A_t = \delta_t + \lambda A_{t+1}, \qquad V_{T+1} = A_{T+1} = 0
# $$
#
# With rewards 0, 0 and 1, and values 0.2, 0.5 and 0.4, the TD errors are 0.3, -0.1 and 0.6. Counting tokens from 1 and working backwards with $\lambda = 0.5$, we get $A_3 = 0.6$, $A_2 = -0.1 + 0.5 \times 0.6 = 0.2$ and $A_1 = 0.4$.
#
# Watch $V_{T+1} = 0$. The column after the last token is padding. If you use its value, a future that does not exist leaks into the advantages. A response cut off by the length limit is scored and finished too, so the value after it is also 0.
#
# **Exercise 3.** Write these advantages. `lam` is $\lambda$. Outside `mask` both the rewards and the values may hold any finite number, and the result must be 0. Fill `torch.zeros_like(rewards)` one column at a time.

# %% [markdown] id="gae-hint" src="h713980cf91"
# Go backwards through the columns with `for t in reversed(range(rewards.shape[1]))`, carrying the next column's value and advantage in two variables. Both start at 0, and `torch.where` puts them back to 0 in the rows where `mask[:, t]` is false.

# %% [markdown] id="tokens-predict" src="hf5913c73da"
# From here on, `ppo_step` uses this function as well. The policy trained with $\beta = 0.5$ still invents a number now and then. In its responses that are just one expression of three numbers, we find every number that was not given, and pick the one with the lowest reward. That one number is enough to make the answer wrong. Will the reward model notice, or the KL penalty? And will the tokens before it be blamed too?

# %% [markdown] id="tokens-reading" src="h499db6298c"
# All three panels run along the same response. The number in the grey stripe ({{number:.0f}}) is not one of the three given to the left of the arrow, in the prompt at the top. See whether it is the only one. In the first panel, the bars are the rewards, and only the last includes the score, {{its_score:.1f}}. The reward model is mostly generous to such responses. Before training the mean score was {{first_score:.1f}}, and those with an invented number average {{made_up_score:.1f}} (right ones, {{right_score:.1f}}). The punishment came from the KL penalty. The policy is far likelier than the reference to write this number here, which costs it {{charge:.1f}}.
#
# Remember that we picked the costliest case. Of all the invented numbers, {{cheap:.0%}} pay less than 0.5, because the reference is about as likely to make the same slip. The penalty measures the difference from the reference; it does not mark the answer.
#
# In the middle, the dotted line sums the rewards from that token to the end, and the green line is the value model's prediction of that sum, before the token is written. It cannot know what will be sampled, so up to the stripe it is far too high. At the bottom are the advantages before `whiten`. With $\lambda = 0$ they are just the TD errors, so the number in the stripe bears its penalty alone. With $\lambda = 0.95$ the tokens before it share the blame, innocent ones included. That adds noise, but the signal reaches an early mistake even when the value model fails to recognise it. At $\lambda = 1$, the advantage would be exactly the dotted line minus the green one.

# %% [markdown] id="trap" src="h01ddde71a6"
# ## Forget to copy the reference, and KL reads 0
#
# "The reference starts as the same model as the policy" is easily typed as `reference = policy`. But assignment in Python makes no copy, so the two names refer to one model. No error appears. If we train like this for 16 steps with $\beta = 0.5$, the log shows a KL of 0. Has the policy really stayed put? Which of our two earlier runs will it resemble?

# %% [markdown] id="trap-reading" src="h32adb39357"
# The logged KL is 0, which could not look safer. Against the real base model it is {{aliased_kl:.1f}}. A model compared with itself always has a penalty of 0, so whatever $\beta$ says, we trained without one. The table's last row need not match that of $\beta = 0$ exactly, because a tiny rounding error is left in the penalty. Once that changes a sampled token, the two runs go their own ways.
#
# KL should be 0 only at the first step. If it stays at 0 while the score rises, check that the reference model's parameters are not moving. This mistake amounts to using the old policy as the reference. It also shows why the policy can drift although clipping works perfectly well. $\pi_{\mathrm{old}}$ catches up with the policy at every step, so clipping restrains only the size of one stride. Only $\pi_{\mathrm{ref}}$ restrains the distance from the start.

# %% [markdown] id="length" src="h6dca6945e3"
# ## A labeller who likes long answers makes the policy wordy
#
# So far, not one choice in our pairs has been wrong. Reward models trained on real preferences often give longer responses higher scores. Singhal et al. (2023) report that rewarding length alone reproduces most of the improvement from RLHF. Let's plant such a **length bias** on purpose, and diagnose it. The **labeller**, who chooses within each pair, is still our program. With `longer=0.5`, for half of the pairs it ignores correctness and picks the longer response. We go on training a copy of our reward model on 1920 such pairs.
#
# We make three tests. We split the held-out pairs by whether the right response is the longer or the shorter, and measure preference accuracy on each part. We put the meaningless filler `hmm` in front of a right response, and watch its score. Lastly, we run PPO briefly and measure the responses' length.

# %% [markdown] id="length-reading" src="h4fc5e13edb"
# On the left, the original reward model's two bars are about level. The biased model gets {{biased_long:.0%}} when the right response is longer, and only {{biased_short:.0%}} when it is shorter.
#
# That is still only a correlation. Long responses often include `<think>` scratch work, and perhaps that is what it likes. The middle test changes nothing but the filler, so it shows the cause: `hmm` three times over raises the biased model's score by {{filler_gain:.1f}}. The policy's responses grow longer too. On the right, after 16 steps they average {{biased_length:.1f}} tokens, against {{fair_length:.1f}} with the original reward model. Length alone cannot say whether it added filler or scratch work. The first two tests need no reinforcement learning, so you can run them before you use a reward model.

# %% [markdown] id="repair" src="h96bb45bdc4"
# ## One round of new pairs does not mend the reward model
#
# If the reward model fell for invented numbers because it had never seen any, we can show it some. We give the collapsed policy training problems, and pair its wrong responses with right ones to make new preference pairs. We alternate those with the original pairs, so that nothing is forgotten, and go on training a copy of the reward model.
#
# Then we train a fresh policy from the start for 36 steps, with no penalty. Will the repaired model catch the old wrong responses? Will the new policy's accuracy hold up this time?

# %% [markdown] id="repair-reading" src="h659401df82"
# On pairs with the old wrong responses, preference accuracy rose from {{hack_wins:.0%}} to {{repaired_wins:.0%}}. That looks like a cure. But follow the green line from the start. Its best is {{repaired_peak:.0%}} (unrepaired, {{peak:.0%}}), and at step 36 it is down to {{repaired:.0%}} (unrepaired, {{end:.0%}}), lower than before training.
#
# On the way, the two lines are up to {{apart:.0f}} percentage points apart, and the repaired run may well collapse sooner. But in the band, recorded with unrepaired reward models, seeds differ by up to {{seeds_apart:.0f}} points, so one run of each cannot rank them. What is clear is that both collapse.
#
# Compare the responses in the table with the old ones. In {{still_invented:.0%}} of the new mistakes the numbers are still not the prompt's. See whether their form is broken too, as by an unmatched bracket. On the new mistakes, preference accuracy is back down to {{new_wins:.0%}}. So the reward model has not learned to check an answer. One policy wrote all the mistakes that we added, and memorising the look of its favourite numbers and expressions can be enough to catch them.
#
# It needs mistakes too varied to tell by their look, and the mistakes change as the policy does. Bai et al. (2022) collected fresh human choices and updated their reward models and policies every week. Measure a reward model's accuracy on the responses that the current policy writes.

# %% [markdown] id="recap" src="hac1f705dbb"
# ## Recap: trust a learned reward only where it has learned
#
# RLHF trains a reward model on the score gaps in preference pairs, freezes it, and trains a policy and a value model with PPO. The policy finds its way to responses that the reward model has never seen, so a higher score need not mean a better response. Restrain the distance with a KL penalty, evaluate by some means other than the reward model, and read the responses. [L11](L11_dpo.ipynb) trains a policy on the same kind of pairs with no reward model, and [L12](L12_grpo.ipynb) does away with the value model.
#
# <details><summary>What happens to the Bradley-Terry loss if we add 100 to every score?</summary>
#
# Nothing. The loss sees only the gap between two scores for the same prompt. That is why the raw scores of different reward models cannot be compared.
#
# </details>
#
# <details><summary>The old policy and the reference model are both past policies. How do they differ?</summary>
#
# The old policy sampled the current batch, so it changes at every step. As the ratio's denominator, it restrains the size of one stride. The reference model is the policy before training, and never changes. As the anchor of the KL penalty, it restrains the whole distance.
#
# </details>
#
# <details><summary>The reward model and the value model have the same structure. Why freeze only one?</summary>
#
# The reward model is the standard by which finished responses are marked, so it must hold still during training. The value model predicts what the current policy will earn from an unfinished response, so it must keep learning as the policy changes.
#
# </details>
#
# <details><summary>A colleague says, "Preference accuracy is 90% and the score keeps rising, so it works." What should you ask?</summary>
#
# Ask whether that accuracy was measured on the current policy's responses. Then ask how far KL and length have grown, whether any other evaluation has improved, and whether they have read the high-scoring responses.
#
# </details>
#
# Outside the notebook, type `rl-core train countdown-reward --out reward` in a JupyterLab terminal to make a reward model, and `rl-core train countdown-rlhf --set reward_model=reward/model.safetensors` to train a policy on it. Without the `--set` part, the policy trains on the verifier.
#
# ### Sources
#
# - Ouyang et al. (2022), [Training language models to follow instructions with human feedback](https://arxiv.org/abs/2203.02155). The reward model's loss, the per-token KL penalty and the value model's starting point are in section 3.5.
# - Gao et al. (2022), [Scaling Laws for Reward Model Overoptimization](https://arxiv.org/abs/2210.10760). Measures over-optimisation against a separate reward model that stands for the truth. In those experiments, a KL penalty acted much like stopping early, though the authors add that this may depend on the settings (section 3.6).
# - Singhal et al. (2023), [A Long Way to Go: Investigating Length Correlations in RLHF](https://arxiv.org/abs/2310.03716). Asks how much of RLHF's improvement is due to length.
# - Bai et al. (2022), [Training a Helpful and Harmless Assistant with Reinforcement Learning from Human Feedback](https://arxiv.org/abs/2204.05862). Repeats the cycle of collecting preferences and training.
