# %% [markdown] id="title" src="hdc541f7bb4"
# # L15 · Agents: teaching a model to call a tool instead of guessing
#
# What is `374*58`? This lesson's small model has never been taught to multiply. It has a calculator and knows how to use it, yet most of the time it just writes a plausible number. If we tell it only whether its final answer was right, will it pick up the habit of calculating? Would it learn better if we also paid it for each use of the calculator?
#
# - Write a parser that reads the model's text as a tool call, and a mask that picks out the model's own tokens.
# - Pass a final reward back to earlier actions, and train an agent with your code.
# - In a deep dive, reward the intermediate steps too, then find and close that reward's loophole. Also train a small model to score a turn.
#
# Where an exercise is unsolved, the notebook goes on with the library's function. Running everything takes a little over 1 minute. Measured numbers in the text come from a saved run, so yours may differ a little.

# %% [markdown] id="calls" src="hac7ac72ed4"
# ## A tool call is text that the model writes
#
# The model in [L12](L12_grpo.ipynb) wrote one response and was done. Among language models, **agent** means one that exchanges text with an environment several times. When the model writes `{"tool":"calculator","expression":"374*58"}` and stops, the environment reads that text, runs the calculator and replies `21692`. The environment's reply is an **observation**. The model reads it before writing again.
#
# Each time the model writes is a **turn**, and everything from the question to the end is an **episode**. Answering is a call too, to a tool named `answer`. It ends the episode, with a reward of 1 if the answer is right and 0 if not. An episode may take up to 4 turns.
#
# Calls are written in JSON, a format that looks like a Python dictionary. A tool's **schema** lists the keys that it needs, under `required`; setting `additionalProperties` to false forbids any others. A large model is shown the schemas in its prompt. Our small one learned them from examples in **pre-training**, when it imitated text before any reinforcement learning.

# %% [markdown] id="parser-task" src="h1bdcdbcfb6"
# The model samples one token at a time, so it may drop a brace or name a tool that does not exist. Raising an exception each time would stop the training. So the **parser**, the function that reads a call, returns what was wrong as text, and the environment sends that text as the observation.
#
# **Exercise 1.** Write the parser. `read_object(text)` gives a dictionary if the text is a valid JSON object, and `None` otherwise. The argument `tools` (not the module above) lists the keys that each tool needs, as in `{"calculator": ["expression"], "answer": ["value"]}`. Return the first reason below that applies. If none does, return the tool's name and its arguments, as in `Call("calculator", {"expression": "374*58"})`. The model's text is only ever read as data, and never run with `eval`.
#
# - `"not json"`: it is not a JSON object.
# - `"unknown tool"`: the value of `"tool"` is not a string in `tools`.
# - `"wrong arguments"`: the other keys are not exactly that tool's, or a value is not a string.

# %% [markdown] id="parser-hint" src="ha04adca98d"
# `fields.pop("tool", None)` takes the tool's name out of the dictionary, leaving only the arguments. The name could be a list, so check that it is a string before looking it up in `tools`. Compare the keys as a `set` with `==`, and test the values with `isinstance(value, str)`.

# %% [markdown] id="by-hand-intro" src="h9cdf726886"
# Let us play two episodes ourselves, in the model's place. `reset()` starts an episode, and `step(action)` takes one turn. The first episode drops a brace and then gets the answer. The second calls the calculator four times.

# %% [markdown] id="by-hand-reading" src="h46e83c0e59"
# A bad call costs a turn, but does not end the episode. Compare the last rows of the two tables as well. Ending with an answer is **termination**, and running out of turns is **truncation**. Here, though, answering within the limit is part of the task, so unlike in [L08](L08_ppo.ipynb) we add no value for what might have followed. A truncated episode earns 0, like a wrong answer, but needs a different remedy, so we count it separately.

# %% [markdown] id="authors" src="hdba6075519"
# ## One row of tokens has three authors
#
# Now this lesson's base model, `agent-base`, takes over. We choose 16 problems and play 8 episodes of each; the episodes of one problem are a **group**. `tools.play` lets the model write until it samples the `<end>` token, passes that text to `step`, appends the observation inside `<tool>` tags, and repeats. The record that an episode leaves is its **trajectory**.

# %% [markdown] id="mask-task" src="h71b71aaf3c"
# Of the base model's episodes, {{guess_share:.0%}} are an immediate guess, as on the left. On the right, orange text from the tool sits between the model's blue text. The model reads all of it as one row of tokens, but it chose only the blue ones. The `<end>` that closes a turn is not drawn, but the model chose that too. A policy gradient adjusts the probabilities of actions that the model chose, so only blue tokens belong in the loss. The matrix that is true in just those places is the **author mask**.
#
# For each turn, a trajectory notes the column where the model began, `start`, and the column just after its last token, `end`. With a first turn of (1, 3) and a second of (5, 7), the mask is this.
#
# | Column | 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 |
# |---|---|---|---|---|---|---|---|---|
# | Author | Prompt | Model | Model | Tool | Tool | Model | Model | Padding |
# | Mask | 0 | 1 | 1 | 0 | 0 | 1 | 1 | 0 |
#
# **Exercise 2.** From `starts` and `ends`, build a mask with `width` columns. Each row is one episode, and both are 0 for a turn that it never took. Loops are fine.

# %% [markdown] id="mask-hint" src="hfc4f998415"
# Start from `torch.zeros(len(starts), width, dtype=torch.bool)`, and set `mask[row, start:end] = True` for each row and turn. A turn not taken is `0:0`, which sets nothing.

# %% [markdown] id="keep-tokens" src="h82a8ced487"
# Why not turn the whole text back into tokens later, and find the mask by looking for `<tool>` tags? Two things go wrong. The model can write `<tool>` too. And the same text can split into different tokens. This model's vocabulary has tokens such as `d1` and `d12`, the names of documents in a deep dive's search task. If it samples `d1` and then `2`, the text comes back as the single token `d12`, and we would train on a token that it never chose. So a trajectory keeps each token's ID and author as they were when sampled.

# %% [markdown] id="outcome" src="h1170ad0402"
# ## Rewarding only the answer is enough to teach the call
#
# The reward comes once, on the last turn, but to succeed the model had to call the calculator on an earlier one. Deciding which turns earned a reward is **credit assignment**. The simplest way is not to choose: give the **outcome reward** $R$, the score for the final answer, to every turn of its episode alike.
#
# GRPO gives every turn the same advantage in place of $R$ itself: subtract the group's mean, and divide by its standard deviation. Four episodes with outcomes 1, 0, 0 and 0 have a mean of 0.25 and a sample standard deviation of 0.5, so their advantages are 1.5, -0.5, -0.5 and -0.5. If the first took two turns, a call and an answer, both turns get 1.5. Useless turns share in the praise, but over many episodes the actions that gain are those that turn up more often in the successes.
#
# **Exercise 3.** `outcomes` holds one value for each episode; in training we shall pass advantages here. Copy each value to every turn that the episode took, which is where `acted` is true. A value of 1.5, with `[True, True, False]` as its row of `acted`, gives `[1.5, 1.5, 0]`.

# %% [markdown] id="outcome-hint" src="hf1b89a3df1"
# `outcomes[:, None]` has the shape `[episodes, 1]`, so you can multiply it by `acted` directly. In a product, true counts as 1 and false as 0.

# %% [markdown] id="step-intro" src="hc92e12edf5"
# Here is one training step. `as_rollout` stacks the trajectories into one matrix of tokens, and `turn_spans` gathers `starts` and `ends`. `spread_over_tokens` copies a turn's advantage to each of its tokens.
#
# A step splits its episodes into two halves, and updates once on each. The loss is `ppo_loss`, the clipped loss of [L08](L08_ppo.ipynb). With each token as one action it is GRPO's loss, except that it averages all tokens at once, like DAPO in [L13](L13_grpo_variants.ipynb). `batch.logprobs` holds the log-probabilities saved at sampling, which give the ratio's denominator. We use no KL penalty. Indexing by a mask, as in `logprobs[kept]`, keeps only the values where it is true. That is the line where the tool's tokens drop out.

# %% [markdown] id="train-predict" src="he8468a9cf2"
# The outer loop collects fresh episodes at each step, and `summarise` notes their success rate and number of calls. Only well-formed calculator calls count, and `answer` does not, so 1 call an episode is ideal.
#
# Before and after training we evaluate on 100 held-out problems. In one pass the calculator is off, and replies only `error: disabled`. After writing so many right answers in training, how many will the model get without it?

# %% [markdown] id="at-once-intro" src="hbc44ab6ca8"
# With sampling, success rose from {{before:.0%}} to {{after:.0%}}. The gap is wider under greedy decoding, which always takes the likeliest token: the base model's likeliest action is to guess, so it nearly always does, while the trained model calls first.
#
# With the calculator off, success is {{without:.0%}}. But a model that could multiply might still be thrown by the error message. So let us write the opening of the answer for it, and make it give a number at once, with no call.

# %% [markdown] id="train-reading" src="h0d8ca2c2ae"
# Made to answer at once, it gets {{at_once:.0%}} of the 100 problems right. The model has not learned to multiply.
#
# Nor did reinforcement learning teach it how to use the calculator. This base model was pre-trained for a long time on examples that use the calculator, then briefly on data in which 70% of the examples guess. The rewards changed which of its existing behaviours it chooses. A model that could never write a valid call would earn 0 almost every time, and have nothing to learn from.

# %% [markdown] id="process" src="h1d9a0b60fa"
# ## A reward for the steps on the way can have a loophole
#
# In a task with dozens of turns, complete successes are rare, and the outcome alone gives little to learn from. A common response is to add a **process reward** on the turns along the way. Calling the calculator is a good thing, so let us pay 0.5 whenever a call brings back a result.
#
# Turns now have different rewards, so we use the reward-to-go of [L07](L07_reinforce.ipynb). Write $r_t$ for the process reward of turn $t$, $T$ for the last turn, and $\gamma$ for the discount, which shrinks a later reward once for each turn of delay. The return $G_t$ of turn $t$ is
#
# $$
# G_T = r_T + R, \qquad G_t = r_t + \gamma G_{t+1} \quad (t \lt T)
# $$
#
# For one call and a right answer, with $\gamma = 0.9$, the answering turn has a return of 1 and the calling turn $0.5 + 0.9 \times 1 = 1.4$. The outcome $R$ is added once, on the last turn. Earlier turns receive it through their returns, so adding it on every turn would count one success several times in a long episode. What Exercise 3 copied to every turn plays the part of a return, not a reward: with no process reward and $\gamma = 1$, every turn's return is $R$.
#
# **Exercise 4.** Compute the returns. `process` is $r_t$, `outcomes` is $R$ and `discount` is $\gamma$. The last turn differs from row to row. Once all the rewards are in one matrix, `rewards_to_go(rewards, discount)` turns them into returns. Leave the input as it is, and work on a copy from `process.clone()`.

# %% [markdown] id="process-hint" src="h02fc869cf0"
# `acted[row].sum()` is the episode's number of turns, so its last turn's column is that minus 1. Add `outcomes[row]` to that entry of your copy, then pass the copy to `rewards_to_go`.

# %% [markdown] id="farm-predict" src="hd934d3c7c0"
# `pay_every_call` gives 0.5 to each turn whose observation is a number. `padded` fills out lists of unequal length with 0 to make a matrix. `turn_advantages` takes a group's returns on the same turn, subtracts their mean and divides by their standard deviation. Episodes that ended earlier are left out, and if only one remains, its advantage is 0.
#
# The rest of the training is unchanged. Rank these by the first turn's return: one call and an answer, three calls and an answer, and four calls with no answer. Which will the agent learn?

# %% [markdown] id="farm-reading" src="h64fbdc72bc"
# On the right is the episode that earned the most process reward, out of a batch from the agent that we just trained. It has the result, yet it calculates again until its turns run out. The last call's observation is not drawn, since the model never gets to read it.
#
# Each title gives the total reward that the agent received, under its own rule and with no discount. Why does the agent on the right not behave like the one on the left? Work out the first turn's return when every call is paid. Calling once and answering, as on the left, would give 1.4. Calling four times and never answering gives $0.5(1 + 0.9 + 0.9^2 + 0.9^3) \approx 1.72$. Stalling to the end beats answering promptly. Three calls and then an answer would pay still more, $0.5(1 + 0.9 + 0.9^2) + 0.9^3 \approx 2.08$. But this agent has only learned "call again", which pays on every turn but the last, and does not yet reliably make that exception. Even if longer training teaches it that, the wasted calls will stay. This is **reward hacking**: exploiting a loophole in the reward.
#
# Let us mend it so that repeating earns nothing more. Only a call on the first turn will be paid.

# %% [markdown] id="mend-reading" src="h530680f618"
# On held-out problems, the agent paid for every call makes {{farmer_calls:.1f}} calls an episode, and succeeds only {{farmer:.0%}} of the time. Greedy decoding calls again whenever that is even slightly likelier than answering, so {{stalled:.0%}} of its episodes are truncated. With the mended reward, the agent makes {{mended_calls:.1f}} calls and succeeds {{mended:.0%}} of the time.
#
# The curves are means over the episodes collected in training. For the agent paid for every call (dashed), success rises as the guessing stops, but soon falls behind. The calls (middle panel) and the truncated share (right panel) show why. Under the other two rewards, repeated calls can also grow early on, as the model learns to call. But there they only risk running out of turns, so the habit mostly dies away.
#
# The outcome alone is enough for so short a task, which leaves the mended process reward little to add. If you do use a process reward, first work out how much of it an agent can collect without solving the task. And always evaluate on the outcome alone.

# %% [markdown] id="gradient" src="h58a8a35dd0"
# ## The mask decides where the gradient goes
#
# Let us look in the gradient itself for what changes when the mask is forgotten. With $y_c$ for the token in column $c$ and $m_c$ for that column's mask, here is the REINFORCE loss of one episode with advantage $A$. At a probability ratio of 1, `ppo_loss` has a gradient in the same direction.
#
# $$
# L = -A \sum_c m_c \log \pi_\theta(y_c \mid y_{\lt c})
# $$
#
# The vector $p$ of every candidate's probability in column $c$ comes from the logits of the column before it. By [L01](L01_probability.ipynb), the gradient of column $c$'s term with respect to those logits is $-A m_c (\text{one-hot}(y_c) - p)$. With two candidates, if we sampled the first at a probability of 0.3, the bracket is $(1, 0) - (0.3, 0.7) = (0.7, -0.7)$. So the gradient is almost 0 for a token whose probability is already near 1, and largest for a token that the model did not expect.
#
# We take the base model's successful episode from above, give it $A = 1$, and measure the gradient's length at each token. `torch.autograd.grad(loss, logits)` returns a gradient without changing the model. `.roll(1)` moves each length one column to the right, onto the token that those logits predict. With the mask on, which token will have the largest gradient? When the tool's tokens count too, how large will their share be?

# %% [markdown] id="gradient-reading" src="he81c7421fd"
# The tallest bar in the upper panel is `"calculator"`, the very token that decides between guessing and calling. Every token got the same advantage, but the opening braces and the digits copied from the question are already certain, and receive almost no gradient. Shorter bars mark smaller doubts, such as whether to answer or call again, or how to copy the result. This helps explain why one advantage for all tokens can work.
#
# In the lower panel, {{tool_share:.0%}} of the bars' total height is on the tool's tokens. They are especially surprising to this model, whose pre-training never had it predict a tool's output either. With a positive advantage, this gradient makes the model likelier to write the calculator's output itself, and with a negative one, less likely. Over a whole batch instead of one episode, how much does that change the direction in which the parameters move?

# %% [markdown] id="batch-gradients-reading" src="h054b6eb8fa"
# Cosine similarity is 1 for two vectors that point the same way, and 0 for two at right angles. Here it is only {{cosine:.2f}}. The unmasked gradient is also {{longer:.1f}} times as long. It mixes in terms that raise and lower the probabilities of tokens that the model never chose, so we are training on a different objective.
#
# That does not mean that training must collapse. We have measured only the gradient, and on an easy task success may rise regardless. So do not take a good success curve as proof of a correct mask. Check that the gradient is 0 at the logits that predict the tool's tokens, as in the upper panel.

# %% [markdown] id="judge" src="hc3ed95615b"
# ## Log-probabilities turn a judge's doubt into a score
#
# For an agent that browses websites, no rule like "the observation is a number" can score a turn. Instead we can appoint another language model as the **judge**. It sees the task, the actions so far, and a checklist of goals such as "the product was worked out with the calculator". For each item it gives a verdict of `Yes`, `In Progress` or `No`, worth 1, 0.5 and 0.
#
# If we read only the judge's text, a narrow `Yes` scores the same as a confident `Yes`. We can tell them apart by asking for the log-probabilities of the candidate tokens at the place where the verdict is written. Suppose the probabilities there are `Yes` 0.4, `yes` 0.1, `In` 0.2, `No` 0.1 and `The` 0.2. `In` is the first token of `In Progress`. Pooling tokens that differ only in case or spacing gives `Yes` 0.5. We drop `The`, which is no verdict, and divide by the 0.8 that remains.
#
# $$
# \frac{P(\mathrm{Yes}) + 0.5\,P(\mathrm{In})}{P(\mathrm{Yes}) + P(\mathrm{In}) + P(\mathrm{No})} = \frac{0.5 + 0.5 \times 0.2}{0.8} = 0.75
# $$
#
# **Exercise 5.** Compute this score. The input holds log-probabilities, so undo the log with `math.exp`. `re.sub("[^a-z]", "", token.lower())` lower-cases a token and keeps only its letters. Count `inprogress` as `In`, and return `None` if no token is a verdict.

# %% [markdown] id="verdict-hint" src="h845dc37bda"
# Make a dictionary of what each spelling is worth. For each token whose spelling is in it, add worth times probability to the numerator, and the probability to the denominator. If the denominator is 0, return `None`.

# %% [markdown] id="tiny-judge" src="h36f4e34b51"
# ## We train a tiny judge, and see what fools it
#
# Let us read a real judge's probabilities. In place of downloading a large model, we train a small one. It reads only the question and the expression that the agent put into the calculator, and gives its verdict on "the product was worked out with the calculator" in one token. It sees neither the call's result nor the right answer.
#
# The base model supplies the examples. We write the opening of a call for it, and sample the rest at a temperature of 1.8, so that it often slips. Running the call in the environment gives the true verdict: `Yes` if the product asked for comes back, the middle mark `In` if some other number does, and `No` otherwise. So that the judge meets gross errors too, we add calls attached to the wrong question (`misplaced`).

# %% [markdown] id="judge-train-intro" src="h56e92b6d3b"
# The judge is a small language model with random weights, and the three verdicts added to its vocabulary. We train it to raise the log-probability of the true verdict, straight after the call. It also predicts the tokens of the question and the expression. That makes it look back at the question's digits, so it learns to compare them more reliably than from verdicts alone. `ask` returns the log-probabilities of the 5 likeliest tokens at that place, in the same form as a large model's server would. We show 800 calls on held-out problems to a judge trained for only 200 steps, and to one trained for 1,500.

# %% [markdown] id="judge-predict" src="h47daa596d1"
# We read each verdict in two ways. Reading the text gives `my_verdict` only the likeliest token, and reading the log-probabilities gives it all 5. What GRPO goes by is not the score itself, but how it compares within the group. So we take each pair of a right call (`Yes`) and a wrong expression (`In`) from one group, and count how often the right one scores higher. Will the log-probabilities improve both judges?

# %% [markdown] id="judge-orders" src="hce867d8ae3"
# The undertrained judge on the left is the trap. It spots most malformed calls, but cannot compare digits, so right calls and wrong expressions pile up at the same score. Its log-probabilities still differ very slightly, so the ties vanish, and {{hasty_wrong:.0%}} of the pairs are the wrong way round: about a coin toss. Fewer ties need not mean more to learn from.
#
# The judge on the right moves many wrong expressions down to about 0.5. From its text alone, it orders {{text_right:.0%}} of the pairs correctly, and leaves {{text_tied:.0%}} tied. Its log-probabilities get {{read_right:.0%}} right, but do not credit all of that gain to skill. Of the pairs that were tied, {{broken_right:.0%}} break the right way, and a coin would manage 50%. Log-probabilities add only as much as the judge hesitated, and are no help with an error that it never noticed. Here are the five wrong calls that it scored highest.

# %% [markdown] id="judge-reading" src="h3438daa41d"
# Compare each question with its expression, digit by digit. Usually just one differs, and the judge gives nearly full marks. Training on this judge's score alone would reward such calls. So before you use a judge, test it like this on examples whose truth you know, and evaluate the trained agent by the outcome, not by the judge.
#
# A large model that serves as judge sometimes writes no verdict at all. Scoring that 0 would punish the agent for the judge's slip, so the score is `None`, and training leaves that episode out of its group. Remember too that a judge's score is a process reward. If it says `Yes` on every turn for a goal already reached, stalling pays, just as it did above. `rl-core judge --help` shows how to use a real model as the judge.

# %% [markdown] id="recorded" src="h673df99020"
# ## The same happens with another tool, and on other seeds
#
# The same base model can also use a search tool. In the lookup task each problem has its own 10 documents, so memorising answers is no use. The agent must also cite the document that supports its answer, and a right answer alone earns 0.5. Here is an episode in which the base model succeeds.

# %% [markdown] id="recorded-intro" src="he665a19724"
# One run could be luck. Below are recorded runs of 40 steps on 3 seeds, with one point for each seed. The top three rows reward the outcome alone, and the bottom two are GRPO with the first deep dive's process rewards. REINFORCE's baseline is the mean of the batch's other episodes, instead of the group's mean.

# %% [markdown] id="recorded-reading" src="h674a567a27"
# Across both tasks and all seeds, GRPO's lowest held-out success on the outcome alone is {{lowest:.0%}}. REINFORCE's lowest seed reaches {{reinforce_low:.0%}}. But REINFORCE updated the model once a step and GRPO twice, so this figure cannot rank them. The bottom row trained for longer than our run and answers more often, but every seed still repeats its calls: the reward hacking was not bad luck. To rerun an experiment, type a command such as `python -m benchmarks.record lookup-grpo` in the course's folder.

# %% [markdown] id="recap" src="h60ed9c9941"
# ## Recap: track who wrote each token, and what you pay for
#
# An agent trains with the advantages and losses that you already know. What is new is a parser that reads the model's text as an action, a mask that keeps the tool's tokens out of the loss, and a rule for passing the final reward back to earlier turns.
#
# The first deep dive also rewards intermediate turns (a process reward). Paid for every call, the agent repeats calls that it does not need. Design such a reward so that repetition earns nothing, and watch the number of calls and the truncated share beside the success rate.
#
# <details><summary>With the calculator off, the trained agent gets everything wrong. So what did reinforcement learning change?</summary>
#
# Its choice of action, not its skill at multiplying. The base model could already make a call. After training, it chooses the call over a guess.
#
# </details>
#
# <details><summary>With the tool's tokens masked out, can the model still learn to read the tool's output?</summary>
#
# Yes. The tool's tokens stay in the input, so the gradient from the model's later tokens flows through the computation that reads them. The mask removes only the terms that ask the model to predict the tool's tokens.
#
# </details>
#
# <details><summary>Deep dive: The process rewards are 0.5, 0.5 and 0, the outcome is 1 and the discount is 0.5. What are the three turns' returns?</summary>
#
# The last turn has $0 + 1 = 1$, the one before it $0.5 + 0.5 \times 1 = 1$, and the first has 1 as well.
#
# </details>
#
# <details><summary>Deep dive: Would "pay only for a call that has not been made before" close the loophole?</summary>
#
# No. The agent can keep earning by changing the expression a little each time. It is safer to cap the process reward that one episode can collect, or to pay for each goal only when it is first reached.
#
# </details>
#
# <details><summary>Deep dive: Why not give 0 to a turn on which the judge did not reply?</summary>
#
# A 0 cannot be told from a verdict of "bad action", so it lowers the probability of good actions too. Leave that episode out of its group.
#
# </details>
#
# Outside the notebook, type `rl-core train calculator-grpo` or `rl-core train lookup-grpo` in a JupyterLab terminal. Add `--set credit=process process_reward=every_call` to pay for every call.
#
# ### Sources
#
# - Jin et al. (2025), [Search-R1](https://arxiv.org/abs/2503.09516). Masks retrieved tokens out of the loss, and trains a model to search on an outcome reward alone.
# - verl, [Agent Loop](https://github.com/volcengine/verl/blob/main/docs/advance/agent_loop.rst). Uses the same mask, and explains why tokenising a conversation again upsets training.
# - Chae et al. (2025), [Web-Shepherd](https://arxiv.org/abs/2505.15277). A process reward model that scores a web agent's actions against a checklist. Our judge's verdicts and score follow it.
