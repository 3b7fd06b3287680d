"""The headline figures in words, for the report's paragraph on methods."""

from inquit.core import figures


def summary() -> str:
    """Each figure, with what its books were used for."""
    unseen = figures.row("pdnc-unseen", books="five novels")
    development = figures.row("pdnc-dev-scores", given="text", novel="mean")
    pronouns = figures.row("litbank", pronouns="all")
    lexicon = figures.row("lexicon", data="Glasgow words, held out")
    return (
        "On five novels of the Project Dialogism Novel Corpus (arXiv:2204.05836) whose labels had no part in its "
        f"making, Inquit at commit {unseen['commit']} named the right speaker for {unseen['speaker']:.0f}% of the "
        "quotations, from the raw text. On four others, which it was not trained on but whose errors guided its rules, "
        f"it finds {development['found']}% of the quotations, and names the speaker of {development['speaker']:.0f}% "
        f"and an addressee of {development['addressee']:.0f}% correctly. "
        "On ten excerpts of LitBank, with the names given, it links "
        f"{pronouns['right']:.0f}% of the singular pronouns for named people to the right person. "
        f"The lexicon's valence correlates at {lexicon['valence']:.2f} with held-out ratings of the Glasgow Norms "
        "(Scott et al. 2019, doi:10.3758/s13428-018-1099-3)."
    )
