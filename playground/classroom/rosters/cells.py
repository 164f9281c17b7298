"""What the text of a cell is: a name, a title, a sum, or something else."""

import re

from playground.common.names import MAX_NAME, printable

_CLASS_CODE = re.compile(r"\d{1,2} ?[A-Za-z]")
_ADDRESS = re.compile(r"[^\s@]+@[^\s@]+")
_MOST_WORDS = 8
_MOST_CHARACTERS = 120

_GROUP = (
    r"(klasse|class|kurs|course|gruppe|group|period|section|year|grade|form|jahrgang|tisch|table)"
    r"(\s*:| ?\d| [a-z]\b| \w+\d)"
)
_GROUP_TITLE = re.compile(rf"(?i)\W*({_GROUP}|\d{{1,2}} ?[a-z]\W*$)")
_TITLE = re.compile(
    r"(?i:^#\D|^liste |^stand$|:\s|:$"
    r"|\b(klassen|kurs|namens|teilnehmer|teilnehmenden|schüler)liste|schuljahr"
    r"|\b(class|student|name) list|\broster|\battendance|\b(export\w*|generated|printed|created"
    r"|erstellt|gedruckt|source|quelle)\b|\b(page|seite) \d|^\d+ (students|pupils|schüler|rows))"
    r"|\b(class|list|students|pupils|names|und|and|AG)\b"
)
_SUBHEADING = re.compile(
    r"(?i)\W*(mädchen|mädels|jungen|jungs|buben|knaben|schülerinnen|weiblich|männlich|girls|boys"
    r"|(fe)?males?|filles|garçons|chicas|chicos|(an|ab)wesend|present|absent)[\d\W]*"
)
_BEFORE_NAME = re.compile(rf"(?i)^((?={_GROUP})[^:]+\d\w?:|\d{{1,3}}[.)]|\d{{1,3}} |[-–•*·☐]) ?")
_AFTER_NAME = re.compile(
    r"(?i) ?(<[^<>]*@[^<>]*>|[(\[](guest|gast|extern(al)?|unverified|nicht (überprüft|verifiziert)"
    r"|invité|host|me|\w+/\w+|\d{1,2}[a-z]|[^\s@]+@[^\s@]+)[)\]])"
    r"|(?<!klasse)(?<!class) [-– ]*(\d{1,2}[a-z]\b|\d+[./-]\d+[./-]\d+|[^\s@]+@[^\s@]+).*$"
)
_BIRTHDAY = re.compile(r" \d+[./-]\d+[./-]\d+")
# A capital may be an initial, and so may any letter after a single word.
_GENDER = re.compile(
    rf"(\w \S+) (?:[mwfdx]|männlich|weiblich|divers|(?:fe)?male|[MWF](?={_BIRTHDAY.pattern}))"
    r"(?= \d|$)"
)
_NOTE = re.compile(
    r"(?i:absent|present|sick|excused|new|krank|fehlt|(un)?entschuldigt|(an|ab)wesend|neu)"
)
_REMARK = re.compile(r"(?<=\S) ?[(\[]([^()\[\]]+)[)\]]|(?<=[^\d\s]) [-–—] (.+)|, (\w+)$")
_VALUE = re.compile(
    r"(?i)[a-z]|[mw]/[mw]|(fe)?male|männlich|weiblich|divers|yes|no|nein|ja|true|false|n/?a"
    r"|present|absent|late|excused|(an|ab)wesend|(in)?a[ck]tive?|joined|left|student|teacher"
    r"|schüler(in)?|lehrer(in)?|attendee|teilnehmer(in)?"
)
_SUMMARY_WORDS = (
    r"totals?|sum|summe|average|mean|median|count|overall|gesamt\w*|insgesamt|anzahl|points?"
    r"|possible|punkte?|punktzahl|mögliche?|\w*durchschnitt|mittelwert|date|datum|maximum|minimum"
    r"|moyenne|possibles|puntos|posibles|promedio|notenspiegel|muted|weight|gewichtung"
)
_SUMMARY = re.compile(
    rf"(?i)((class|due|grand|max\.?|maximale|course) )?({_SUMMARY_WORDS})"
    rf"( ({_SUMMARY_WORDS}|students|schüler\w*|der klasse|des kurses))*[\d\W]*"
)
_TEST_ACCOUNT = re.compile(
    r"(?i)(test|demo)[ ,-]*(student|schüler(in)?|user|teilnehmer)|(student|schüler),? test"
    r"|.*_previewuser\b.*|.*\b(notetaker|meeting notes)\b.*"
)
_TEACHER = re.compile(r"(Frau|Herr|Mrs?|Ms)\.? (Dr\. )?\S+")
_SUFFIX = re.compile(r"[JS]n?r\.?|II|III|IV")
_PARTICLE = re.compile(r"(?i)vo[nm]|van|de[rnl]?|della|d[iau]|dos|l[ae]|te[rn]|zur?")


def bare_name(cell: str) -> str:
    """Without a list's numbering, an address, a class, or a meeting's remark such as (Guest)."""
    if len(cell) > _MOST_CHARACTERS:
        return ""
    name = _BEFORE_NAME.sub("", printable(cell))
    name = _AFTER_NAME.sub("", name if name.islower() else _GENDER.sub(r"\1", name))
    if len(name) > 2 and name[0] == name[-1] == "'":
        name = name[1:-1]
    return name.strip(' ,;*"') if name.count('"') != 2 else name.strip(" ,;*")


def name_and_remarks(cell: str) -> tuple[str, list[str]]:
    """The bare name of "Bo (ill)" or "Bo Li - absent". "Bo (2)" and "Bo Li - Wu" stay whole."""
    remarks = []

    def taken(found: re.Match[str]) -> str:
        bracketed, dashed, _ = found.groups()
        text = found[found.lastindex or 0]
        is_prose = dashed and text[0].islower() and not starts_with_particle(text)
        if "@" in text or not re.search(r"[^\W\d]{3}", text):
            return found[0]
        if not (bracketed or is_prose or _NOTE.fullmatch(text)):
            return found[0]
        remarks.append(printable(text))
        return ""

    return bare_name(_REMARK.sub(taken, cell) if len(cell) <= _MOST_CHARACTERS else ""), remarks


def belongs_to_name(text: str) -> bool:
    """Whether what follows a comma is a suffix or a remark, and so no further name."""
    return bool(_SUFFIX.fullmatch(name_and_remarks(text)[0]) or _NOTE.fullmatch(text))


def is_register_line(cell: str) -> bool:
    """As in "Li Bo m 03.04.2012". Registers often start with the surname."""
    name = bare_name(cell)
    has_data = name and (_BIRTHDAY.search(cell) or _GENDER.search(cell))
    return bool(has_data) and " " in name and "," not in name


def joined(*parts: str) -> str:
    """Given names and then surnames. A suffix such as "Jr." moves from the first to the end."""
    given, _, last = parts[0].rpartition(" ")
    if given and parts[1:] and _SUFFIX.fullmatch(last):
        parts = (given.rstrip(","), *parts[1:], last)
    return " ".join(parts)


def has_letters(text: str) -> bool:
    """False for a number, a date, a class such as 9b, an address, and a long remark."""
    if len(text) > _MOST_CHARACTERS or _CLASS_CODE.fullmatch(text) or _ADDRESS.fullmatch(text):
        return False
    return any(map(str.isalpha, text)) and text.count(" ") < _MOST_WORDS


def looks_like_name(text: str) -> bool:
    """Strict, for finding the columns. Within one, "Player 2" is a name too."""
    return has_letters(text) and not (re.search(r"[\d@:/_=]", text) or _VALUE.fullmatch(text))


def is_group_title(text: str) -> bool:
    return bool(_GROUP_TITLE.match(text))


def is_title(text: str) -> bool:
    return is_group_title(text) or bool(_TITLE.search(text))


def is_subheading(text: str) -> bool:
    """Only where it stands alone, since Boys and Jungen are also surnames."""
    return bool(_SUBHEADING.fullmatch(text))


def is_summary(text: str) -> bool:
    return bool(_SUMMARY.fullmatch(text))


def is_test_account(name: str) -> bool:
    return bool(_TEST_ACCOUNT.fullmatch(name))


def is_teacher(name: str) -> bool:
    return bool(_TEACHER.fullmatch(name))


def split_at_comma(name: str) -> tuple[str, str] | None:
    """The halves of "King, Jr., Martin", where the comma is not only before a suffix."""
    parts = [part.strip() for part in name.split(",") if has_letters(part.strip())]
    names = [part for part in parts if not _SUFFIX.fullmatch(part)]
    if len(names) < 2:
        return None
    return " ".join([names[0], *filter(_SUFFIX.fullmatch, parts)]), " ".join(names[1:])


def split_after_surname(name: str) -> tuple[str, str]:
    """For a name that starts with the surname: its capitals, or one word with its particles."""
    words = name.split()
    count = next((at for at, word in enumerate(words) if not word.isupper()), 0)
    if not count:
        count = next((at for at, word in enumerate(words) if not _PARTICLE.fullmatch(word)), 0) + 1
    return " ".join(words[:count]), " ".join(words[count:])


def starts_with_capitals(name: str) -> bool:
    """As in "DUPONT Léa"."""
    surname, rest = split_after_surname(name)
    return len(surname) > 2 and surname.isupper() and "." not in surname and rest != rest.upper()


def starts_with_particle(name: str) -> bool:
    first = name.partition(" ")[0]
    return first.islower() and bool(_PARTICLE.fullmatch(first))


def fitted(name: str) -> str:
    """Short enough for a seat. The middle names go first."""
    words = name.split()
    while len(words) > 2 and len(" ".join(words)) > MAX_NAME:
        del words[1]
    return printable(" ".join(words)[:MAX_NAME])
