# %% [markdown] id="title" src="hac86d203ca"
# # L14 · Real models: the same training, with far more parameters
#
# The model that we trained in [L12](L12_grpo.ipynb) had 248,544 parameters. Qwen3-4B, an open model, has about 16,000 times as many. Training one parameter takes four numbers of 4 bytes each: its value, its gradient, and two that the optimiser, Adam, remembers. That fills 64 GB before the model has read a line. You can already write the loss. What else does it take to train a real model with it?
#
# - Write LoRA, which trains small matrices added to a model, and run GRPO with your code.
# - Read the record of a real model's training, and find out where its gain came from.
# - In the deep dives, work out the memory in advance, run the same training in the TRL library, give your own loss to a real model, and resume a stopped run.
#
# All training here is on a CPU. As it stands, the notebook installs and downloads nothing, and takes about 1 minute. Set `REAL_MODEL` to `True` in the cell with `SEED` to train a real model too, in a deep dive. Turning that switch on is your consent to installing the training libraries and downloading 272 MB of model files.

# %% [markdown] id="lora" src="hdcd030e98b"
# ## Freeze the big matrix, and train two thin ones
#
# Most of a language model's parameters sit in its **weight** matrices (not the token weights of [L13](L13_grpo_variants.ipynb)). The model is a stack of layers that multiply an input vector $h$ by a matrix $W$ to give $Wh$. If $W$ is 1,000 × 1,000, there are a million numbers to adjust. Leave $W$ alone, and build a narrow side path. A 4 × 1,000 matrix $D$ squeezes the input down to 4 numbers, a 1,000 × 4 matrix $U$ expands them again, and the result is added to the output. Now there are 8,000 numbers to adjust.
#
# $$
# \text{output} = W h + c\, U D h
# $$
#
# This is **LoRA** (Low-Rank Adaptation). The pair $D$ and $U$ is an **adapter**, and the side path's width, 4, is its **rank**. The scale $c$, how much the side path counts, is a setting, `alpha`, divided by the rank. $D$ starts with random numbers near 0 and $U$ starts at 0, so at first the model's output does not change at all. The LoRA paper writes A for $D$ and B for $U$.
#
# **Exercise 1.** Write the equation above. `down` is $D$, `up` is $U$, and the rank is the number of rows in `down`. `inputs` holds one input vector in each row, so $Wh$ becomes `inputs @ weight.T` in code. `@` multiplies matrices, and `.T` swaps rows with columns.

# %% [markdown] id="lora-hint" src="hb82f99495d"
# The side path is the same pattern twice. Squeeze with `inputs @ down.T`, then expand the result with `@ up.T`. The scale, `alpha / down.shape[0]`, multiplies only the side path.

# %% [markdown] id="adapt-intro" src="h94ccf2c06d"
# `add_lora` copies a model, freezes all its parameters, and replaces the matrix products in each layer with the function that you just wrote. To freeze a parameter, as in [L10](L10_rlhf.ipynb), is to turn off its `requires_grad`, so that no gradient is computed for it. `numel()` counts the numbers in a tensor.

# %% [markdown] id="step-intro" src="hebcf3afbd1"
# The output is unchanged, and we now train only {{share:.1%}} as many parameters. In Qwen3-4B the share is under 1%, and a frozen parameter needs only its value, so 64 GB shrinks to a little over 16 GB. The computation's intermediate results come on top, and LoRA hardly shrinks them.
#
# `grpo_step` is the GRPO of [L12](L12_grpo.ipynb), cut to one update a batch. Every ratio is then 1, so nothing is clipped. Its reward, `weighted_reward`, gives wrong answers partial credit, so the mean reward runs above the accuracy.

# %% [markdown] id="train-predict" src="hebc0aa4cb3"
# We train in three ways: **full fine-tuning**, which adjusts every parameter; LoRA with the same learning rate; and LoRA with 10 times that rate. The optimiser gets only `trainable(model)`, and the rate falls steadily towards 0. Which LoRA run will come closer to full fine-tuning?

# %% [markdown] id="training-reading" src="h7686413696"
# Look at the blue line. Training only the adapter took held-out accuracy from {{before:.0%}} to {{lora:.0%}}, close to full fine-tuning's {{full:.0%}}. This is one seed, so do not rank the two by their small difference.
#
# The orange line is the **trap**. We kept a learning rate that had worked, and reached only {{slow:.0%}}. In one update, Adam moves each parameter by roughly the learning rate. In full fine-tuning, $W$ changes by that much. In LoRA, a step in $U$ is multiplied by the small numbers in $D$, so $UD$ changes far less. When you switch to LoRA, choose the learning rate again.
#
# After training, the side path can go. Since $Wh + c\,UDh = (W + c\,UD)h$, we can take what is in the brackets as the new weight. A model **merged** in this way has the same size, and does the same amount of arithmetic, as the original.

# %% [markdown] id="real" src="h4428e36a13"
# ## When a real model's score rises, read its responses
#
# An open model gets its adapters from **PEFT**, a library of Hugging Face's. From there, training is the loop of `grpo_step`, which you can run yourself or leave to their **TRL**. The deep dives do both. We take SmolLM2-135M-Instruct, a chat model small enough to train on a CPU, and ask it to add two numbers from 10 to 49. A response has at most 16 tokens, and earns a reward of 1 if the number it gives as its answer is the sum.
#
# A chat model, too, only continues text. But it learned from text in which special tokens mark who is speaking, so a question must be wrapped in the same format. That format, which differs from model to model, is its **chat template**. This is the prompt that SmolLM2 really reads:
#
# ```text
# <|im_start|>system
# You are a helpful AI assistant named SmolLM, trained by Hugging Face<|im_end|>
# <|im_start|>user
# What is 23 + 41?<|im_end|>
# <|im_start|>assistant
# ```
#
# It writes on from there and stops with `<|im_end|>`, its version of the Countdown model's `<end>`. What follows is a **recorded run**, not one made in this notebook. Every run leaves a summary, its **card**, that says what was trained and how. Its estimate of memory is generous on purpose.

# %% [markdown] id="real-predict" src="h4e65b07a08"
# On {{real_problems:.0f}} held-out problems, accuracy rose from {{real_before:.0%}} to {{real_after:.0%}}. Did the model learn to add in {{real_minutes:.0f}} minutes? Guess what its wrong answers looked like before training, then read the responses sampled for the first six problems.

# %% [markdown] id="real-controls" src="h8d0daba2ba"
# Before training it starts to explain and is cut off; afterwards it mostly writes one equation and stops. Could it add all along, and merely run out of tokens? To find out, we help the untrained model in three ways: we allow it {{roomy_tokens:.0f}} tokens, or decode greedily, always taking the likeliest token, or begin the equation for it, as in `32 + 20 =`. Which will help?

# %% [markdown] id="real-reading" src="h797e3da80e"
# On the left are three seeds' runs. In the one on the card, cut-off responses fall from {{cut_before:.0%}} to {{cut_after:.0%}}. But look at the grey bars on the right. With more tokens, only {{roomy:.0%}} are correct ({{roomy_cut:.0%}} are still cut off), and greedy decoding alone hardly helps either. With the equation begun, though, the model gets {{begun:.0%}} right with no training at all. Over half of the gain is a **form of answer**: an equation in place of an explanation.
#
# A gap remains, all the same. With the equation begun and greedy decoding for both, the model scores {{begun_greedy:.0%}} before training and {{trained_begun:.0%}} after. Is that much better arithmetic? Under those conditions, let us count which way the wrong answers miss, and also ask it to add numbers from 50 to 89, which it never saw in training.

# %% [markdown] id="arithmetic-reading" src="h54131d3095"
# Before training, the errors lean one way. {{too_high:.0%}} of the answers are too high, as in `34 + 14 = 58`, and only {{too_low:.0%}} are too low. Training cures over half of that habit. But look at the last column. Oddly, the model did well on the larger numbers from the start, and training leaves that as it was. It learned a form of answer, and mended one habit within the range that it trained on. Nothing here shows that it got better at addition in general.
#
# A **recipe** is a named set of training settings. To run this one, type `rl-core train smollm2-group` in a terminal. It says how to install what it lacks, and asks before it downloads the model. A deep dive runs it with a loss that you write.

# %% [markdown] id="memory" src="habd53b14b6"
# ## You can count a run's memory in advance
#
# During an update, memory holds four things. In float32, PyTorch's default type, a number takes 4 bytes. Frozen parameters and intermediate values can be stored in fewer; call their size `value_bytes`.
#
# | Key | What it holds | Bytes |
# |---|---|---|
# | `"weights"` | Every parameter | `value_bytes` for a frozen one, 4 for a trained one |
# | `"gradients"` | The trained parameters' gradients | 4 each |
# | `"optimiser"` | Adam's running means of each gradient and of its square | 8 for each trained parameter |
# | `"activations"` | Intermediate results, kept for computing the gradient | For every token, `value_bytes` for each intermediate value and 4 for each logit |
#
# The last row holds the **activations**. For each token, the layers store some intermediate values; call their number `kept`. The output adds `vocabulary` logits, one score for each possible next token. If `value_bytes` is 2, then 10 tokens with 100 values and 50 logits each take 10 × (100 × 2 + 50 × 4) = 4,000 bytes.
#
# **Exercise 2.** Return a dictionary with the bytes under the table's four keys. `frozen` is the number of frozen parameters, and `trained` is the number of trained ones.

# %% [markdown] id="bytes-hint" src="h07fd12e091"
# `frozen` appears only in the weights, while `trained` appears in all of the first three entries. For the activations, work out one token's bytes, then multiply by `tokens`.

# %% [markdown] id="measure-intro" src="h186b22117c"
# To check our estimate, we update the model once, and add up the sizes (`nbytes`) of the tensors that PyTorch holds. `saved_tensors_hooks` calls `note` whenever PyTorch keeps an intermediate result. We list these by address (`data_ptr`), so that no memory is counted twice, and leave out the parameters.

# %% [markdown] id="measure-predict" src="h3273c9074d"
# This tiny model represents a token as a vector of length `width`, and each layer keeps about ten such vectors. That gives a rough `kept`. We feed it 4 sequences of 24 tokens, then 64. In each case, what share of full fine-tuning's memory will LoRA need?

# %% [markdown] id="memory-reading" src="hcb2c92eeed"
# Compare neighbouring bars. Our simple estimate is about {{memory_error:.0%}} off at worst. With LoRA, the gradients and the optimiser all but vanish, so on the left it needs {{small_batch:.0%}} of full fine-tuning's memory.
#
# With the larger batch on the right (note the different scale), it still needs {{large_batch:.0%}}. The activations, at the top of each bar, have hardly changed: to reach the first layer's adapter, the gradient must pass back through all the frozen layers. Activations grow with the tokens fed at once, so a large model takes its batch in small **micro-batches**, adds up their gradients, and then updates once.

# %% [markdown] id="precision" src="h72d0e8b489"
# ## Frozen weights can make do with fewer bits
#
# How finely a number is written down is its **precision**. Large models mostly use **bfloat16**, which takes 2 bytes. It covers nearly the same range of sizes as float32, but with only two or three significant digits. What happens if we add 0.00001 to a weight of 0.02, 1,000 times over?

# %% [markdown] id="qlora-intro" src="h4699e96094"
# In bfloat16, each addition is rounded back to where it began. Training is exactly this piling up of small changes, so the adapter stays in float32. Frozen weights have nothing to pile up, and can be written more coarsely still. **QLoRA** stores each in 4 bits, as one of sixteen values, and trains an adapter on top.
#
# How much does rounding hurt? QLoRA rounds before training; we use the model that we already trained. We split the frozen matrices into blocks of 64 weights. In each, we space values evenly from the smallest weight to the largest (16 of them for 4 bits), and replace each weight with the nearest. QLoRA spaces them closer near 0, where most weights lie. `state_dict()` holds a model's tensors by name.

# %% [markdown] id="large-intro" src="h238f830adf"
# With weights of 4 bits, accuracy is still {{four_bits:.0%}}. At 2 bits, it falls to {{two_bits:.0%}}.
#
# ### Shrinking Qwen3-4B's memory
#
# Now let `estimate_memory`, from `rl_core`, work out what Qwen3-4B needs. The run samples 8 responses of 3,072 tokens, and trains on 2 at a time. We add the savings one by one. The numbers in `ModelShape` are sizes from the model's config file; you need not know them all.
#
# **Gradient checkpointing** saves memory: it keeps only each layer's input, and computes the other intermediate results again when the gradient needs them. The **KV cache** costs memory: it holds what each layer has worked out about earlier tokens, so that sampling need not read them again.

# %% [markdown] id="large-reading" src="h073d588888"
# As the bars shrink from {{largest:.0f}} GB to {{smallest:.0f}} GB, watch which part shrinks. These are estimates, not GPU measurements. The activations are so large because each of Qwen's layers keeps about thirty vectors' worth, not ten, and `estimate_memory` doubles that to allow for temporary tensors. They include the logits, which checkpointing does not shrink.
#
# Sampling is slow, since a response is written one token after another. **vLLM** is a program that only samples. It hands out the KV cache in small pieces as they are needed, and so can write many more responses at once. In return it holds another copy of the weights, and its different arithmetic gives slightly different probabilities from the trainer's. This is where the mismatched sampler in the last deep dive of [L13](L13_grpo_variants.ipynb) comes from.

# %% [markdown] id="settings" src="h01b3c34be4"
# ## TRL's defaults are not the GRPO that we wrote
#
# TRL takes its settings as arguments of `GRPOConfig`. Given none, TRL 1.20 averages the loss as DAPO does. Defaults also change between versions, so pass every setting that affects the result. A recipe chooses the parts that we swapped in [L13](L13_grpo_variants.ipynb) with the settings on the left. The part called `ratio` there is `loss` here.
#
# | Our setting | What it chooses | TRL's argument | Value |
# |---|---|---|---|
# | `average` | Average the loss in each response, over all tokens at once, or divide by a constant | `loss_type` | `"response"` → `"grpo"`<br>`"token"` → `"dapo"`<br>`"constant"` → `"dr_grpo"` |
# | `advantages` | Divide by the standard deviation too, or only subtract the mean | `scale_rewards` | `"normalised"` → `"group"`<br>`"centred"` → `"none"` |
# | `loss` | A ratio for each token, or for each response | `importance_sampling_level` | `"grpo"` → `"token"`<br>`"gspo"` → `"sequence"` |
# | `clip` | The clip's lower width | `epsilon` | Unchanged |
# | `clip_high` | The clip's upper width | `epsilon_high` | Unchanged; if `None`, the value of `clip` |
# | `kl_weight` | The strength of the KL penalty | `beta` | Unchanged |
#
# **Exercise 3.** Take our six settings, and return a dictionary whose keys are TRL's six arguments. You do not need TRL installed.

# %% [markdown] id="arguments-hint" src="h3054c91f93"
# Each row of the table is one entry of the dictionary. Despite its name, `loss_type` comes from `average`, not from `loss`.

# %% [markdown] id="arguments-reading" src="haaf6708305"
# The GRPO and Dr. GRPO columns differ in two rows. Set only `loss_type="dr_grpo"`, and TRL still divides by the standard deviation: you get half of Dr. GRPO. GSPO is not named in `loss_type` at all. And `"dapo"` only chooses the average; it neither drops tied groups nor penalises long responses. When you read someone's settings, check the parts rather than the algorithm's name.

# %% [markdown] id="trl" src="hcc01c7d039"
# ## TRL draws the same learning curve
#
# Now let us really hand those arguments to TRL. `GRPOTrainer` takes a model, a tokenizer, a dataset of prompts, a reward function and the settings. Given a `peft_config`, it adds the adapters too. Of all that `grpo_step` did, only the scoring is left for us to write.
#
# The reward function receives a step's 256 responses at once, as token IDs (`completion_ids`), and returns a list of scores. If the dataset has columns besides `prompt`, TRL passes each response's value from them, in an argument of the same name. We use a column `row` to say which problem it was. The batch size counts responses, not problems, so for 32 problems it must be 32 × 8.

# %% [markdown] id="trl-predict" src="h15d5b58d86"
# For an open model, `model` can simply be a name such as `"HuggingFaceTB/SmolLM2-135M-Instruct"`. We download nothing, and instead copy the Countdown base model's weights into a model of Hugging Face's format (`twin_model`). The start, the rank and the learning rate are those of the first section's LoRA run; only the random numbers and the implementation differ. How closely will the two runs' rewards rise together?
#
# The next cell needs TRL, and takes nearly 1 minute. Without TRL it is skipped. To install it, run that cell to import `extras`, call `extras.install_trl()` in a new cell, then run again from the skipped one.

# %% [markdown] id="trl-reading" src="hebaaea0c07"
# The curves wobble separately, since each run draws its own problems at every step, but they climb together and reach a similar height. Inside TRL is the same loop that you wrote. When you take up a new library, begin like this, by reproducing a small run whose result you know. If the curves part widely, suspect a setting that you have not carried over. That is better found now than after a run of several hours.

# %% [markdown] id="own-loss" src="hfde4f9896d"
# ## The loss that you wrote runs on a real model as it is
#
# In TRL you pick a loss from the list that `loss_type` offers. To try one that is not on it, you must alter the trainer's insides. But recall what a loss function is given: two log-probabilities for each token, an advantage for each response, and a mask. For 8 responses of 16 tokens, the log-probabilities are a tensor with a row for each response and a column for each token, whether the Countdown model produced them or SmolLM2, which is over 500 times as large. The loss never sees the model, so there is nothing in it to change.
#
# **Exercise 4.** Write the GRPO loss of [L12](L12_grpo.ipynb), this time from memory. If you are stuck, paste in the function that you wrote there. `masked_mean(values, mask)` averages each row over the tokens that the model wrote.

# %% [markdown] id="loss-hint" src="hb54096f7bf"
# The ratio is `(logprobs - old_logprobs).exp()`. Multiply it by `advantages[:, None]`, once as it is and once cut by `clamp`, and take the smaller. Average within each response, then over responses, and flip the sign.

# %% [markdown] id="own-small" src="hfe7e464e37"
# The library's `GroupTrainer` does what `grpo_step` did, following a recipe. Give it a function as `loss=`, and it trains with that in place of the recipe's loss. Here it splits each batch into two updates, so in the second the ratio is no longer 1, and the clip can act. Before spending time on a large model, try it for a few seconds on the Countdown model.

# %% [markdown] id="own-real" src="h2ce91df91a"
# Now change only the recipe, to `smollm2-group`. When a recipe starts from a Hugging Face model, the same trainer adds the adapters and wraps each prompt in the chat template. Even a KL penalty needs no second copy of the model: switch the adapters off for a moment, and you have the model as it was before training.
#
# Then we give the same settings to TRL's trainer. The recipe `smollm2-grpo` builds the `GRPOConfig` that we wrote out by hand in the last section. There is no way to hand it our function, so TRL computes the same equation with its own code. The table shows what TRL is told for each of our settings.

# %% [markdown] id="live-predict" src="hc26823f789"
# Look at the first row. Our step is one batch, and TRL's is one update. The recipe multiplies by the updates in a batch (`minibatches`) for you. Forget that when you write a `GRPOConfig` by hand, and TRL trains half as long.
#
# The next two cells train only if `REAL_MODEL` is on. `make_trainer` builds a recipe's trainer, and `runs.train` runs it to the end, evaluating and saving. To keep the adapter and the responses, give it a new folder in place of the temporary one. Together they take about 5 minutes and 3 GB on a CPU. With the same equation and the same settings, will they also take the same time?

# %% [markdown] id="live-reading" src="hba3de0a26a"
# If you ran them, you saw the rewards swing widely. A step has only a few problems, so its score depends on whether it drew easy ones. And with only 32 held-out problems, accuracy has a standard error of about 0.09, so do not rank the two trainers by it. Given the same batch and the same weights, their gradients differ only by rounding.
#
# What clearly differs is the time: when we measured it on a CPU, TRL took over three times as long. The prompt that you saw above takes about 40 tokens with its chat template, and a response at most 16. TRL reads the prompt again for each of a group's 8 responses, which makes 8 × (40 + 16) = 448 tokens. Our trainer reads it once and hangs the 8 responses on it like branches, which makes 40 + 8 × 16 = 168. A token never sees what comes after it, so the result is the same.
#
# You can now try a loss that is on no list. Write a new function with the same arguments, and pass it straight to `loss=`. Do not send it through `lesson.check`, which swaps anything but GRPO for the library's function. In [L16](L16_evaluation.ipynb) you will give this trainer a task of your own too. It computes on one device, though, and only in float32. When a model does not fit there, or you need vLLM and several GPUs, it is time to move to TRL.

# %% [markdown] id="resume" src="h4cf5edd530"
# ## A run can go on from its stored record, exactly
#
# A run that takes hours gets done in pieces. The recipe `qwen3-4b-countdown`, for example, runs 120 of its 480 steps, and the rest later. The state saved along the way is a **checkpoint** (unrelated to gradient checkpointing). The record of the settings, the step reached and the files left behind is a **manifest**. We do the same with 12 steps, stopping after 3.
#
# `save` stores only the adapter and the optimiser's state (`state_dict`). The manifest also holds the file's **hash**, a fingerprint that changes if even one byte does. `load` uses it to turn away a damaged or swapped file.

# %% [markdown] id="resume-predict" src="h6525f62869"
# `run` carries out part of a schedule that lowers the learning rate to 0 over `planned` steps. After each step it keeps the adapter, flattened into one vector. Our random numbers depend only on the seed and the step's number, so they need no saving.
#
# Beside the proper resume, we run two common mistakes. One loads the adapter but makes a new optimiser. The other sets `planned` to 3 instead of 12 in the first phase. Counting from 1, at which step will each first differ from a run that never stopped?

# %% [markdown] id="resume-reading" src="hde22caeed8"
# The blue line is exactly 0 throughout. The run restored from files equals the unbroken one to the last bit. A new optimiser has lost Adam's running means, so that run differs from step 4, straight after resuming. A short first phase lowers the learning rate too fast, so it differs from step 2, before it has even stopped. These models are not necessarily worse, but they are not the experiment that the record describes.
#
# So give the first phase the whole schedule, and merely stop it early. In a terminal, stop with `rl-core train countdown-grpo --until 3 --out runs/first`, and go on with `rl-core resume runs/first`. That refuses if the checkpoint or the data has changed. If you have mended reward code of your own, it goes on, and notes on the card the step at which the code changed.

# %% [markdown] id="cluster" src="h906be346e3"
# ## A cluster uses the same settings under new names
#
# When one GPU is not enough, several computers work together as a **cluster**. **verl** is a library that spreads a model over many GPUs, and coordinates vLLM's sampling with the training. It needs problems, a reward function and settings. `rl-core export-verl countdown-dapo` writes all three as files, carrying the tiny model's DAPO over to Qwen3-4B and larger Countdown problems. Let us make the settings for three algorithms, and pick out the lines that differ.

# %% [markdown] id="cluster-reading" src="h28b3748ed8"
# Of {{verl_all:.0f}} settings, only {{verl_differing:.0f}} differ, and you met most of them in [L13](L13_grpo_variants.ipynb). In the DAPO column, find the dropping of tied groups (`filter_groups`), the mean over tokens (`token-mean`), the wider upper clip (`clip_ratio_high`) and the penalty on long responses (`overlong_buffer_cfg`). GSPO gets the paper's clip, far narrower than in the earlier table, since the geometric mean of the tokens' ratios stays nearer 1 on long responses.
#
# `ppo_mini_batch_size` counts the problems in one update: GRPO takes a step's 32 problems in two updates, and DAPO and GSPO in four. All these settings were checked against verl 0.9's config files and loss functions, but have not been run on a GPU or a cluster.

# %% [markdown] id="recap" src="h7d5328967a"
# ## Recap: the model grows, and the loss function stays the same
#
# A real model goes through the same loop: sample, score, compare, update. What changes is everything around it. LoRA cuts the number of trained parameters, the learning rate must be chosen again, and questions go through the model's chat template. When accuracy rises, read the responses to see what has changed.
#
# <details><summary>A 2,000 × 500 matrix gets an adapter of rank 8. How many parameters are trained?</summary>
#
# $D$ has 8 × 500 and $U$ has 2,000 × 8, which makes 20,000. That is 2% of the original matrix.
#
# </details>
#
# <details><summary>If the aim is to leave the output unchanged at first, could both matrices start at 0?</summary>
#
# No. The gradient of $U$ is multiplied by $Dh$, and the gradient of $D$ by $U$. If both are 0, both gradients are 0, and neither ever moves.
#
# </details>
#
# <details><summary>You switch from full fine-tuning to LoRA, and accuracy hardly rises. What do you try before a larger rank?</summary>
#
# A higher learning rate. In this lesson, 10 times the rate, with the same rank, came close to full fine-tuning.
#
# </details>
#
# <details><summary>GRPO has greatly raised a model's accuracy at addition. What else must you check before saying that it learned to add?</summary>
#
# Read its responses before and after. Then make the untrained model give its likeliest answer in the trained model's form. Any accuracy that you get this way was there before training. If a gap remains, see whether it holds on problems outside the range of training.
#
# </details>
#
# ### Sources
#
# - Hu et al. (2021), [LoRA](https://arxiv.org/abs/2106.09685). Our scale and starting values follow the implementation in [PEFT](https://github.com/huggingface/peft).
# - Thinking Machines, [LoRA Primer](https://tinker-docs.thinkingmachines.ai/tinker/lora-primer/index.md). It reports that LoRA matches full fine-tuning in RL on large models too.
# - Dettmers et al. (2023), [QLoRA](https://arxiv.org/abs/2305.14314). Adapters trained on top of a model stored in 4 bits.
# - Kwon et al. (2023), [PagedAttention](https://arxiv.org/abs/2309.06180). How vLLM manages the KV cache.
# - The source code of [TRL](https://github.com/huggingface/trl) 1.20 and [verl](https://github.com/volcengine/verl) 0.9, where we checked the arguments' names and meanings.
