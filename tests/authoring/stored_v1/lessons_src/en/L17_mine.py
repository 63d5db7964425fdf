# %% [markdown] id="title" src="h3201e1a773"
# # L17 · Title
#
# Open with the question that this lesson answers.

# %% [markdown] id="finding" src="h44fe1bf267"
# ## A section's heading states its finding
#
# Ask for a prediction before the cell runs.

# %% [markdown] id="reading" src="h4b285d6e63"
# Say what to look at in the figure. The mean is {{mean:.2f}}.
