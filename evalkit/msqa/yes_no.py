"""Reading YES or NO from a reply, and the three rules that mark it."""

import re
from typing import Literal

from evalkit.errors import InputError, did_you_mean
from evalkit.replies import split_reasoning

Verdict = Literal["YES", "NO"]
RULES = ("exact", "keyword", "verdict")

_LONGEST_READ = 20_000  # characters from each end of a reply
_WORD = r"(?:yes|no|true|false)"
# A verdict stands alone or before its reason. In "no doubt", "NO binds", "No. 3" or "NO2" the word is something else.
_ALONE = (
    r"(?![\w/]|-\w|\.\w|\. ?\d+ |\?| ?\(nitr|, (?-i:[A-Z][A-Z\dx]+)(?:,| and| or) )"
    r"(?= ?(?:$|[^\w ])| (?:because|since|as|but|although|though|it|the|this|they|there|given|due|based|for|in|to)\b)"
)
_SAID = rf"(?:\(?[ab][).] ?)?(?P<word>{_WORD}){_ALONE}"
_HEDGE = r"(?:(?:a|an|most|likely|probably|clearly|definitely|certainly|indeed|therefore|thus|still|also|simply|"
_HEDGE += r"actually|generally|resounding|clear|definite|qualified|firm|simple|option),? ){0,3}"
_THEREFORE = r"(?:therefore|thus|hence|so|overall|actually|wait|correction|in (?:short|conclusion|summary)|"
_THEREFORE += r"on (?:balance|reflection|second thought)|(?:i|we)(?:'d|'ll| would| will| must)? (?:say|go with|choose))"
_JUDGED = rf"(?:is|appears to be|seems|must be) {_HEDGE}(?P<negated>not (?:\w+ly )?)?"
_JUDGED += rf"(?P<word>true|false|correct|incorrect){_ALONE}"
_LEAD = r"\b(?:answer|verdict|conclusion|response|decision)"


def _compiled(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.IGNORECASE | re.MULTILINE) for pattern in patterns]


# From the most deliberate ways to give a verdict to the least. In the first tier that matches, the last match wins.
_TIERS = (
    _compiled(
        rf"{_LEAD}(?:(?: (?:to|for) [^\n]{{0,300}}?)?(?: here| then)? (?:is|be|remains))?"
        rf"[\s:=,–—-]{{1,6}}{_HEDGE}{_SAID}",
        rf"^(?:\(?[ab][).] ?)?(?P<word>{_WORD})[.!]* ?$",
        rf"\b{_THEREFORE}[,:. ]{{1,5}}{_HEDGE}(?P<word>yes|no){_ALONE}",
        rf"\b{_THEREFORE},? the (?:\w+ )?(?:statement|claim|assertion) {_JUDGED}[.! ]*\Z",
        r"\bfinal answer(?: is)?[\s:]{1,4}(?:it )?(?P<word>unknown|unclear|uncertain|maybe|depends|cannot|neither)\b",
    ),
    _compiled(rf"\A\W{{0,5}}{_SAID}", r"\A(?-i:(?P<word>YES)\b|(?P<no>NO) (?=[A-Z][a-z]))"),
    _compiled(
        rf"(?:[.!?:;)] |[–—→] ?|[=-]> ?| - ){_HEDGE}\(?(?P<word>{_WORD})[.!) ]*\Z",
        rf"(?:^|[.!?] )(?P<word>yes|no)(?=[,.!]){_ALONE}",
        rf"\b(?:statement|claim|assertion|hypothesis|proposition)\b[^.\n]{{0,300}}? {_JUDGED}",
    ),
    _compiled(
        rf"\b(?:it|this|that) {_JUDGED}[.! ]*\Z",
        rf"\bit(?: i|')s {_HEDGE}(?P<word>yes|no)[.! ]*\Z",
        r"(?-i:\b(?P<word>YES|TRUE|FALSE))[.! ]*\Z",
    ),
)
_SMILES = re.compile(r"<smiles>[^<]*</smiles>", re.IGNORECASE)
_NO_VERDICT = _compiled(
    r"(?:\(?a[).] ?)?\b(?:yes|true)(?:,? (?:or|and|nor) (?:a )?| ?[/|] ?|\n+)(?:\(?b[).] ?)?(?:no|false)\b(?![,\w] \w)",
    r"\b(?:no|false)(?: (?:or|and|nor) | ?/ ?)(?:yes|true)\b",
    rf"\b(?:if|whether|unless|suppose|assuming|one might|some (?:may|might))\b[^.,;:\n]{{0,60}}?\b{_WORD}\b",
)
_MARKERS = re.compile(r"\\boxed|<(?:answer|boolean|final_answer|verdict)>|\[answer\]", re.IGNORECASE)
_MARKUP = re.compile(
    r"\x1b\[[\d;]*m|[\0\u200b\ufeff]"
    r"|</?\w{1,20}>|<\|\w{1,20}\|>|\[/\w{1,20}\]|\\[a-zA-Z]+|\\[()\[\]]|[*`#${}\[\]\"“”]|(?<!\w)['_]+|['_]+(?!\w)"
)
_NEXT_QUESTION = re.compile(r"\n(?:question|q)(?: \d+)?:", re.IGNORECASE)


def read_yes_no(reply: str | None) -> Verdict | None:
    """What a careful reader takes the final answer to be, or None. TRUE and FALSE count as YES and NO."""
    text = split_reasoning(reply or "")[1]
    if len(text) > 2 * _LONGEST_READ:
        text = f"{text[:_LONGEST_READ]} … {text[-_LONGEST_READ:]}"
    if text.strip() in ("YES", "NO"):
        return "YES" if "YES" in text else "NO"
    text = _SMILES.sub("…", text)
    text = _MARKUP.sub("", _MARKERS.sub(" answer: ", re.sub(r"(?m)^ *\* ", "- ", text)))
    text = "\n".join(" ".join(line.split()) for line in text.strip().splitlines())
    for pattern in _NO_VERDICT:
        text = pattern.sub("…", text)
    # A model that runs on may pose and answer questions of its own.
    return _verdict(_NEXT_QUESTION.split(text)[0]) or _verdict(text)


def _verdict(text: str) -> Verdict | None:
    for tier in _TIERS:
        if matches := [match for pattern in tier for match in pattern.finditer(text)]:
            last = max(matches, key=lambda match: match.end()).groupdict()
            affirms = {"yes": True, "true": True, "correct": True, "no": False, "false": False, "incorrect": False}
            said = affirms.get((last["word"] or last["no"]).lower())
            return None if said is None else "YES" if said != bool(last.get("negated")) else "NO"
    return None


def require_rule(rule: str | None) -> None:
    """Refuse a name that is no rule's. None leaves the choice open."""
    if rule not in (None, *RULES):
        raise InputError(f"rule must be one of {', '.join(RULES)}, not {rule!r}.{did_you_mean(str(rule), RULES)}")


def apply_rule(rule: str, reply: str, label: str, *, cot: bool) -> tuple[str | None, str]:
    """What a rule reads in a reply, and why."""
    if rule == "verdict":
        read = read_yes_no(reply)
        return read, f"the reply's final verdict is {read}" if read else "the reply gives no verdict"
    if rule == "exact":
        whole = reply.strip().upper()
        return (whole, f"the reply is {whole}") if whole in ("YES", "NO") else (None, "the reply is not just YES or NO")
    # The authors' code looks for the label alone, so a reply with both words is always right.
    searched, place = (reply[-5:], "the reply's last five characters") if cot else (reply, "the reply")
    found = next((word for word in (label, "YES", "NO") if word in searched), None)
    return found, f"{found or 'neither YES nor NO'} occurs in {place}"
