"""Personal pronouns, in lower case. For their spellings in dialect, see `dialect`."""

FIRST_PERSON = ("i", "me", "my", "mine", "myself")
FIRST_PERSON_PLURAL = ("we", "us", "our", "ours", "ourselves")
SECOND_PERSON = ("you", "your", "yours", "yourself", "thou", "thee", "thy", "thine", "thyself")
PRONOUNS = {"male": ("he", "him", "his", "himself"), "female": ("she", "her", "hers", "herself")}
THIRD_PERSON = (*PRONOUNS["male"], *PRONOUNS["female"])
THIRD_PERSON_PLURAL = ("they", "them", "their", "theirs", "themselves", "themself")

SUBJECT_PRONOUNS = frozenset({"i", "he", "she", "it", "we", "they", "you"})
# Words whose form alone shows their case.
NOMINATIVE = frozenset({"i", "he", "she", "we", "they", "thou", "who"})
OBJECTIVE = frozenset({"me", "him", "her", "us", "them", "thee", "myself", "himself", "herself", "yourself"})
POSSESSIVES = ("my", "your", "thy", "his", "her")
# The words that stand before a noun, by what they say of it. Any other possessive makes it a third person's.
DETERMINERS = {
    "mine": ("my", "our", "mah", "ma", "me"),
    "yours": ("your", "thy", "yer", "yo"),
    "definite": ("the", "de"),
    "pointing": ("this", "that", "dis", "dat"),
    "indefinite": ("a", "an", "another", "any", "some", "no", "every", "each", "what", "which"),
}

NOBODY_IN_PARTICULAR = "^(?:(?:no|some|any|every)(?:body|one)|god|heaven|devil|we|they|you|people|who)$"
