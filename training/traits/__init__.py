"""The two models of characterisation: whose a word is, and whether a phrase describes."""
