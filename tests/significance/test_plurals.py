import pytest
from builder import build

CAST = "[Hester], [Giles], [Ruth] and [Tom] sat down.\n\n"


def members(markup):
    return build(CAST + markup).plurals.select("text", "members").rows()


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("{Hester>Giles: [Ruth] and [I] rose early, and we baked.}", [("we", ["Ruth", "Hester"])]),
        ("{Hester>Giles: [Ruth] and [Tom] are late.}\n\n{Giles>Hester: I saw them.}", [("them", ["Ruth", "Tom"])]),
        ("{Hester>Giles: [Your] [sister=Ruth] and [Tom] say that they know.}", [("they", ["Ruth", "Tom"])]),
        ("{Hester>Giles: [Ruth], [Tom], and [I] did our best.}", [("our", ["Ruth", "Tom", "Hester"])]),
        ("{Hester>Giles: Let us go.}", [("us", ["Hester", "Giles"])]),
        ("{Hester>Giles,Ruth: I thank you both.}", [("you", ["Giles", "Ruth"])]),
        ("{Hester>Giles: [You] and [Ruth] may help yourselves.}", [("yourselves", ["Giles", "Ruth"])]),
        ("{Hester>Giles: We grow barley here.}", []),
        ("{Hester>Giles,Ruth: I have missed you all day.}", []),
        ("{Hester>Giles: I told [Ruth], and [Tom] said that they would come.}", []),
        ("{Hester>Giles: [Ruth] and [Tom]'s dog ran off, and they are lost.}", []),
        ("[Ruth] and [Tom] rose, and they went out.", []),
    ],
)
def test_members(markup, expected):
    assert members(markup) == expected


def test_members_follow_a_corrected_speaker():
    book = build(CAST + "{Hester>Giles: [Ruth] and [I] rose early, and we baked.}")
    book = book.set_quotation(1, speaker="Tom")
    assert book.plurals["members"].to_list() == [["Ruth", "Tom"]]
