import pytest

from inquit.core.people import find_by_part
from inquit.core.schemas import make
from inquit.errors import UsageError

ALIASES = {
    "Mr. Lockyer": [],
    "Mr. Edmund Orme": ["Ned"],
    "Mrs. Orme": [],
    "Hester Lorne": ["Hester"],
    "Hester's mother": [],
    "Zoë Vane-Ashby": [],
    "Ned Carter": [],
}
CAST = make("characters", [{"name": name, "aliases": aliases} for name, aliases in ALIASES.items()])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("lockyer", "Mr. Lockyer"),
        ("Mr Orme", "Mr. Edmund Orme"),
        ("Edmund", "Mr. Edmund Orme"),
        ("Hester", "Hester Lorne"),
        ("mother", "Hester's mother"),
        ("zoe ashby", "Zoë Vane-Ashby"),
        ("Ned", "Mr. Edmund Orme"),
    ],
)
def test_part_of_a_name_finds_its_only_bearer_and_a_whole_alias_comes_first(typed, meant):
    assert find_by_part(CAST, typed) == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [("Orme", "any of: Mr. Edmund Orme, Mrs. Orme"), ("Lock", "Nobody"), ("Mrs Lockyer", "Nobody"), (" . ", "Nobody")],
)
def test_a_part_that_several_or_none_have_is_refused(typed, message):
    with pytest.raises(UsageError, match=message):
        find_by_part(CAST, typed)
