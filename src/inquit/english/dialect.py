"""Words as dialect spells them."""

_SPELLINGS = {
    "you": "ye yer yo yuh youse tha",
    "yours": "yourn",
    "yourself": "yerself yersel yoursel yo'self thysen thysel",
    "myself": "meself mysel mysen",
    "his": "hisn",
    "himself": "hisself hissel himsel hissen",
    "herself": "hersel hersen",
    "sir": "suh sah",
    "ma'am": "marm m'm",
}
STANDARD = {spelling: word for word, spellings in _SPELLINGS.items() for spelling in spellings.split()}
# These need the apostrophe that stands for their first letters.
CLIPPED = {
    "e": "he", "im": "him", "is": "his", "imself": "himself", "isself": "himself",
    "er": "her", "erself": "herself", "ee": "you",
}  # fmt: skip

# Words that dialect writes with an apostrophe in front, or behind.
_CLIPPED_FRONT = """a ad adn air alf all am andsome ang appen appened appy ard ardly arf arm arry art as asn at ate ave
aven aving avin baccy bout bus cause cept cello cos coz cross cute d e ead eads ealth eap ear eard earin eart eaven eavy
ed ee ell elp em en ere er ers erself es igh ill im imself ind is isself it ll m most n neath nough nother nuff old ole
oliday ome ond ooman ope orrible orrid orse orses ospital oss ot otel ould oun our ours ouse ouses ow owever oo phone
possum pon prentice re round rithmetic s scape scuse specially spect spose stead t tain taint tall tend thout til till
tis tisn tother twan twarn twas twasn tween twere tweren twill twixt twon twould twouldn ud um un undred ungry uns urry
urt usband ve way ware"""
_CLIPPED_BACK = "a an ca de em fo fra fro fu gi ha hae i mak mo o ol sa t tak th tha tho thro wa wi y ye yo"
CLIPPED_FRONT, CLIPPED_BACK = frozenset(_CLIPPED_FRONT.split()), frozenset(_CLIPPED_BACK.split())
