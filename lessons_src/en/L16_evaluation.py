# %% [markdown] id="title" src="he56dc9e8e7"
# # L16 · Evaluation: telling whether it really got better
#
# You train once with a new method and score 230. You train once with the old one and score 130. May you say that the new method is better? So far the course has been about making a model improve. This lesson, the last of the main course, is about when to believe that it has. The easiest person to fool is the one who ran the experiment hoping for a good result.
#
# - Write a bootstrap interval, a rule for a verdict, and an unbiased pass@k.
# - Watch an algorithm "beat" itself, then compare GRPO with PPO seed by seed.
# - Put error bars on a language model's score, and measure how far it swells when test problems get into training.
# - In the capstone, a deep dive, write your own task, reward and loss, train them with the library's trainer, and judge the result.
#
# Where an exercise is unsolved, the notebook goes on with the library's function. Running everything takes about 2 minutes. Measured numbers in the text come from a saved run, so yours may differ a little.

# %% [markdown] id="luck" src="h14f20729f9"
# ## With one seed each, PPO beats PPO
#
# Training uses a lot of random numbers: the starting weights are drawn at random, and so are the actions. The one number that decides them all is the **seed**. We will change nothing but the seed on CartPole from [L08](L08_ppo.ipynb), which trains far faster than a language model. The score is the return, or how long the pole stays up, averaged over 30 test episodes. The most possible is 500.
#
# `load_recipe` reads a **recipe**, a named set of settings, and `make_trainer` builds a trainer from it. Each `step()` takes 2,048 actions in the environment and updates the policy. If we train the very same PPO briefly on 8 seeds, how far apart will the best and the worst be?

# %% [markdown] id="luck-reading" src="h04ae8145e4"
# Judging by the left panel, the "new method" raised the return by {{gain:.0%}}. Yet both bars come from the same code and the same settings. They are just the lowest point ({{worst:.0f}}) and the highest point ({{best:.0f}}) of the right panel. You need not mean to cheat to fall into this trap. It is enough to run the old method once, and rerun your own until it looks good.
#
# So report every seed, and summarise them by a rule fixed in advance. But one seed can drag the mean a long way. For scores of 10, 20, 30 and 100 the mean is 40, higher than three of the four. The **interquartile mean** (IQM) drops the lowest quarter and the highest, and averages the rest: here, 25. The function below works along the last dimension, so given a matrix it returns one value for each row.

# %% [markdown] id="bootstrap" src="h28510a42ca"
# Another 8 seeds would have given another IQM. To learn how different, we would have to repeat the experiment thousands of times. The **bootstrap** imitates that with the scores that we have. From the 8 scores, draw 8 again with repeats allowed, take their IQM, and do this over and over. Sort the results and cut 2.5% off each end. What remains is the 95% **confidence interval**: a plausible range for the IQM that endless seeds would give. Despite the name, this has nothing to do with bootstrapping in [L05](L05_td_learning.ipynb).
#
# **Exercise 1.** Return the interval's two ends in one tensor. Each row of the argument `picks` holds 8 redrawn indices, so `values[picks]` is a matrix with one set of redrawn scores in each row. `x.quantile(q)` is the value with a share `q` of `x` below it, and `torch.stack([a, b])` joins two values. Work out `q` from `level`, the share to keep in the middle.

# %% [markdown] id="bootstrap-hint" src="h8ead7961d8"
# `interquartile_mean(values[picks])` gives each row's IQM. The share to cut off each end is `(1 - level) / 2`.

# %% [markdown] id="bootstrap-reading" src="hc1e799784b"
# The bars show the 2,000 resampled IQMs, and the shaded part is the interval. We would report this PPO as "IQM {{iqm:.0f}}, with a 95% interval of {{low:.0f}} to {{high:.0f}}". The interval says how uncertain the IQM is. Single seeds, marked by the triangles, can well lie outside it.

# %% [markdown] id="verdict" src="h464ce022a0"
# ## Seed for seed, PPO comes out ahead on CartPole
#
# GRPO from [L12](L12_grpo.ipynb) works on CartPole too. A group is 4 episodes from the same starting state, and each episode's return, standardised within the group, is the advantage of all its actions. To compare it with PPO, we match the starting weights, the states that evaluation starts from, and the **budget**: the number of actions taken in the environment.
#
# Since the starts match, we take the difference between the two scores on each seed. If the methods were really the same, each difference's sign would be a coin toss, and one side or the other would win on all $n$ seeds with chance $2/2^n$. The chance that equal methods would give a result at least as lopsided as ours is the **p-value**. For a mixture of wins and losses, `wilcoxon_p` computes it, and a deep dive works through how.
#
# By convention, a p-value of 0.05 or less is taken as more than luck. With 5 seeds, even a clean sweep gives 0.0625, so we need at least 6. A bootstrap interval gives the size of the gap. With few seeds the interval comes out too narrow, so a verdict asks for the p-value as well.
#
# **Exercise 2.** Give a verdict from the p-value and the confidence interval of the difference (`low`, `high`). It is `"better"` if the p-value is at most the threshold `alpha` and the whole interval is above 0, and `"worse"` if the p-value is that small and the whole interval is below 0. Anything else is `"inconclusive"`.

# %% [markdown] id="verdict-hint" src="hd8d1d52dab"
# To see whether the whole interval is above 0 you need only `low`, and for below 0 only `high`. An interval that ends at 0 includes 0.

# %% [markdown] id="compare-intro" src="h1240b4e698"
# GRPO gets the same 8 seeds, with 8,192 actions on each. `compare` judges the seeds' differences with the two functions that you have just written.

# %% [markdown] id="compare-reading" src="h64a18d9c4d"
# Each line is a seed, and one that rises to the right is a win for PPO. The verdict on GRPO minus PPO is "worse". That says only that the luck of the seeds would rarely give such a gap. Whether the contest was fair is another question. We tuned the learning rate and the epochs of both: we tried several values and kept the best. But the remaining settings had been refined beforehand for PPO and not for GRPO, so this contest favours PPO. A deep dive measures how far tuning can move the gap.

# %% [markdown] id="problems" src="hf2f907eefe"
# ## Error bars measure the luck of the problems, and miss contamination
#
# Language models are costly to train, so we often compare two finished models on a **benchmark**, a fixed set of test problems. Luck comes in here too: had other problems been picked for the benchmark, the scores would differ. So this time we resample problems, not seeds. The interval that this gives, drawn as a line, is an error bar.
#
# We make models A and B by teaching Countdown's base model the solutions of 250 problems, with the SFT of [L02](L02_language_model.ipynb). In B we plant a trap: half of its training problems are swapped for problems of the benchmark. Test problems getting into the training data is called **contamination**. It happens with no one knowing, when text gathered from the internet holds a benchmark's solutions.

# %% [markdown] id="paired-intro" src="h8758a1710d"
# A problem's score is the share of four responses that are right, and a benchmark's score is their mean. Hard problems are part of the test, so we do not drop the ends as the IQM does. Instead we take the mean of each resample, and hand those means to `my_interval`, one in each row. The IQM of a single value is that value, so all that your function does is cut off the tails.
#
# We can resample each model's problems separately, or first take the difference on each problem and resample them paired. If A scores 0, 0.5 and 0.75 on three problems, and B scores 0.25, 0.75 and 1, the scores are all over the place, yet the difference is always 0.25. Which interval will be narrower? And will it show that something is wrong with B?

# %% [markdown] id="problems-reading" src="he03003a184"
# Start on the left. With 25 problems, the paired interval is a full {{few_width:.0f}} percentage points wide. It takes 10 times the problems to cut that to about a third. With 250, the width is {{unpaired_width:.0f}} points resampled separately, and {{paired_width:.0f}} paired. A hard problem is hard for both models, so taking the difference cancels the luck of the problems' difficulty. Sampling both models with the same random numbers helps too.
#
# On the benchmark, A scores {{score_a:.0%}} and B {{score_b:.0%}}, and the difference's interval runs from {{lead_low:.0f}} to {{lead_high:.0f}} points. By the statistics, B wins. Now look on the right. B leads by {{leaked_lead:.0f}} points on the problems that got into its training, but the difference is {{clean_lead:+.1f}} on the other half, and {{fresh_lead:+.1f}} on 250 fresh problems. Its lead comes from memorised answers, and is no evidence that it solves problems better.
#
# The interval gave no warning of the contamination. Search the training data for the test problems, and if you cannot see the data, measure again on new problems that the model cannot have met. Nor does this interval cover the luck of the training seed. To compare two methods of training, and not just two models, you still need several seeds, as we did on CartPole.

# %% [markdown] id="tuning" src="hdfd0a3e1bc"
# ## Tuning only one side changes the size of the gap
#
# The hardest thing to match between two methods is the effort spent on finding good settings. For the CartPole contest above, we tried 6 pairs of learning rate and epochs for each method, on other seeds. That tuning had a larger budget than the contest: 20,480 actions. We match actions because, with equal episodes, whichever kept the pole up longer would get more data.
#
# Let us judge two recorded contests at that budget. In one, both are tuned, and PPO has its best learning rate, 0.01. In the other only GRPO is tuned, and PPO keeps its default, 0.001. That is a common situation: the new method gets all the care, and its rival runs on defaults. How much will the gap change?

# %% [markdown] id="tuning-reading" src="h0203891b8e"
# GRPO's scores are the same in both panels. Yet a gap of {{tuned_gap:.0f}} with both tuned looks like {{untuned_gap:.0f}} when only GRPO is tuned. In a closer contest, that could reverse the verdict. Statistics filter out the luck of seeds; they cannot filter out care that went to only one side. Even on the left, GRPO's group size was not tuned, which may account for part of the gap.
#
# The verdict holds for this task and this budget only. GRPO may have lost because it gives every action in an episode the same advantage, while PPO's critic assesses each one. But a language model's critic is usually about as large as the policy, so there, doing without it saves much more.
#
# Inconclusive does not mean equal, only that the experiment cannot tell. Another course, CoursIA, made this comparison with its own code and budget. In August 2026 it found 299 ± 55 for PPO and 198 ± 105 for GRPO on 6 seeds (mean ± standard deviation): inconclusive, with a p-value of 0.094. Its runs of September and October found PPO ahead on all of those seeds (p = 0.031).
#
# In a terminal, `rl-core compare` trains and gives the verdict. If the starts, problems or budgets differ, it says how and trains nothing. Tuning equally is up to you.
#
# ```sh
# rl-core compare cartpole-ppo,learning_rate=0.01 cartpole-grpo --budget environment_steps=20480
#
# rl-core compare countdown-grpo countdown-dapo --budget responses=3840
# ```
#
# The second command counts a language model's budget in responses sampled. At equal steps, in [L13](L13_grpo_variants.ipynb), DAPO was a little ahead of GRPO. Charged for the responses that it throws away, it gets fewer steps, and our run judged it worse. Neither was tuned for so small a budget. The gap, interval and p-value are in the course's `docs/experiments.md`.

# %% [markdown] id="wilcoxon" src="h12e0167993"
# ## The Wilcoxon test counts every way that the wins could fall
#
# If we only count wins, losing by 1 looks the same as losing by 100. The **Wilcoxon test**, which `wilcoxon_p` uses, gives bigger differences more say. Suppose the differences on 4 seeds are 30, -10, 50 and 20. Rank them by absolute size, smallest first.
#
# | Difference | -10 | 20 | 30 | 50 |
# |---|---|---|---|---|
# | Rank | 1 | 2 | 3 | 4 |
#
# The ranks of the wins add up to 2 + 3 + 4 = 9. If the methods were equal, each rank would be won or lost on a coin toss, so all $2^4 = 16$ patterns would be equally likely, and the sum would average 5. Four patterns have a sum at least as far from 5 as 9 is: winning everything (10), losing only rank 1 (9), winning only rank 1 (1), and losing everything (0). So the p-value is 4/16 = 0.25.
#
# Now the same calculation on the record above in which only GRPO was tuned. With 8 seeds there are 256 patterns. GRPO won on just one seed, and by the smallest margin of all. What is the p-value?

# %% [markdown] id="wilcoxon-reading" src="he49fffe58a"
# The ranks of GRPO's wins add up to {{rank_sum:.0f}}. Only the {{lopsided:.0f}} patterns at the two ends are as lopsided, so the p-value is {{counted_p:.3f}}, as in the table of verdicts above. Had that single win been the largest difference, the sum would be 8 and the p-value 50/256 = 0.195: inconclusive. To check, add up the heights of the bars for sums of 8 or less, and double the total.

# %% [markdown] id="pass" src="hb9d6f53d4b"
# ## pass@k depends on the formula that measures it
#
# A fair comparison is no use if the scores are measured wrongly. A common score for language models is **pass@k**: the chance of getting a problem right at least once in $k$ tries. We cannot see that chance directly, so we sample $n$ responses and estimate it from the number $c$ that are right.
#
# Say 1 of 4 responses is right, and we want pass@2. The first idea is to treat the accuracy, 1/4, as the probability. Both tries then fail with chance $(3/4)^2$, so pass@2 is about 0.44. Another way, as in [L12](L12_grpo.ipynb), is to count every pair among the responses that we have. Of the 6 pairs, 3 are all wrong, which gives 0.5. With $\binom{n}{k}$ for the number of ways to choose $k$ things from $n$, the two estimates are:
#
# $$
# \text{plugging in: } 1 - \Bigl(1 - \frac{c}{n}\Bigr)^k \qquad\qquad \text{counting: } 1 - \binom{n-c}{k} \Big/ \binom{n}{k}
# $$
#
# **Exercise 3.** Write the one that counts. `correct` is a matrix of true and false with a row for each problem, and the result is a tensor with one value for each problem. Add `from math import comb` to the cell: `comb(n, k)` is $\binom{n}{k}$, and gives 0 when there are too few to choose from. It takes plain integers, so loop over the problems.

# %% [markdown] id="pass-hint" src="h0c62b7f2b2"
# $n$ is `correct.shape[1]`, and `correct.sum(dim=1).tolist()` is a list of each problem's $c$. Apply the formula to each, and wrap the results in `torch.tensor`. The solution below computes the same ratio as a product of $k$ fractions.

# %% [markdown] id="pass-predict" src="hc28c40bb06"
# Let us try both on Countdown's base model. We sample 64 responses to each of 100 problems, then cut them into sets of 8, as if we had run a small evaluation with $n = 8$ several times. As a stand-in for the truth, we count over all 64. At $k = 8$, which formula will miss, in which direction, and by how much?

# %% [markdown] id="pass-reading" src="h606f76e4f2"
# The circles (counting) follow the grey band, but the squares (plugging in) sag as $k$ grows. From 64 responses the two nearly agree on pass@8: {{reference:.0%}} by counting and {{large:.0%}} by plugging in. From 8, they give {{counted:.0%}} and {{plugged:.0%}}. Plugging in amounts to drawing 8 times from our 8 responses with repeats, which picks only about 5 of them. A repeat is not a new try, so the estimate comes out low.
#
# This is bias: it remains however often you average. Counting has none, because any $k$ of the responses are $k$ independent samples from the model. Before you compare pass@k across two reports, check that they used the same estimate and the same temperature.

# %% [markdown] id="alarms" src="ha765908e4d"
# ## Adding seeds until you win breaks the verdict
#
# A rule for verdicts can itself be tested, in a world where we know the truth. In place of training, we draw each seed's difference from a normal distribution with mean `gap` and standard deviation 1. When `gap` is 0 the methods are equal, so any verdict but inconclusive is a **false alarm**. We run 1,000 such experiments, and compare three people.
#
# The first ignores the p-value, and asks only whether the interval leaves out 0. The second fixes the number of seeds in advance, and applies the rule of exercise 2 once. The third uses the same rule, but after an inconclusive result runs more seeds and looks again, stopping at the first verdict. How high will the first and the third person's false alarms go?

# %% [markdown] id="alarms-reading" src="hcba5f10937"
# In the left panel, the grey line marks 5%. The person who looked once, as planned (circles), raises false alarms {{planned:.1%}} of the time on average. The one who trusts the interval alone (triangles) does so {{interval_only:.0%}} of the time with 6 seeds, since few seeds make it too narrow. The person who kept adding seeds and looking (squares) reaches {{peeking:.0%}}, because each look gives luck another chance.
#
# The right panel shows how often the second person finds a real gap. Even one as large as the noise between seeds is found only {{power_few:.0%}} of the time with 6 seeds, against {{power_many:.0%}} with 24. If you are after a small gap, plan for plenty of seeds before you start.
#
# False alarms also pile up when several methods are compared with the same one. So with $m$ comparisons, `rl-core compare` multiplies the smallest p-value by $m$, the next by $m-1$, and so on, which makes the test stricter. This is the **Holm correction**. With two comparisons, the 0.031 from a sweep of 6 seeds becomes 0.0625, so you need at least 7 seeds.

# %% [markdown] id="capstone" src="h297b0ca301"
# ## Capstone, part 1: your own task is one class
#
# So far the course has chosen the problems. Now you choose the problems, the reward and the loss, and you judge whether anything was learned. Our example asks for the largest of three digits: for the prompt `3 9 5 :` the answer is `9`. Run it to the end as it stands first. To make the experiment your own, you will mainly edit two cells: the task and the loss.
#
# Write down the plan before you run anything. We have two questions. Trained on this reward, does the model pick the largest digit even in combinations that it has never seen? And is our own loss better than GRPO's? The metric is pass@1, the chance that a single sampled response is right, on problems kept out of training. The budget is 60 steps, and there are 6 seeds. We will say that the model has learned if it beats three rivals: training on shuffled rewards, always giving the commonest answer, and copying the first digit.
#
# A task is a subclass of `tasks.Task`. Only `problems` is required. Delete any other method, and a default takes over.
#
# | Method | What it decides | Without it |
# |---|---|---|
# | `problems` | Which problems there are. Both prompt and answer are strings | An error |
# | `correct` | Whether a response is right. pass@1 comes from this alone | The response must equal the answer |
# | `reward` | What a response earns. The model learns from this alone | 1 if right, 0 if wrong |
# | `key` | Which problems are really the same problem | Only those with the same prompt |
#
# Our reward pays 0.1 for a wrong response that is at least one of the prompt's digits. It is meant as a hint about where to look, but it also pays a model that copies a digit and compares nothing. Such a way to score without solving the task is a **shortcut**, and the function `shortcut` holds one: copy the first digit. Training never uses it. It is a rival for the model to beat later.

# %% [markdown] id="split-intro" src="h5501ca4cc5"
# The library divides the problems into three splits. We learn from `train`, choose the reward and the number of steps on `dev`, and look at `test` once, when everything is settled. A problem's split depends on the string that `key` returns, so problems that share a key always stay together.
#
# Why does the example need a `key`? Suppose that we train on `3 9 5 :` and evaluate on `5 3 9 :`. A model that cannot compare digits, and has only memorised "these three mean 9", gets it right. Unlike in the contamination above, no prompt is repeated, yet what we test on has slipped into training. Both are kinds of **data leakage**. If we split without `key`, what share of the `dev` problems will also be in `train`, in another order? Guess, then run the cell.

# %% [markdown] id="split-reading" src="hd40b46b0f8"
# Split without `key`, the example has {{leak:.0%}} of its `dev` problems made of digits that were trained on together. No prompt appears twice, so comparing strings would never reveal it. Our `key` closes the leak by sorting the prompt's digits. But the library can close only the leaks that `key` tells it about: for a task with no `key`, both rows say 0% whether it leaks or not.
#
# The reward can be tested before any training, too. We score three rules that need no model: always give the right answer; ignore the problem and give the commonest answer in `train`; and take the shortcut.

# %% [markdown] id="baselines-reading" src="h6a9eaf5683"
# The first row should have a pass@1 of 1 and the highest reward. If it does not, fix `correct` or `reward` before going on. The other two rows are what you get for learning nothing. In the example, always saying `9` is right {{common:.0%}} of the time, and copying the first digit {{shortcut:.0%}}. Unless the trained model beats these scores, a rising curve does not show that it can compare digits.

# %% [markdown] id="loss-intro" src="h25d6e984be"
# ## Capstone, part 2: learning means beating both the control and the shortcut
#
# There is no trainer to write. The library's group trainer samples responses, scores them and works out advantages within each group, just as in [L12](L12_grpo.ipynb). You supply the loss. Ours is GRPO with the ratio and the clip taken out, which leaves the form of REINFORCE from [L07](L07_reinforce.ipynb). It also sums over a response's tokens where GRPO averages, which matters once an answer has several. Multiply the log-probability of each response $y_i$ to its prompt $x$ by that response's advantage $A_i$, and average over the $N$ responses.
#
# $$
# L = -\frac{1}{N} \sum_{i=1}^{N} A_i \log \pi_\theta(y_i \mid x)
# $$
#
# The four arguments are those of L12's `grpo_loss`. `logprobs` holds each token's log-probability under the current model, and `old_logprobs` under the model that sampled it. `mask` is true only on tokens that the model wrote. Our loss has no ratio and so no use for `old_logprobs`, but it must still accept the argument.

# %% [markdown] id="probe-intro" src="h6b8f62db77"
# A loss with the wrong sign, or with no mask, runs without an error. So test it before training, as we did the reward. We give it a two-token response with an advantage of +1 and a one-token response with -1, and take the gradient with respect to each token's log-probability. The optimiser moves against the gradient. What sign should each of the four entries have?

# %% [markdown] id="cards-intro" src="h36891b6161"
# The top row is negative, so the good response becomes more likely. The bottom-left entry is positive, so the bad one becomes less likely. The last entry is padding, which the model did not write, and must be 0. The ratio in this test is 1, so it cannot check a clip. If your loss has one, try `probe.detach() - 1` as the second argument too: the top row has then risen far enough, and its gradient should be 0.
#
# Now we train. The recipe `tiny-grpo` starts a small model from random weights, and each step samples {{group:.0f}} responses to each of {{prompts:.0f}} problems. Early in training, the trainer also subtracts an entropy bonus from your loss, so that the model does not settle on one answer too soon. You need not write it. `runs.train` is the very loop behind the terminal's `rl-core train`. It keeps each run's records in a folder, and returns a **card** that says what was trained, from where, and for how long.
#
# We train three times on each seed. "Our run" has our reward and our loss, and the other two each change one thing. The **control** shuffles the rewards among all the responses of a step. The start and the number of updates stay the same, but the rewards no longer say which response was good, so only by beating it do you show that the gain came from your reward. The third run swaps our loss for GRPO's. With 6 seeds, a verdict needs all six to agree, so if you want to raise `SEED_COUNT`, do it before you run.

# %% [markdown] id="responses-intro" src="h1442b2c041"
# Before you trust a score, read what the first seed left behind. In a run's folder, `card.json` is the card, `metrics.jsonl` has a line of measurements for each step, and `samples.jsonl` has a line for each of the responses saved at every evaluation. In the first table, check that the three runs really had the same starting weights, training problems and number of updates. The weights and the problems are each shown as a hash, a fingerprint that changes with any change in the content. The second table is one group from early in training. Which responses will become more likely?

# %% [markdown] id="responses-reading" src="hc7d7231182"
# In the first table, our run ties more often than the control because, on a problem that it has learned, the whole group is right. In the second, the responses that earned more than the group's mean become more likely. Beside a right answer, the 0.1 for copying falls below the mean. But in a group with no right answer, that 0.1 is the top score, and since the trainer standardises rewards within the group, it pushes that response as hard as it would a right one. So partial credit is not harmless just because it is small. Did the example's model settle for copying? We draw every seed's curve, and get verdicts from the `compare` that we wrote earlier.

# %% [markdown] id="capstone-reading" src="hbab312359d"
# The top three verdicts answer our first question. In the example, the IQM of the final pass@1 is {{ours:.0%}} for our run and {{control:.0%}} for the control. The blue curves also climb well past both horizontal lines, and all three verdicts are "better". The model did not settle for copying. Since success means winning all three, making several comparisons gives luck no extra chances here.
#
# The last row answers the second question. The difference in pass@1 between the two losses is only {{loss_gap:+.2f}}, with a p-value of {{loss_p:.2f}}. With 6 seeds, so small a gap is usually inconclusive. Do not conclude that clipping is useless. For a one-token response at a ratio of 1, the two losses have the same gradient. And this recipe splits a batch over just {{updates:.0f}} updates and then discards it, so the ratio has little chance to move from 1. We have not tried the conditions in which the two would part.
#
# Remember too that the table's intervals cover only the luck of the seeds. Every seed was scored on the same {{dev_size:.0f}} `dev` problems, which hold just {{dev_keys:.0f}} combinations of digits. Those might happen to be easy ones, which is one reason to check on `test` at the end.

# %% [markdown] id="lenient-intro" src="hcab56332dd"
# ## Capstone, part 3: judged by its reward, a shortcut looks like success
#
# Why does the task have both `correct` and `reward`? Breaking the reward on purpose will show us. We run the first seed again, and give a full 1 to every response that used to earn anything at all. Call this the lenient reward. In the example, copying any digit of the prompt now gets full marks. What will happen to the training reward, and what to pass@1?

# %% [markdown] id="lenient-reading" src="h6617113537"
# Judging by the left panel, the lenient reward trains just as well: in the example, the last step's mean reward is {{lenient_pay:.2f}}. Yet that model's pass@1 is only {{lenient:.0%}}. Look in the table for responses that earned 1 and are wrong: with all three digits paid alike, the model had no reason to prefer the largest. A habit of copying the smallest pays just as well, so pass@1 can end below even the shortcut's. This is the reward hacking that we met in [L00](L00_map.ipynb). Had we evaluated with `reward` too, we would have reported this run as a success. For a task with no partial credit the two rewards are the same, and the curves coincide.
#
# ### Now swap in your own task and loss
#
# Edit the cell that holds `MyTask`, and run again from there to here. Start close to the example, say with the middle digit by size. For that, change only `answer`, to `str(sorted((a, b, c))[1])`, and keep `key`, since the order still does not matter. For a task further afield, rewrite `reward`, `key` and `shortcut` too. Delete `key` only if different prompts are always different problems. The tables and figures will show your task, while the numbers in the text remain the example's.
#
# Words work as well as digits, Korean ones included, and an answer may have several. Each word between spaces becomes one token, and the model chooses among the tokens that occur in answers. It begins by guessing, so it can learn only if a guess is sometimes right. With 10 tokens to choose from, a one-token answer comes up about once in ten tries, and a three-token answer about once in a thousand. If the curves stay on the floor and most groups are tied, give the answers fewer tokens, or give partial credit for each right token. If they are still rising steeply and have not passed the shortcut, try more `STEPS` on `dev`, and note the change in your plan.
#
# For another loss, replace the body of `my_loss`: with a variant that you wrote in [L13](L13_grpo_variants.ipynb), say, or any equation from a paper that needs only the four arguments. How advantages are worked out and responses are sampled is set in the recipe. To compare ways of handling the ratio, such as clipping, add `"epochs": 4` to `plan` in `my_recipe`, so that all three runs use each batch several times. The learning rate was chosen for GRPO, so your report should say that only one side was tuned.
#
# When everything is settled, run once with `SPLIT = "test"`, write up the result on one page, and mark it with this rubric. An item earns 2 points if you show the evidence, 1 if you only assert it, and 0 if it is missing. A verdict of "inconclusive" or "worse" can earn full marks.
#
# | Item | What to show |
# |---|---|
# | Plan | The question, metric, budget and number of seeds, written down before the runs |
# | Problems | The sizes of the three splits, why you chose your `key`, and the settings that you tried, with their `dev` scores |
# | Reward | A wrong response that still earns something, and the responses you read to see whether the model found that loophole |
# | Loss | Its equation, the signs of its gradient, and when it differs from GRPO's |
# | Controls | A control with the same start and budget, and the scores of the commonest answer and of the shortcut |
# | Evidence | Every seed's score and card (its `card.json`, under the path in `folder`), the IQM, the interval and the verdict |
# | Limits | One thing that this experiment cannot say, and the next experiment, which could |

# %% [markdown] id="onward" src="hb7ddc537e0"
# ### The same code goes on to the terminal, and to a real model
#
# Copy the cell that holds `MyTask`, and then the one that holds `my_loss`, into a file named `mine.py`, beside the notebook. Open a terminal in JupyterLab, go to that folder, and try the commands below. In Colab, run each in a cell, with `!` in front. `--code` runs the file, which registers the task and the loss.
#
# ```sh
# rl-core train tiny-grpo --code mine.py --set task=mine loss=my-loss eval_split=dev --out runs/mine
#
# rl-core ask runs/mine "3 9 5 :" --code mine.py
#
# rl-core compare tiny-grpo tiny-grpo,loss=my-loss --code mine.py --set task=mine eval_split=dev steps=60
# ```
#
# The first command trains one seed. Only the notebook reads the file's `STEPS` and `SPLIT`, so this run takes the recipe's {{recipe_steps:.0f}} steps. The second puts one prompt to the model before and after training, and shows both responses. The third trains with both losses on several seeds, and gives a verdict. If you changed a setting such as `epochs` in `my_recipe`, add it to `--set` too.
#
# SmolLM2, the real model from [L14](L14_real_models.ipynb), trains from the same task class. But it cannot tell from `3 9 5 :` what you want, and tends to answer in sentences. So first write the prompt out as a question in English, and put an example exchange that shows the answer's form in the task class's attribute `shots`, as `examples/largest.py` in the course's folder does. `reward` and `key` read the prompt, so fit them to the new wording in `mine.py` too. Then train with `smollm2-group` in place of `tiny-grpo`.
#
# ```sh
# rl-core train smollm2-group --code mine.py --set task=mine loss=my-loss eval_split=dev --out runs/real
# ```
#
# The trainer is the one that trained the tiny model, so `my-loss` comes along unchanged. The page "Train on your own task" (`docs/own-task.md` in the course's folder, or `docs/ko/own-task.md` in Korean) takes you from what to install to an exported model.

# %% [markdown] id="recap" src="h3473aa0bec"
# ## Recap: fix the rules before you see the results
#
# The score of one run mixes the method with luck. Match the start, the problems, the budget and the tuning. Run all the seeds that you planned, and judge by the interval and the p-value of the differences. To compare two models on a benchmark, pair them problem by problem, and check separately that those problems stayed out of training. "We cannot tell" is a result too.
#
# <details><summary>Your seeds score 0, 80, 90 and 100. What are the mean and the IQM? Is it enough to report the IQM?</summary>
#
# The mean is 67.5 and the IQM is 85. The IQM describes a typical run well, but hides the seed that failed outright. So list every seed's score beside it.
#
# </details>
#
# <details><summary>A new method wins on all 3 of your seeds. Can you call it better?</summary>
#
# No. Even between equal methods, one side sweeps that many seeds one time in four. A p-value of 0.05 or less takes at least 6 seeds.
#
# </details>
#
# <details><summary>A new model leads on a public benchmark, and the paired interval is well above 0. Is it the better solver?</summary>
#
# You cannot say yet. The interval measures only the luck of which problems were picked. A model that has memorised the benchmark gives the same result, so see whether it also leads on new problems that cannot have been in its training.
#
# </details>
#
# <details><summary>Deep dive: You train DAPO and GRPO for 30 steps each. Are the budgets equal?</summary>
#
# No. DAPO drops tied groups and samples again, so each of its steps uses more responses. Match the responses or tokens sampled, and report what was really spent.
#
# </details>
#
# <details><summary>The difference's interval runs from -2 to 40, and the verdict is inconclusive. May you write that the methods are similar?</summary>
#
# No. A gain as large as 40 is still plausible. To call them similar, the whole interval must be so near 0 that you would not care.
#
# </details>
#
# ### The end of the main course
#
# If you took the fast path, the capstone just above is still waiting. It is a deep dive, but do not miss it: you write a task, a reward and a loss, train, and judge the result, putting the course to work on a problem of your own. It needs none of the other deep dives.
#
# In [L00](L00_map.ipynb) you watched a model improve when told nothing but right or wrong. Now you know every part inside it. The gradient of a log-probability gives the direction, a baseline cuts the noise, and clipping and KL keep the model from going too far. The reward may come from a verifier, from preferences, or from what a tool did. When you meet a new algorithm, ask it four questions. What is sampled? Who scores it? What is it compared with? How far may one update go? And when you are told that it is better, ask one more: how do you know?
#
# That is the main course. But where we began from a base model, reinforcement learning mostly drew out what it could already do. Can it go further? Three more lessons start from that question. In [L17](L17_reasoning.ipynb) a model learns to think for longer, and solves problems deeper than any that it has seen. [L18](L18_teachers.ipynb) compares other training signals, a teacher model among them, at an equal budget. In [L19](L19_debugging.ipynb) you diagnose runs whose faults nobody announces, and write a whole GRPO loop from a blank cell.
#
# In a terminal, `rl-core progress` lists the exercises that you have solved and those that remain.
#
# ### Sources
#
# - Henderson et al. (2018), [Deep Reinforcement Learning that Matters](https://arxiv.org/abs/1709.06560). Shows that runs which differ only in their seeds can look like different methods.
# - [rliable](https://github.com/google-research/rliable), by Agarwal et al. (2021). Recommends reporting the IQM with bootstrap intervals.
# - Miller (2024), [Adding Error Bars to Evals](https://arxiv.org/abs/2411.00640). Treats test problems as a sample, and recommends pairing two models problem by problem.
# - OpenAI, [HumanEval's evaluation code](https://github.com/openai/human-eval). The source of the unbiased estimate of pass@k.
# - CoursIA's notebook RL-15: the runs of [August](https://github.com/jsboige/CoursIA/blob/2673c86c34b0f6498e2c0d3be08f6645250b58fd/MyIA.AI.Notebooks/RL/rl_15_grpo_group_relative_policy.ipynb) and [October](https://github.com/jsboige/CoursIA/blob/154ba94bb5b07fcbf1e6dd1f29cee032ebcd0442/MyIA.AI.Notebooks/RL/RL-15-GRPO-Comparatif-Multi-Graines-Python.ipynb) 2026, quoted above.
