"""Turns LaTeX, mhchem, Markdown and Unicode into one plain spelling: `H2O`, `SO4^2-`, `2.9×10^-3 h^-1`, `A → B`."""

import re
import unicodedata

_DEEPEST = 12  # levels of braces that are unwrapped

_INVISIBLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0f\ufeff\ud800-\udfff]")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-")
_LOOKALIKES = str.maketrans(
    dict.fromkeys("−‐‑‒–", "-")
    | dict.fromkeys("⋅∙•・", "·")
    | dict.fromkeys("⟶➔➜➝⇌⇄⇋↔⟷", "→")
    | dict.fromkeys("≃≅∼", "≈")
    | dict.fromkeys("º˚", "°")
    | {"≪": "<", "≫": ">"}
    | {"⟵": "←", "✕": "×", "∗": "*", "⁄": "/", "∕": "/", "’": "'", "′": "'", "∆": "Δ", "。": ". ", "\t": " "}
)
_SYMBOLS = {
    command: symbol
    for symbol, commands in {
        "×": "times",
        "·": "cdot cdotp bullet",
        "÷": "div",
        "±": "pm",
        "≈": "approx simeq sim cong",
        "≡": "equiv",
        "≠": "ne neq",
        "<": "lt ll prec",
        ">": "gt gg succ",
        "≤": "le leq leqslant",
        "≥": "ge geq geqslant",
        " → ": "to rightarrow longrightarrow rightleftharpoons leftrightharpoons leftrightarrow rightleftarrows "
        "longleftrightarrow",
        " ← ": "leftarrow longleftarrow",
        " ⇒ ": "Rightarrow Longrightarrow implies therefore",
        "°": "circ degree textdegree",
        "Å": "AA angstrom",
        "%": "percent",
        "√": "sqrt",
        "☑": "boxtimes checkmark CheckedBox",
        "☐": "square Box",
        " ": "quad qquad space uparrow downarrow",
        "": "left right big Big bigl bigr displaystyle rm bf it text textrm textbf textit texttt textsf mathrm mathbf "
        "mathit mathsf mathtt boldsymbol bm operatorname ce pu si SI num unit mbox boxed fbox underline emph",
    }.items()
    for command in commands.split()
}
_GROUP = r"\{([^{}]*)\}"
_UNUSED_ARGUMENT = re.compile(r"\\(?:overset|underset|stackrel|begin|end|color|textcolor|tag|hspace)\*?\{[^{}]*\}")
_LABELLED_ARROW = re.compile(r"\\x(?:rightarrow|rightleftharpoons)(?:\[[^\[\]]*\])?\{[^{}]*\}")
_FRACTION = re.compile(r"\\[dtc]?frac ?(?:" + _GROUP + " ?" + _GROUP + r"|(\d)(\d))")
_ONE_TERM = re.compile(r" *-?[\w.]+(?: *[^\W\d]+)? *")
_BRACES = re.compile(r"(\\[A-Za-z]++\*?|[\^_])?" + _GROUP)
_COMMAND = re.compile(r"\\([A-Za-z]+)( (?=[^\W\d]))?")
_TAKES_ARGUMENTS = re.compile(r"\\(?:[dtc]?frac|x?right|over|under(?=set)|stackrel)")
_BULLET = re.compile(r"(?m)(?:(?<=\n) *[-·]|^ *(?:\*|#{1,6})|\A *-(?= +[^\d ]|.*\n *- )) +")


def visible(text: str) -> str:
    """Without control and zero-width characters, and with one kind of line end."""
    return _INVISIBLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def plain(text: str) -> str:
    """The text as one would type it. Bold stays, as `**`, since it points at an answer."""
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻]+", lambda match: "^" + match[0].translate(_RAISED), visible(text))
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text).translate(_LOOKALIKES)
    text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    text = re.sub(r"<sup>([^<>]{1,20})</sup>", r"^{\1}", text)
    text = re.sub(r"</?(?:sub|b|i|strong|em|code)>|```\w*\n|`", "", text)
    text = _from_latex(text)
    text = _BULLET.sub("", text)
    text = re.sub(r"(?<![\w*)])(\*|__?)(?=[^\s*_])([^*_\n]{1,200}?)(?<=\S)\1(?![\w*])", r"\2", text)
    text = re.sub(r"(?:<=+>+|<-+>|-{1,9}>|={1,9}>)(?:\[[^\[\]]{0,80}\](?= |\[)){0,2}", " → ", text)
    return re.sub(" +", " ", text.replace("<-", " ← "))


def bare(text: str) -> str:
    """Plain text without bold or outer spaces."""
    return plain(text).replace("**", "").strip()


def _from_latex(text: str) -> str:
    text = re.sub(r"\\\\(?=[A-Za-z]{2})", r"\\", text)  # doubled by a JSON writer
    text = re.sub(r"\\\\", "\n", text)
    text = re.sub(r"\\[,;: ]", " ", text)
    text = re.sub(r"(?<=[\w}])~|~(?![ \d.-])", " ", text).replace("~", "≈")
    text = re.sub(r"\$|\\[!()\[\]]|&(?= ?[=\\])", "", text)
    text = text.replace(r"\{", "(").replace(r"\}", ")")
    text = re.sub(r"\\([%#&_])", r"\1", text)
    for _ in range(_DEEPEST):
        if "{" not in text and "frac" not in text:
            break
        text = _LABELLED_ARROW.sub(" → ", _UNUSED_ARGUMENT.sub("", text))
        text = _FRACTION.sub(_fraction, text)
        text = _BRACES.sub(_unbrace, text)
    text = _COMMAND.sub(_command, text).replace("^*", "*")
    text = re.sub(r"\^ ?\(?°\)? ?|\^o(?= ?C\b)", "°", text)
    return re.sub(r"(?<=[\w)\]])_(?=[\d(])", "", text)


def _fraction(match: re.Match[str]) -> str:
    above, below = (match[1], match[2]) if match[3] is None else (match[3], match[4])
    above, below = (part.strip() if _ONE_TERM.fullmatch(part) else f"({part.strip()})" for part in (above, below))
    whole_number_before = match.string[match.start() - 1 : match.start()].isdigit()
    return " " * whole_number_before + f"{above}/{below}"


def _unbrace(match: re.Match[str]) -> str:
    before, inner = match[1] or "", match[2]
    awaits_fraction = re.search(r"frac ?(?:\{[^{}]*\} ?)?$", match.string[max(0, match.start() - 200) : match.start()])
    if _TAKES_ARGUMENTS.match(before) or (not before and awaits_fraction):
        return match[0]
    inner = _COMMAND.sub(_command, inner)
    if before == "^":
        inner = inner.replace(" ", "")
        return f"^{inner}" if re.fullmatch(r"[-+]?[\d.]*[-+]*·?[-+]?|\w+|[°*]", inner) else f"^({inner})"
    if before == "_":
        return inner if re.match(r"[\d(]", inner) else f"_{inner}"
    if before == r"\sqrt":
        return f"√({inner})"
    if before in (r"\SI", r"\qty"):
        return inner + " "
    # An empty group ends a command that stands just before this one, and goes in the next round.
    ends_command = re.search(r"\\[A-Za-z]+$", match.string[max(0, match.start() - 30) : match.start()])
    return ("{}" if ends_command else "") + (_symbol(before[1:].rstrip("*")) if before else "") + inner


def _command(match: re.Match[str]) -> str:
    symbol = _symbol(match[1])
    return symbol if symbol in ("μ", "°", "Δ") else symbol + (match[2] or "")


def _symbol(command: str) -> str:
    if command in _SYMBOLS:
        return _SYMBOLS[command]
    letter = command.removeprefix("up").removeprefix("text").upper().replace("LAMBDA", "LAMDA")
    try:
        return unicodedata.lookup(f"GREEK {'CAPITAL' if command[0].isupper() else 'SMALL'} LETTER {letter}")
    except KeyError:
        return f" {command} "
