"""Words that are written with a full stop. Each is given without it."""

BEFORE_NAMES = frozenset("Mr Mrs Ms Messrs Mme Mlle Dr St Rev Revd Prof Capt Col Gen Lieut Lt Sgt Maj Hon Mt".split())
_COMMON = BEFORE_NAMES | {"Jr", "Sr", "viz", "vs"}
_RARE = frozenset("Mmes Mdlle Mdme MM Drs Ste Sergt Cpl Adm Gov Sen Ft Wm Chas Thos Jas Geo Robt cf e.g i.e".split())

# The tagger was trained on tokens that keep the stop of these words, and of no others.
ONE_TOKEN = _COMMON | {"Esq"}
# In lower case. "Esq." is not among them, as it often ends a sentence.
NEVER_END_A_SENTENCE = frozenset(word.lower() for word in _COMMON | _RARE)
BEFORE_NUMBERS = frozenset(
    "no nos vol vols chap ch p pp art fig jan feb mar apr aug sept sep oct nov dec l s d".split()
)
