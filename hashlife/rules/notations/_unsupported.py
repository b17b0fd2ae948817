"""The notations of families that are not run, so that a refusal can name the family."""

import re

# The syntax is for text in lower case with no spaces and no grid. The first that fits is taken.
_FAMILIES = {
    "Margolus": r"m(?:s,?d)?\d++(?>[,;]\d++){3,}+.*",
    "partitioned (PCA)": r"\d++pca\d.*",
    "three-dimensional": r"3d\d*+[,/].*",
    "weighted": r"nw-?\d++,.*",
    "triangular": r"[bsgc\d/][bsgc\d/xyz]++l[evio]?(?:/[cg]?\d++)?",
    "tripod": r"[bsgc\d/]++ht",
    "BSFKL": r"b\d*+/?s\d*+/?f\d*+/?k\d*+/?l\d*+",
    "extended Generations": r"[^/]*+/[^/]*+/d?\d++(?>-\d++)++|b\d*+s\d*+d\d++(?>-\d++)++",
    "deficient": r"b[^/]*+/s[^/]*+/dp?",
}


def why_unsupported(text: str) -> str | None:
    """The reason to give for a rule that was refused, if it is written as a known family's rules are."""
    rule = "".join(text.lower().split())
    if re.search(r"[\w/]\|[\w/]", rule):  # each of the two may have a grid
        return "alternating rules are not supported"
    rule = rule.partition(":")[0]
    if re.fullmatch(r"(?:g\d++)?r\d++[bs].*", rule):
        return "Catagolue's names for Larger than Life are not supported: write R5,C0,M1,S34..58,B34..45,NM"
    family = next((name for name, syntax in _FAMILIES.items() if re.fullmatch(syntax, rule)), None)
    return family and f"{family} rules are not supported"
