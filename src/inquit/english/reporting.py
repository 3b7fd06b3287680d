"""The words that introduce reported speech and thought, and those that show a character's voice in narration."""

from inquit.english.inflection import nouns, verbs


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Each kind of reporting word. A word that is in two kinds counts as the later.
REPORTING = {
    "perceiving": verbs("see hear find notice perceive observe discover learn show read"),
    "feeling": verbs("regret rejoice grieve marvel lament")
    | _words("glad sorry pleased happy surprised thankful anxious astonished ashamed disappointed delighted vexed"),
    "dawning": verbs("seem occur strike dawn") | _words("clear evident plain obvious"),
    "intending": verbs("resolve determine decide intend mean plan long want") | _words("resolute"),
    "notion": nouns(
        """apprehension assurance belief certainty conclusion consciousness conviction doubt dread expectation idea
        impression knowledge notion opinion persuasion recollection reflection resolution sense suspicion"""
    ),
    "knowing": verbs("know remember recollect recall realize realise understand forget recognise recognize foresee")
    | _words("aware conscious sensible"),
    "believing": verbs(
        """apprehend believe conceive conclude conjecture consider divine doubt dream expect fancy fear feel flatter
        guess hope imagine infer judge presume suppose suspect trust wish"""
    )
    | _words("sure certain convinced persuaded satisfied confident afraid fearful"),
    "thinking": verbs("think wonder reflect muse ponder reason"),
    "news": nouns("account announcement assertion declaration entreaty information inquiry intelligence message news"),
    "urging": verbs(
        """advise agree ask beg beseech bid command demand desire enquire entreat implore inquire invite offer order
        persuade press prevail promise propose recommend request suggest threaten urge warn"""
    ),
    "saying": verbs(
        """acknowledge add admit affirm allege announce answer argue assert assure boast complain confess continue
        cry declare deny exclaim explain hint inform insist maintain mention murmur mutter own proclaim profess
        protest pronounce represent relate remark remind repeat reply report say state swear tell vow whisper write"""
    )
    | _words("observing"),
}
SPOKEN_KINDS = ("news", "urging", "saying")
TAG_KINDS = ("knowing", "believing", "thinking", "urging", "saying")  # as in "It was late, she feared, to go."
PLAINEST_VERBS = verbs("say tell ask")
# The hearer comes straight after these, and before the report.
ADDRESSING = verbs("advise ask assure beseech bid entreat implore inform invite persuade remind tell urge warn")
TURNING_WORDS = _words("but so though which")  # after a comma, a speaker goes on from a report to their own remark
QUESTION_WORDS = _words("how what why whether if where who when whither whom")
RELATIVE_WORDS = _words("who whom when where")  # these more often begin a relative clause than a question
REFLEXIVES = _words("himself herself myself themselves")
PAST_MODALS = _words("would should could might must ought")
CLAUSE_MARKS = r"^(?:[,;:()!?—–…]+|-{2,}|\.{2,})$"
STRONG_MARKS = r"^(?:[;:!?—–…]+|-{2,}|\.{2,})$"

# Words that belong more to a person's voice than to a report of events.
VOICE = {
    "would": _words("would 'd"),
    "should": _words("should might"),
    "could": _words("could"),
    "must": _words("must ought"),
    "had": _words("had"),
    "was": _words("was were"),
    "hedge": _words("perhaps surely certainly probably doubtless maybe course indeed really evidently besides anyhow"),
    "here_and_now": _words("now here this these ago morrow tomorrow tonight today yesterday"),
    "stress": _words("so such very quite too even only ever always all"),
    "denial": _words("not n't never no nothing nobody"),
    "anything": _words("any anything anybody anyone something everything"),
    "condition": _words("if unless"),
    "outcry": _words("oh ah yes well why what how alas poor dear"),
    "sequence": _words("then presently suddenly soon when while"),
    "first_person": _words("i me my myself"),
    "third_person": _words("he she him her his"),
    "we_or_you": _words("we us our you your"),
    "it": _words("it there"),
}

# Words whose gender says nothing of whose voice they are in.
UNGENDERED = {
    "she": "he",
    "herself": "himself",
    **dict.fromkeys(("her", "hers", "his"), "him"),
    **dict.fromkeys(("mrs", "mrs.", "mr.", "miss"), "mr"),
}

# Each word as it would stand in a third-person story in the past tense. Gender makes no difference.
SHIFTED = {
    **dict.fromkeys(("i", "you", "she"), "he"),
    **dict.fromkeys(("me", "her"), "him"),
    **dict.fromkeys(("my", "your"), "his"),
    **dict.fromkeys(("myself", "yourself", "herself"), "himself"),
    **dict.fromkeys(("am", "'m", "is", "are", "'re", "were"), "was"),
    **dict.fromkeys(("have", "has", "'ve"), "had"),
    **dict.fromkeys(("do", "does"), "did"),
    **dict.fromkeys(("will", "'ll", "wo", "'d"), "would"),
    **dict.fromkeys(("shall", "sha"), "should"),
    **dict.fromkeys(("can", "ca"), "could"),
    **{"may": "might", "we": "they", "us": "them", "our": "their", "n't": "not"},
}
