"""The small words of grammar, which say nothing of a passage's subject."""

FUNCTION_WORDS = frozenset(
    """
    i me my mine myself you your yours yourself thou thee thy he him his himself she her hers herself it its itself
    we us our ours ourselves they them their theirs themselves who whom whose which what that this these those
    a an the some any no all each every both either neither such other another one much more most many few own same
    am is are was were be been being have has had having do does did will would shall should can could may might must
    and or but nor so yet if unless as than because though although while when where why how whether till until
    of to in on at by for with from into upon about over under up down out off through between before after against
    not never very too only just also then there here now again ever even still quite rather mr mrs miss
    """.split()
)
