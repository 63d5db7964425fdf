# %% [markdown] id="title" src="h739a1249dc"
# # Quickstart · Teach a language model with one loss function
#
# A language model has read calculations of at most 4 steps. Can it learn to solve problems of 16, if all we tell it is whether its answer was right? It can. Learning from the scores of its own attempts is reinforcement learning, and our method is **GRPO** (Group Relative Policy Optimization), which is also used to train reasoning models. In 15 minutes you will see that result, write the loss of GRPO yourself, and train a small model with it.
#
# You need Python and a passing acquaintance with PyTorch's tensors. There is no need for a GPU, and the computing takes about 1 minute. Run the cells from the top with Shift+Enter. Measured numbers in the text come from a saved run, so yours may differ a little.

# %% [markdown] id="chain" src="h4f4d7da6c1"
# A problem takes a number through operations such as `+7`, `x3`, `99-` (take it from 99) and `swap` (exchange its two digits). Values are kept modulo 100, and a letter names each step. GRPO's training problems started short, and grew little by little to over 16 steps. We take the first 16-step problem that was kept out of training, and give it to the model before and after.

# %% [markdown] id="chain-reading" src="h790f920078"
# Blue marks a right value, and ✗ a mistake. Before training, the model soon gets lost or stops, and guesses. Afterwards it writes every step in turn, though nothing told it to write more. The curves are five recorded training runs; their horizontal axis counts training steps, not a problem's steps. Mean accuracy rises from {{chain_before:.0%}} to {{chain_after:.0%}}. Responses grow first, and then settle at the 35 tokens (pieces of text) that the working needs. Run `rl-core train chain-grpo` in a terminal to do the same in a few minutes.
#
# There are limits: the task is synthetic, the model had already learned each single operation, and it is built so that it can find the next step by its letter, in a text of any length. [L17](L17_reasoning.ipynb) has the experiments. Now let us build GRPO, on a task that is quicker to train.

# %% [markdown] id="group" src="h2bb9003449"
# ## Comparing responses to one problem shows which way to go
#
# This task is a number puzzle. Given the prompt `2 3 4 → 18:`, the model must make 18 by adding, subtracting, multiplying or dividing, using each number once, so `<answer>(4+2)*3</answer>` is right. A program does the scoring: 0 without both tags, 0.3 with them, 0.5 if it also uses each given number once, and 1 if its value is right too. This score is the **reward**.
#
# The model writes by drawing one **token**, a piece of text, at a time according to its probabilities, so it answers the same problem differently each time. Suppose four responses earn 1, 0, 0 and 0. Subtract their mean, 0.25, and divide by their standard deviation, 0.5 (the kind that divides by $n-1$), to get 1.5, -0.5, -0.5 and -0.5. That is each response's **advantage**: how much better it did than the others on the same problem.
#
# `countdown-base` is a small model that has had some training on these puzzles, but is only sometimes right. The next cell samples a **group** of 8 responses to one problem, and scores them. `rollout` holds the responses and their probabilities at sampling.

# %% [markdown] id="group-reading" src="h18a569216c"
# Look at the last column. A response that beat the mean is positive, and one that fell short is negative. Partial credit can lift a wrong answer above the mean, but a right one always comes top. Rough work inside `<think>` and filler such as `hmm` do not affect the reward, but an answer with `=` in it earns only the score for its tags. All that is left is to change the model so that it writes the positive responses more often and the negative ones less.

# %% [markdown] id="loss" src="he06d529ef0"
# ## The loss makes good responses likelier, a little at a time
#
# We split the sampled responses between several updates, so by the time we use one, its tokens' probabilities may have shifted. Say a token had probability 0.50 when it was sampled, and has 0.55 now that we have changed the model. Its **probability ratio** $\rho$ is 1.1. Call its response's advantage $A$. Making $\rho A$ larger raises the token's probability if $A$ is positive, and lowers it if negative.
#
# But a large change on the evidence of a few responses can wreck the model. So we also hold the ratio between $1-\varepsilon$ and $1+\varepsilon$, multiply each version by $A$, and take the smaller product as the token's score $J$. The change that we allow, $\varepsilon$, is `clip` in the code. This is **clipping**.
#
# $$
# J = \min\bigl(\rho A,\ \mathrm{clip}(\rho, 1-\varepsilon, 1+\varepsilon) A\bigr)
# $$
#
# With $\varepsilon = 0.2$ and $A = 1$, pushing the ratio to 1.5 still leaves $J$ at 1.2, so there is no reason to push that far. With $A = -1$, the same ratio gives -1.5: a move in the wrong direction counts in full. To get the loss, average the tokens' $J$ within each response, average over the responses, and flip the sign, since training makes the loss smaller.
#
# **Exercise.** Replace the line that starts with `raise` with the loss. Four lines will do.
#
# 1. `logprobs` and `old_logprobs` are the logs of the probabilities now and at sampling, with one row for each response. The `.exp()` of their difference is the ratio.
# 2. Multiply the ratio by the advantage. Writing `advantages[:, None]` gives every token in a row the same factor.
# 3. Do the same with the ratio cut by `.clamp(1 - clip, 1 + clip)`, and take the smaller term with `torch.minimum`.
# 4. Short responses leave gaps in their rows, so `mask` flags the tokens that the model wrote. `masked_mean(values, mask)` averages each row over those. Average its result, and flip the sign.
#
# The cell after it checks your function, and says what is wrong if it fails. If you skip the exercise, the notebook goes on with the library's function.

# %% [markdown] id="loss-hint" src="h9a92b2be61"
# Start with `ratio = (logprobs - old_logprobs).exp()`. Take the smaller term after multiplying by the advantage, because a negative factor reverses the order.

# %% [markdown] id="training" src="h187e872d52"
# ## What happens on problems that it has never seen?
#
# One training step samples and scores responses to 32 problems, then updates the model on each half in turn. In the first update the model has not changed yet, so every ratio is 1. In the second they have shifted a little. `token_logprobs` computes the log-probabilities now, and `batch.logprobs` holds those noted at sampling. The model is shown no solution: all that it gets back is a score for each of its own responses.

# %% [markdown] id="predict" src="h8717f8af90"
# We repeat that step 40 times, and measure accuracy on 500 **held-out problems**, which neither this training nor the earlier one uses. Before you run it, guess the shape of the accuracy curve and of the loss curve.

# %% [markdown] id="training-reading" src="haa6ab95f97"
# On the left, accuracy rose from {{before:.0%}} to {{after:.0%}}. Yet the loss on the right stays near 0 from start to finish, because each problem's advantages add up to 0 and the ratios are close to 1. The model still learns. For two responses with advantages of 1 and -1, the loss is $-(\rho_1-\rho_2)/2$. That is 0 now, but it falls if the first gets likelier and the second less likely. Learning follows that slope, while the loss's value shows no progress. So we judge reinforcement learning by held-out problems.
#
# Now read how the model answers the first six held-out problems before and after training.

# %% [markdown] id="answers-reading" src="h99a60f331d"
# The model did not learn arithmetic in these few steps. We trained this puzzle's model at length on right solutions, and then on sloppy ones, so that it would have room to improve. GRPO made it do reliably what it already did now and then. The model at the top reached 16 steps by doing that over and over, on problems that grew a little at a time.
#
# <details><summary>If every response to a problem earns 0, what does the model learn from that problem?</summary>
#
# Nothing, since every advantage is 0 (a tiny number added to the divisor keeps the division safe). The model has to write a better response, if only by luck, before reinforcement learning can make it more common.
#
# </details>

# %% [markdown] id="next" src="h176b853bd9"
# The course starts at [L00](L00_map.ipynb). Experiments in [L07](L07_reinforce.ipynb) show why we subtract the mean, those in [L08](L08_ppo.ipynb) why we clip, and those in [L12](L12_grpo.ipynb) exactly what the model gained. Shao et al. (2024) introduced GRPO in [DeepSeekMath](https://arxiv.org/abs/2402.03300). Their loss also has a KL penalty, which grows as the model drifts from where it began; we left it out.

# %% [markdown] id="real-model" src="h6cf751d052"
# ## A real model trains the same way
#
# This time we give addition problems to SmolLM2-135M-Instruct, an open language model, and reward the right answers. The loss is `my_loss`, just as you wrote it. It is given only log-probabilities, so a model over 500 times as large needs no change to it. The library's trainer takes the place of `grpo_step`. Only some small added matrices (LoRA) are trained, not the whole model, so a CPU can do it.
#
# This section runs only if you turn it on. Set `REAL_MODEL = True` at the top, then run that cell and the one below. It downloads 272 MB for the model, and installs any library that it lacks. It needs about 3 GB of memory, and several minutes on a CPU.
#
# In a run that we recorded, accuracy rose from {{real_before:.0%}} to {{real_after:.0%}}. Even so, do not conclude that the model has learned to add. Responses are cut off at 16 tokens, so just learning to get to the answer sooner raises it too.
