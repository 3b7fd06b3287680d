"""An invented book with something for every view, and with text that would do harm as markup."""

from builder import build

HOSTILE = '</script><img src=x onerror="window.harmed=1">'
STORY = """# The Mill

𝔄 note lay on the table. [Hester] <shut the gate:A> and <feared the rain:I>. The kitchen was warm.

{Hester>Giles: Come in, [Giles]. Has [Ruth] gone?} said [Hester].

{Giles>Hester: [She=Ruth] left at noon -- _quite_ alone.}

{Giles>Hester: Then bolt the door, and sit by the fire.}

[Giles] <bolted it:A>. Bolt it twice, he thought. The wind rose. The lamp burned low. Nobody came.

# The Weir

[Ruth] <was pale:DN>. [Miss Vane=Ruth] <walked by the river:A>. The road was dark, and the ferry was late.

{Ruth>Zoë: Is [Hester] well, [Zoë]?} asked [Ruth].

{Zoë>Ruth: [She=Hester] is happy.} [Zoë] <smiled:A>.

[Petrel] lay at anchor, and [Miss Lorne] watched her from the bank.
"""


def sample_book(**metadata):
    return build(STORY, female=("Hester", "Ruth", "Zoë"), male=("Giles",), author="Ann Example", **metadata)
