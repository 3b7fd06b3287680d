"""How people speak of their relatives. The nouns themselves are `names.KIN`."""

import re

PET_NAMES = {
    **dict.fromkeys(("mamma", "mama", "mam", "ma", "mum", "mummy", "mom", "mommy", "momma"), "mother"),
    **dict.fromkeys(("papa", "pa", "pap", "pop", "poppa", "dad", "daddy"), "father"),
    **dict.fromkeys(("grandmamma", "grandma", "granny"), "grandmother"),
    **dict.fromkeys(("grandpapa", "grandpa"), "grandfather"),
    **dict.fromkeys(("auntie", "aunty"), "aunt"),
}
ONE_ONLY = ("father", "mother", "husband", "wife")

# What stands between an owner and their relative, and what shows that "papa" is not the speaker's own.
OWNING = re.compile(r"(?:['’]s?)?_?\s+(?:(?:own|dear|dearest|poor|good|kind|excellent|beloved|honoured|old)\s+)*")
DETERMINED = re.compile(r"\b(?:an?|the|our|their|no|whose|my|your|his|her)\s+(?:\w+\s+)?\Z", re.IGNORECASE)
