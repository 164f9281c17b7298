"""`{% math %}a = [b]/[c^2]{% endmath %}` typesets a formula as MathML.

Square brackets group, and a slash between two groups makes a fraction. ^ raises and _ lowers what
follows. Words go in double quotes. A hyphen before a digit is that number's sign.
"""

import re

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

_TOKEN = re.compile(r'\s*(?:"[^"]*"|-?\d+(?:[.,]\d+)?(?:e-\d+)?|[a-z]{2,}|\S\u0302?′?)')
_INFIX = "=≈←+−×"
_SCRIPTS = {"^": "msup", "_": "msub"}


@register.simple_block_tag
def math(content: str) -> SafeString:
    """Browsers do not wrap a formula, so each operator outside a group begins another."""
    pieces = [""]
    for part in _parts(_TOKEN.findall(content)):
        if 'form="infix"' in part.split(">")[0]:
            pieces.append("")
        pieces[-1] += part
    return mark_safe("<wbr>".join(f'<math displaystyle="true">{each}</math>' for each in pieces))


def _parts(tokens: list[str]) -> list[str]:
    """Takes the tokens up to the end of their group."""
    parts = list[str]()
    while tokens and tokens[0].strip() != "]":
        sign = tokens[0].strip()
        is_fraction = sign == "/" and "".join(tokens[1:2]) == "["
        if parts and (sign in _SCRIPTS or is_fraction):
            tag = _SCRIPTS.get(tokens.pop(0).strip(), "mfrac")
            parts[-1] = f"<{tag}>{parts[-1]}{_part(tokens)}</{tag}>"
        else:
            parts.append(_part(tokens))
    return parts


def _part(tokens: list[str]) -> str:
    text = (token := tokens.pop(0)).strip()
    space = " " if token != text else ""  # It takes no room, but copied text keeps it.
    if text == "[":
        inner = "".join(_parts(tokens))
        del tokens[:1]
        return f"{space}<mrow>{inner}</mrow>"
    if text.startswith('"'):
        return space + format_html("<mtext>{}</mtext>", text.strip('"'))
    if text[-1].isdigit():
        return space + format_html("<mn>{}</mn>", text.replace("-", "−"))
    if text[0].isalpha() or text == "∂":
        name: str = format_html("<mi>{}</mi>", text[0] if len(text.strip("′\u0302")) == 1 else text)
        name = f'<mover accent="true">{name}<mo>&#x2C6;</mo></mover>' if "\u0302" in text else name
        return space + (f"<mrow>{name}<mo>′</mo></mrow>" if "′" in text else name)
    manner = 'form="infix"' if text in _INFIX else 'stretchy="false"'
    return space + format_html(f"<mo {manner}>{{}}</mo>", text)
