"""How far the phrase of a predicate reaches."""

from inquit.pipeline.predicates.syntax import Parse

BEFORE_HEAD = frozenset({"aux", "aux:pass", "cop", "advmod", "det", "amod", "compound", "nummod", "nmod:poss", "flat"})
NEW_CLAUSE = frozenset({"advcl", "parataxis", "acl:relcl", "nsubj", "nsubj:pass", "vocative"})
LAST_WORD = frozenset({"NOUN", "PROPN", "PRON", "VERB", "ADJ", "ADV", "NUM"})
NEEDS_MORE = frozenset({"flat", "nmod:poss", "amod", "compound", "nsubj", "nsubj:pass"})
WH_WORDS = frozenset({"WP", "WDT", "WRB"})
LONGEST = 14  # tokens on either side of the head


def phrase(parse: Parse, head: int, person: int) -> tuple[int, int]:
    """The first and last token of the phrase, short of the next mark or clause.

    The person is left out, unless the phrase is about something of theirs: "her courage failed".
    """
    owner = [person] * (parse.dep[person] == "nmod:poss")
    first = min(row for row in (head, *parse.children(head, "cop"), *owner) if head - row < LONGEST)
    while head - first < LONGEST and parse.together(head, first - 1) and _leads_in(parse, first - 1, head):
        first -= 1
    last = head
    for row in range(head + 1, head + LONGEST):
        if not parse.together(head, row) or not _goes_on(parse, row, head):
            break
        if _can_end(parse, row):
            last = row
    return first, last


def _leads_in(parse: Parse, row: int, head: int) -> bool:
    if parse.xpos[row] == "POS" or (parse.word[row + 1] == "-" and parse.upos[row] != "PUNCT"):
        return True
    if parse.upos[row] in ("PUNCT", "NOUN", "PROPN") and parse.word[row] != "-":
        return parse.dep[row] in ("flat", "compound", "nmod:poss")
    is_hyphen = parse.word[row] == "-" and parse.together(row, row - 1)
    return is_hyphen or (parse.dep[row] in BEFORE_HEAD and row < parse.head[row] <= head)


def _goes_on(parse: Parse, row: int, head: int) -> bool:
    if parse.word[row] == "," and parse.dep[row - 1] == "amod":
        return True
    if parse.upos[row] == "PUNCT":
        return parse.word[row] in ("-", "_")
    if parse.upos[row] == "CCONJ":
        return parse.upos[parse.head[row]] not in ("VERB", "ADJ") or parse.head[parse.head[row]] > head
    if parse.upos[head] == "NOUN" and parse.upos[row] in ("VERB", "AUX"):
        return False
    clause = row if parse.dep[row] not in ("mark", "aux", "cop") else parse.head[row]
    reported = parse.dep[clause] == "ccomp" or parse.dep[parse.head[clause]] == "ccomp"
    return reported or not (parse.dep[clause] in NEW_CLAUSE or parse.xpos[row] == "VBD")


def _can_end(parse: Parse, row: int) -> bool:
    if parse.dep[row] in NEEDS_MORE or parse.xpos[row] in WH_WORDS:
        return False
    return parse.upos[row] in LAST_WORD or parse.xpos[row] == "RP"
