# %% [markdown] id="title" src="ha2a4d48cfe"
# # L12 · GRPO: learning by comparing responses to the same problem
#
# A response earned a reward of 0.5. Did it do well? Yes, if this is a problem that nearly always goes wrong; no, if it nearly always goes right. An earlier method, PPO ([L08](L08_ppo.ipynb)), makes that call by training a critic to predict the reward. For a language model, the critic is called a **value model**. **GRPO** (Group Relative Policy Optimization) tries the same problem several times and compares the responses. The loop in [L00](L00_map.ipynb) did that too. What does GRPO add, and what exactly changes in a model trained this way?
#
# - Write a verifier, group advantages and the GRPO loss, and train a language model with your code.
# - Explain why the loss stays near 0 while accuracy climbs.
# - In the deep dives, use controls and pass@k to work out what the model really gained.
#
# Where an exercise is unsolved, the notebook goes on with the library's function. Running everything takes under 2 minutes. Measured numbers in the text come from a saved run, so yours may differ a little.

# %% [markdown] id="verifier" src="h9ccdd3f804"
# ## The verifier makes three checks
#
# The task is Countdown from [L00](L00_map.ipynb). Given the prompt `2 3 4 → 18:`, the model must make 18, using each of the three numbers once. A program can mark such an answer without asking a person or another model. That program is the **verifier**.
#
# This time we give partial credit. Even when several responses are all wrong, there is something to learn if we can tell which is less wrong. Each check earns its points only if the one before it passed.
#
# | Check | Condition | Points | A response that gets just this far | Reward |
# |---|---|---|---|---|
# | `format` | Exactly one non-empty answer, between `<answer>` and `</answer>` | 0.3 | `<answer>18</answer>` | 0.3 |
# | `expression` | It is arithmetic on the given numbers, each as often as given | 0.2 | `<answer>2+3+4</answer>` | 0.5 |
# | `correct` | Its value is the target | 0.5 | `<answer>(4+2)*3</answer>` | 1 |
#
# **Exercise 1.** Return `Score(format=..., expression=..., correct=...)`, with `True` or `False` for each check. A `Score` turns them into points in its `total`. `extract_answer(response)` gives the text inside `<answer>`, or `None` if the first check fails. `parse_expression(answer)` gives an object with `numbers` and `value`, or `None` if the text is not an expression. Always read the expression this way: `eval` would run whatever the model wrote as code.

# %% [markdown] id="verifier-hint" src="h3b29477669"
# It is tidiest to `return` as soon as a check fails. The numbers' order does not matter but their counts do, so compare them with `Counter` or `sorted`. `value` is an exact fraction, so you can compare it with the target by `==`.

# %% [markdown] id="groups-intro" src="h5c3458ece9"
# Now let the base model make one batch of training data: 32 problems, with 8 responses to each. The responses to one problem are a **group**, and the record of the sampled tokens is a **rollout**. `rewards` is a matrix with one row for each group, and the table shows the first group.

# %% [markdown] id="advantage" src="ha595ff26bd"
# ## The group's mean is the baseline
#
# Suppose we sample four responses to one problem and get rewards 1, 0, 0 and 0. The mean is 0.25. The first response beat it by 0.75, and the rest fell short by 0.25. The value that we compare against is the **baseline**, and the margin over it is the **advantage**. A value model would have predicted that baseline; we got it by averaging a few responses.
#
# GRPO then divides the difference by the group's standard deviation, so the advantages come out the same whether rewards are out of 1 or out of 100. With $G$ for the size of the group, $r_i$ for the reward of response $i$, and $\bar r$ for the group's mean, the advantage $A_i$ is
#
# $$
# A_i = \frac{r_i - \bar r}{s + 10^{-4}}, \qquad s = \sqrt{\frac{1}{G-1} \sum_{j=1}^{G} (r_j - \bar r)^2}
# $$
#
# In earlier lessons $G$ was a return and $s$ a state, but not here. $s$ is the sample standard deviation, which divides by $G-1$, as `torch.std` does by default. In our example $s = 0.5$, so the advantages are 1.5, -0.5, -0.5 and -0.5. What happens when all four responses are right? And why add $10^{-4}$ (`eps` in the code) to the denominator? Make a guess.
#
# **Exercise 2.** Take rewards of shape `[prompts, group]`, and return advantages of the same shape. Compare only within a row.

# %% [markdown] id="advantages-hint" src="he219d493c8"
# `rewards.mean(dim=1, keepdim=True)` takes each row's mean and keeps the shape `[prompts, 1]`, so you can subtract it straight from `rewards`. `std` takes the same arguments. Two lines are enough. The solution is longer because it also guards against rounding and a group of one.

# %% [markdown] id="groups-reading" src="h0d79c25531"
# In the middle two panels, find the response whose reward is 0.5. On the easy problem it has the lowest advantage, and in the all-wrong group the highest. The same score is a penalty or a prize, depending on its company.
#
# When all the rewards are equal, as on the far right, every advantage is 0. Without `eps` this would have been $0/0$. Such a **tied group** teaches nothing. GRPO learns from the problems on which its results differ.

# %% [markdown] id="loss" src="h5a8284a550"
# ## The loss pushes probabilities, but only so far
#
# We want to raise the probability of responses with a positive advantage, and lower that of the others. Think of the language model as a **policy** $\pi_\theta$ that reads a prompt $x$ and picks each next token, where $\theta$ is the model's parameters. We write $\pi_{\mathrm{old}}$ for the policy that sampled the responses, because the two part ways as soon as we start updating on those responses.
#
# If a token had probability 0.50 when it was sampled and has 0.55 now, its **probability ratio** is 1.1. With $y_{i,t}$ for token $t$ of response $y_i$, and $y_{i,\lt t}$ for the tokens before it, and reading the bar as "given":
#
# $$
# \rho_{i,t} = \frac{\pi_\theta(y_{i,t} \mid x, y_{i,\lt t})}{\pi_{\mathrm{old}}(y_{i,t} \mid x, y_{i,\lt t})}
# $$
#
# Increasing $\rho_{i,t} A_i$ moves the probability the way we want. But pushing without limit, on the evidence of a few responses, can wreck the model. So GRPO borrows PPO's **clipping**. We multiply the advantage by the ratio, and also by the ratio held between $1-\varepsilon$ and $1+\varepsilon$. The smaller of the two products is what we raise for this one token, its objective $J_{i,t}$. The width $\varepsilon$ has nothing to do with `eps` above.
#
# $$
# J_{i,t} = \min\bigl(\rho_{i,t} A_i,\ \mathrm{clip}(\rho_{i,t}, 1-\varepsilon, 1+\varepsilon) A_i\bigr)
# $$
#
# With $\varepsilon = 0.2$ and $A_i = 1$, a ratio of 1.1 gives 1.1, but a ratio of 1.5 gives only 1.2. With $A_i = -1$ and a ratio of 1.5, the products are -1.5 and -1.2, and we take -1.5. The loss averages this over each response's $|y_i|$ tokens, and then over the $N$ responses. An optimiser makes its loss smaller, so we flip the sign.
#
# $$
# L = -\frac{1}{N} \sum_{i=1}^{N} \frac{1}{|y_i|} \sum_{t=1}^{|y_i|} J_{i,t}
# $$
#
# In code, responses of different lengths share one matrix, with padding in the unused places. A `mask`, true on the tokens that the model wrote and false on the prompt and the padding, picks the places that count. The function below does the inner average for you.

# %% [markdown] id="loss-task" src="h584e531050"
# **Exercise 3.** Write the loss $L$. `logprobs` and `old_logprobs` are the logarithms of the ratio's numerator and denominator, so use $a/b = \exp(\log a - \log b)$. `clip` is $\varepsilon$. A response has just one advantage, which multiplies every one of its tokens. The check compares gradients as well as values.

# %% [markdown] id="loss-hint" src="h0c6c0735e2"
# The ratio is `(logprobs - old_logprobs).exp()`. `advantages[:, None]` has shape `[responses, 1]`, so it multiplies every token. Use `clamp` to clip, and `torch.minimum` for the smaller of two tensors at each place. Finish with `masked_mean`, `.mean()` and a minus sign.

# %% [markdown] id="clip-predict" src="h19881bdd01"
# Let's draw that loss for a response of one token, as its ratio varies. [L08](L08_ppo.ipynb) drew $-L$, so this is its picture upside down. Where the loss is flat, the gradient is 0 and that token stops changing the model. With a positive advantage, will it be flat at low ratios, at high ones, or at both?

# %% [markdown] id="clip-reading" src="h7ad5b257de"
# Only one side is flat. A good response (left panel) is pushed no further once its ratio passes 1.2, and a bad one (right panel) once it drops below 0.8. A token that has moved the wrong way still has a slope, which brings it back. That is the job of the $\min$.
#
# The loss in the original paper has one more term: a **KL penalty**, which grows as the policy drifts from the reference model that it started as. [L09](L09_llm_as_policy.ipynb) took it off the reward; GRPO adds it to the loss. It holds reward hacking back, but needs the reference model in memory. Our verifier is hard to fool, so we leave the term out. $\pi_{\mathrm{old}}$ needs no copy either: we just write down the log-probabilities during sampling.

# %% [markdown] id="training" src="hdd7a8893ea"
# ## The loss stays at 0 while accuracy climbs
#
# Time to join the three pieces. One step samples, marks, computes advantages and updates the model. Sampling is slow, so we get two updates out of each batch by splitting it in half. By the second half the model has already changed once, so the ratios leave 1, and any that go far enough are clipped.
#
# `token_logprobs` computes the log-probabilities afresh under the current model, while `batch.logprobs` holds those written down during sampling, constants that carry no gradient. Notice where each goes in the loss. `clip_grad_norm_` is a separate safeguard from clipping the ratio. The gradient is a vector with one slope for each parameter; this shrinks it to length 1 if it is longer than 1, and returns its length before shrinking.

# %% [markdown] id="train-predict" src="h3c793627fa"
# The outer loop lowers the learning rate little by little, and measures held-out accuracy every 10 steps. When a model is trained to imitate right answers, its loss falls as it improves. Guess the shape of this loss curve, then run the cells.

# %% [markdown] id="training-reading" src="h13f856a896"
# On the left, accuracy leaps from {{before:.0%}} to {{early:.0%}} in 10 steps, and then creeps up to {{after:.0%}}. Yet the loss, in the middle, is never further from zero than {{largest_loss:.3f}}. When the ratios are 1, the loss is just minus the mean advantage, and we built the advantages to add up to 0 in every group. As the model improves, its baseline rises with it, so this stays true to the end. The plot shows each step's second update, where the ratios have moved a little, so the loss is near 0 rather than exactly zero.
#
# A value of 0 does not mean a slope of 0. The function $f(u) = u - 1$ has value 0 at $u = 1$, and slope 1. Let's work ours out, writing $\nabla_\theta$ for the derivative with respect to the parameters. Near a ratio of 1 nothing is clipped, so $J_{i,t} = \rho_{i,t} A_i$. The ratio's denominator is a constant and $(\log f)' = f'/f$, so $\nabla_\theta \rho = \rho \nabla_\theta \log \pi_\theta$. Putting in $\rho = 1$ leaves this:
#
# $$
# \nabla_\theta J_{i,t} = A_i \nabla_\theta \log \pi_\theta(y_{i,t} \mid x, y_{i,\lt t})
# $$
#
# Each response's advantage multiplies a different vector, so the gradients do not cancel even though the advantages add up to 0. The loop in [L00](L00_map.ipynb) had this same form, with `above_mean` as its advantage. GRPO adds three things: dividing by the standard deviation, dividing by length, and clipping. The divisions keep the gradient's size steady across reward scales and response lengths, and clipping protects the model when one batch gives many updates. On this small task they make little visible difference: compare the curve on the left with L00's accuracy curve, which had none of the three. The last deep dive shows a side effect of dividing by the standard deviation, and [L13](L13_grpo_variants.ipynb) one of dividing by length.
#
# The right panel shows one reason why learning slows. In the first 10 steps, {{tied_first:.0%}} of the groups are tied; in the last 10, {{tied_last:.0%}}. The better the model gets, the more of its samples have nothing to teach it.
#
# **Try it.** If you have solved exercise 3, flip the sign of your loss, change its check to `my_loss = lesson.check("grpo_loss", grpo_loss, insist=True)`, and run again from the exercise down to here. Training then uses your function even though it fails the check. Where does accuracy go? Afterwards, undo both changes and run again.
#
# <details><summary>What happens</summary>
#
# The model learns to prefer the worse responses, and accuracy drops to nearly 0. The loss stays near 0 all the while.
#
# </details>

# %% [markdown] id="controls" src="h2648daeaa6"
# ## Broken training has a loss of 0, too
#
# If the loss is always near 0, it cannot tell us when something is broken. Let's break two things on purpose.
#
# The first is a common trap when writing GRPO. "This model has only just sampled these," we think, and pass `logprobs` in the place of `old_logprobs` as well. The values are almost the same, so it looks harmless.
#
# The second is a control. We shuffle the rewards among the responses, which keeps their distribution but erases which response earned which. If accuracy still rose, the model would owe its gain to something other than the reward. For each, guess whether accuracy will rise, stay or fall.

# %% [markdown] id="broken-reading" src="hb566f61439"
# All three runs have a loss close to 0. The difference is in the gradient and the accuracy. The run that fell into the trap has a gradient of 0, so its model has not changed at all. `logprobs - logprobs` is 0 whatever $\theta$ is, which makes the ratio a constant. The denominator must be a fixed number that no gradient flows through. Use the value written down during sampling or, if you update just once per batch, `logprobs.detach()`.
#
# The shuffled run has a gradient, but it points nowhere in particular. Random changes tend to damage what a model knew, so accuracy usually falls. After 20 steps its accuracy is {{shuffled_20:.0%}}, far below the {{grpo_20:.0%}} of the real run. One run could be luck, so let's lay ours over recorded full-length runs with five different random **seeds**.

# %% [markdown] id="controls-reading" src="hb9b3dcdc0c"
# The lines are what you just ran, and each band runs from the lowest to the highest recorded seed. Accuracy is itself measured by sampling, so a line may stray outside its band. GRPO ends between {{grpo_low:.1%}} and {{grpo_high:.1%}} on every recorded seed. With shuffled rewards, even the best seed ends at {{shuffled_high:.0%}}. What raised accuracy was the information about which response did better. To make these records again, run `python -m benchmarks.record` in the course's folder.

# %% [markdown] id="what-changed" src="h46a5f42fe3"
# ## On this task the model gets more reliable, but solves few new problems
#
# The base model was made in two stages. It first spent a long time imitating right solutions to the training problems, and then briefly imitated sloppy text, of which only 25% was right solutions. We planted a skill in it and covered it up on purpose. That raises two suspicions about what GRPO did.
#
# One is that the model only solves problems that it could already solve. We test this with **pass@k**, the chance of being right at least once in $k$ tries. The accuracy that we have measured so far is pass@1. If we sample $n$ responses to a problem and $c$ are right, we take the chance that $k$ of them picked at random are all wrong, and subtract it from 1. $\binom{n}{k}$ counts the ways to choose $k$ of $n$. With 1 right out of 4, 3 of the 6 pairs are all wrong, so pass@2 is 0.5.
#
# $$
# \mathrm{pass@}k = 1 - \binom{n-c}{k} \Big/ \binom{n}{k}
# $$
#
# The other is that the model merely samples its unlikely tokens less often. We could have that with no training, by lowering the **temperature**. Below 1, likely tokens are sampled even more often, and at 0 the likeliest is always chosen, which is called **greedy** decoding. Temperature never changes the tokens' ranking. So if GRPO amounts to a lower temperature, greedy accuracy should not have moved.
#
# We measure pass@k with 128 samples on each of only 100 held-out problems, so the left end may be several points away from the accuracy above. As a yardstick, we also draw what blind guessing of the order and the operators would score.

# %% [markdown] id="pass-reading" src="hd15a5e5238"
# The first suspicion is mostly right. In the left panel the grey and blue lines draw together as $k$ grows: pass@128 is {{base_128:.0%}} before training and {{trained_128:.0%}} after. The base model may even end ahead, though luck can move a few problems either way. What the trained model solves, the base model already solved now and then.
#
# A high pass@128 alone does not prove a hidden skill, though. There are so few possible expressions that guessing (black dots) gets {{guessing_128:.0%}} in 128 tries. The better evidence lies elsewhere. At pass@8 the base model scores {{base_8:.0%}} against {{guessing_8:.0%}} for guessing, and just before it saw the sloppy text, its accuracy on a single try was already {{clean:.0%}}. That is about the {{after:.0%}} that our training reached. GRPO dug out the buried skill and made it show on the first try. In large models too, Shao et al. (2024) found no gain in pass@k at large $k$, and Yue et al. (2025) found the base model ahead.
#
# It is no law that reinforcement learning stays within its base model's reach. Countdown left hardly any problem beyond that reach to begin with. In [L17](L17_reasoning.ipynb) the base model does no better than guessing, however often it tries, and training climbs from easy problems until it solves the hard ones.
#
# The second suspicion does not hold. Lowering the temperature to 0.3 lifts the base model's pass@1 from {{base_1:.0%}} to {{cooled_1:.0%}}, well short of the blue line. More telling, greedy accuracy on the right rose from {{greedy_before:.0%}} to {{greedy_after:.0%}}. Training changed which token the model ranks first.

# %% [markdown] id="weak" src="h720ad29c06"
# ## A weaker base gains less
#
# If GRPO brings out a hidden skill, a model with less hidden skill should gain less. `countdown-weak` has the base model's size and had as many steps of **pre-training** (imitating text), but it saw only the sloppy text from start to finish. It was never trained on right solutions alone. Trained with the same code and settings, will it catch up? We run 20 steps here, and let the records show the rest. The figure reuses the first deep dive's drawing code, so run that section first.

# %% [markdown] id="weak-reading" src="h547c5d9280"
# Not in the same number of steps. The weak model does climb, from {{weak_before:.0%}} to {{weak_after:.0%}} in 20 steps. But the base model (blue), starting only a little ahead at {{before:.0%}}, is at {{grpo_20:.0%}} by then: similar starting accuracy can hide very different skill. In the full-length records, the weak model's best seed ends at {{weak_high:.0%}}. The algorithm and the reward are identical, and the results are this far apart. So when you read that GRPO raised accuracy by some amount, first ask which model it started from.

# %% [markdown] id="leave-one-out" src="hd4712b5966"
# ## Dividing by the standard deviation reweights the problems
#
# GRPO's advantage makes two choices worth questioning. It divides by the standard deviation, and its mean includes the reward of the very response being judged. With rewards 1, 0, 0 and 0, the first response is compared with a mean of 0.25 that it raised itself. **RLOO** (REINFORCE Leave-One-Out) compares it with the mean of the others, and does not divide by the standard deviation. It is `subtract_baseline` from [L07](L07_reinforce.ipynb), applied within each group.
#
# $$
# A_i = r_i - \frac{1}{G-1} \sum_{j \ne i} r_j
# $$
#
# In the same example, the advantages are 1, -1/3, -1/3 and -1/3. What we really want to raise is the average reward, the **expected reward**, whose gradient is the average of $r \nabla_\theta \log \pi_\theta$ ([L07](L07_reinforce.ipynb)). Probabilities always add up to 1, so $\nabla_\theta \log \pi_\theta$ averages to 0, and subtracting a baseline that does not depend on response $i$ leaves the average alone. On average, then, RLOO's gradient is the true one. We say that it has no **bias**.
#
# **Exercise 4.** Write this advantage. The shapes are those of exercise 2.

# %% [markdown] id="leave-one-out-hint" src="hf032d6159f"
# No loop is needed: a row's sum minus a response's own reward is the sum of the others. $G$ is `rewards.shape[1]`.

# %% [markdown] id="bias-intro" src="h938f88dbd4"
# We can compute the bias directly. Take a policy with a single parameter $\theta$, which is right (reward 1) with probability $p = 1/(1+e^{-\theta})$ and otherwise wrong (reward 0). Its expected reward is $p$, so the true gradient is $p' = e^{-\theta}/(1+e^{-\theta})^2 = p(1-p)$. A response's log-probability has derivative $p'/p = 1-p$ if it is right, and $-p'/(1-p) = -p$ if it is wrong. In either case that is $r_i - p$. Multiply that by the advantage and average, and you have one group's gradient.
#
# There are only 256 ways for 8 responses to be right or wrong. So instead of sampling, we can add them all up and get the expected gradient exactly. We draw it divided by the true gradient: with no bias, that is 1 at every $p$.

# %% [markdown] id="bias-reading" src="hd46f6991fc"
# RLOO gives exactly 1. Subtracting only the mean, own reward included, gives $(G-1)/G = 7/8$. That factor is the same for every problem, so it is no different from a slightly lower learning rate. What matters is the bend in GRPO's curve. It weights a fifty-fifty problem by {{weight_middle:.1f}}, and one that is almost always wrong or almost always right by {{weight_edge:.1f}}. The more lopsided a group, the smaller the standard deviation that we divide by.
#
# Does the difference show in real training? RLOO treats a whole response, not each token, as one choice, so its loss differs a little, too. It adds up the tokens' log-probabilities first, making one ratio for each response, and does not divide by length. Compare its code with exercise 3, and then train with both changes, the advantage and the loss. We read the records with code from the first deep dive, so run that section first.

# %% [markdown] id="rloo-reading" src="he2f6d7f10d"
# To save time RLOO ran for only 20 steps, and that far the two curves on the left climb alike. On the right, with the axis magnified, is each recorded seed's accuracy after a full-length run. RLOO ends between {{rloo_low:.1%}} and {{rloo_high:.1%}}, and GRPO between {{grpo_low:.1%}} and {{grpo_high:.1%}}. A change of seed makes as much difference as that, so this experiment cannot rank them. On this task, the starting model mattered far more than the details of the advantage.

# %% [markdown] id="recap" src="h107dd6fe41"
# ## Recap: with responses to compare, you need no value model
#
# GRPO marks a problem's responses with a verifier, standardises the rewards within the group to get advantages, and updates the model through a clipped probability ratio. In place of a value model, it pays for several responses to every problem. The loss tells you almost nothing. The gradient's length says whether the model is changing, and held-out accuracy says whether it is improving.
#
# On this task, what the model gained is mostly reliability: it now gets right at the first try the problems that took the base model several. A deep dive measures this with **pass@k**, the chance of being right at least once in $k$ tries. [L17](L17_reasoning.ipynb) shows a model that goes on to solve problems that its base could not.
#
# <details><summary>What are the advantages of a group with rewards 1, 1, 0 and 0? What if we add 10 to every reward?</summary>
#
# The mean is 0.5 and the sample standard deviation is about 0.577, so the right responses get about 0.87 and the wrong ones about -0.87. Adding 10 raises the mean just as much, and the advantages stay the same.
#
# </details>
#
# <details><summary>A colleague says, "My loss has been 0 from the start, so it can't be learning." What should they check?</summary>
#
# A loss of 0 is normal, so they should look at the gradient's length. If that is 0 too, check whether every group is tied, and whether `logprobs` itself was passed as `old_logprobs`, which must be a constant. That mistake makes the ratio 1 whatever the parameters are. If it is not 0, look at held-out accuracy.
#
# </details>
#
# <details><summary>A token with a negative advantage has a ratio of 1.5. Does clipping remove its gradient?</summary>
#
# No. A bad response has become more likely, so the $\min$ picks the unclipped term, and the gradient brings the probability back down.
#
# </details>
#
# <details><summary>(Deep dive) After training, pass@1 is far higher but pass@128 is unchanged. What does that tell you, and how can you rule out a lower temperature?</summary>
#
# The model now solves reliably the problems that it used to solve sometimes. Whether that was skill or luck takes a comparison with guessing. Temperature cannot change the greedy response, so check whether greedy accuracy rose as well.
#
# </details>
#
# To run the same training outside the notebook, type `rl-core train countdown-grpo` in a JupyterLab terminal. Adding `--set kl_weight=0.04` turns the KL penalty on. [L14](L14_real_models.ipynb) takes the same loss to a real model, and [L15](L15_agents.ipynb) to an agent that uses tools.
#
# ### Sources
#
# - Shao et al. (2024), [DeepSeekMath](https://arxiv.org/abs/2402.03300). GRPO's loss and advantage are in section 4.1, and the pass@k analysis in section 5.2.2. The paper's formula has no `eps`.
# - Ahmadian et al. (2024), [Back to Basics](https://arxiv.org/abs/2402.14740). Applies RLOO, proposed by Kool et al. (2019), to language models.
# - Yue et al. (2025), [Does Reinforcement Learning Really Incentivize Reasoning Capacity in LLMs Beyond the Base Model?](https://arxiv.org/abs/2504.13837) Compares pass@k before and after training, in several large models.
# - OpenAI, [HumanEval's evaluation code](https://github.com/openai/human-eval). The source of the pass@k estimate used here.
