"""The well-known rules that can be given by name."""

NAMES = {
    "life": "B3/S23",
    "conway": "B3/S23",
    "conwayslife": "B3/S23",
    "conwaysgameoflife": "B3/S23",
    "highlife": "B36/S23",
    "dayandnight": "B3678/S34678",
    "daynight": "B3678/S34678",
    "seeds": "B2/S",
    "lifewithoutdeath": "B3/S012345678",
    "34life": "B34/S34",
    "2x2": "B36/S125",
    "diamoeba": "B35678/S5678",
    "maze": "B3/S12345",
    "morley": "B368/S245",
    "move": "B368/S245",
    "replicator": "B1357/S1357",
    "drylife": "B37/S23",
    "pedestrianlife": "B38/S23",
    "tlife": "B3/S2-i34q",
    "antilife": "B0123478/S01234678",
    "justfriends": "B2-a/S12",
    "briansbrain": "/2/3",
    "starwars": "345/2/4",
}


def spelt_out(text: str) -> str:
    """The notation of the rule with this name, in any case and punctuation; or else the text itself."""
    return NAMES.get("".join(filter(str.isalnum, text.lower())), text)
