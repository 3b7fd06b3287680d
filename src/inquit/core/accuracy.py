"""The headline figures of docs/methods/accuracy.md, for the report's paragraph on methods. Shares are percentages."""

QUOTATIONS_FOUND = 99.8
SPEAKERS = 91.1
ADDRESSEES = 92.2
PRONOUNS = 86.7
LEXICON_VALENCE = 0.91  # Pearson's r, from docs/voices.md


def summary() -> str:
    return (
        "On four novels of the Project Dialogism Novel Corpus that it was not trained on, Inquit finds "
        f"{QUOTATIONS_FOUND}% of the quotations from the raw text, and names the speaker of {SPEAKERS:.0f}% and an "
        f"addressee of {ADDRESSEES:.0f}% correctly. On ten excerpts of LitBank, with the names given, it links "
        f"{PRONOUNS:.0f}% of the singular pronouns for named people to the right person. "
        f"The lexicon's valence correlates at {LEXICON_VALENCE} with held-out ratings of the Glasgow Norms."
    )
