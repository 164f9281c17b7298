"""What a column's heading says that it holds, in the words of school systems."""

import enum
import functools
import re
import unicodedata
from collections.abc import Sequence

_LONGEST = 80


class Kind(enum.Enum):
    GIVEN = enum.auto()
    CALLED = enum.auto()
    """The one given name that a student goes by."""
    SURNAME = enum.auto()
    PARTICLE = enum.auto()
    """Such as "von", in a column of its own."""
    FULL = enum.auto()
    SURNAME_FIRST = enum.auto()
    NAME = enum.auto()
    """A full name, the half that no other column holds, or a login."""
    PERSON = enum.auto()
    """Such as "Student", which may also be a value in a column of roles."""
    CLASS = enum.auto()
    GROUP = enum.auto()
    """A student has one class, but may be in several groups."""
    IDENTITY = enum.auto()
    ID = enum.auto()
    """Of a person, or only of the row."""
    EVENT = enum.auto()
    """It shows that a row is something that happened, so that people recur."""
    ROLE = enum.auto()
    STATUS = enum.auto()
    EXIT = enum.auto()
    """The day on which a student leaves the school."""
    NUMBER = enum.auto()
    PASSWORD = enum.auto()
    OTHER = enum.auto()


# Without case, accents, spaces and punctuation. The first that matches counts.
_WORDS = {
    Kind.GIVEN: r"(first|given|fore|christian)names?|first|fname|(alle)?vornamen?|prenoms?"
    r"|nombres?|voorna(am|men)|f[oø]rna[vm]n|etunimi|nome|imie|jmeno|ad\u0131|имя|名|이름",
    Kind.CALLED: r"(preferred|chosen)(first)?name|preferredforename|rufname|roepnaam",
    Kind.SURNAME: r"(last|family|sur)names?|last|lname|longname|preferred(sur|last)name"
    r"|(nach|familien|lang|zu)namen?|nomdefamille|apellidos?|achternaam|e[tf]terna[vm]n"
    r"|sukunimi|cognome|sobrenome|nazwisko|prijmeni|soyad\u0131?|фамилия|姓|성",
    Kind.PARTICLE: r"namenszusatz|namensbestandteile?vor(angestellt)?|tussenvoegsels?|voorvoegsel",
    Kind.SURNAME_FIRST: r"(last|family|sur)(name)?(and)?(first|given|fore)(name)?|sort(able)?name"
    r"|(nach|familien)?name(und)?(vor|ruf)namen?|nom(et)?prenom|apellidosy?nombre|фио",
    Kind.FULL: r"(user)?(full|display)name|(vollstandiger|voller|anzeige)name|nomcomplet"
    r"|(first|given|fore)(name)?(and)?(last|family|sur)(name)?|vor(name)?(und)?(nach)?name"
    r"|nombre(completo|yapellidos)|fulltnavn|volledigenaam|ad\u0131soyad\u0131|adsoyad|姓名|氏名",
    Kind.NAME: r"name[sn]?|nom|naam|na[vm]n|nimi",
    Kind.PERSON: r"(student|pupil|participant|attendee|learner|member|eleve|etudiant|alumno"
    r"|estudiante)s?|(sch(u|ue)ler|teilnehmer)(in|innen)?|(lernende|teilnehmende|studierende)r?"
    r"|sus|kind|child|person|mitglied(er)?|leerling|elev",
    Kind.CLASS: r"(klassen?|class)(name|information|bezeichnung)?|classe|klas|homeroom|form"
    r"|(reg|tutor)group|orgunitpath",
    Kind.GROUP: r"(group|section|course|team|period)s?(name)?|gruppen?(name)?|kurse?|cohort1?",
    Kind.IDENTITY: r"(address|school|primary)?e?mail(address|adresse|addr)?|useremail|upn"
    r"|(user|login|benutzer|anmelde|account|kurz)name|account|login|userprincipalname"
    r"|(sis|sisuser|sislogin|user|participant|teilnehmer|import|interne|externe|sourced)id"
    r"|(student|pupil|schuler|matrikel|admission)(id|number|nummer|no|nr)|(interne)?idnum[bm]er"
    r"|externkey|[gu]uid|orgdefinedid|lokalesdifferenzierungsmerkmal|brukernavn"
    r"|birth(date|day)|dateofbirth|dob|geb(urts)?(datum|tag)",
    Kind.ID: r"id",
    Kind.EVENT: r"timestamp|zeitstempel|(user)?action|(benutzer)?aktion|(join|leave|start)time"
    r"|(beitritts|start)zeit(punkt)?|date|datum|time|zeit|event(name)?|subject|fach|assignment"
    r"|engagementaction",
    Kind.ROLE: r"roles?|rollen?|(user|member|account)type|benutzertyp|courserole",
    Kind.STATUS: r"(enroll?(ment)?|account)?status",
    Kind.EXIT: r"(exit|leaving|withdrawal)date|dateofleaving|austritt"
    r"|(austritts|abgangs|entlass(ungs)?)datum",
    Kind.NUMBER: r"nr|no|lfdnr|number|nummer",
    Kind.PASSWORD: r".*(password|passwort|kennwort).*|pin",
    Kind.OTHER: r"gender|sex|geschlecht|year|grade|jahrgang|note"
    r"|middlename|phone|telefon|address|adresse|score|punkte",
}
_PATTERNS = {kind: re.compile(words) for kind, words in _WORDS.items()}
# As in "Student's legal first name" and "Name des Schülers".
_QUALIFIER = re.compile(
    r"^(students?|pupils?|childs?|participants?|attendee|learner|sch(u|ue)ler(in)?|teilnehmer"
    r"|legal|your|dein)(legal)?|(of(the)?(student|pupil)|de[sr]\w*(schuler|kind)\w*|schuler(in)?"
    r"|(del|de)(eleve|alumno))$"
)
_NAMES = {Kind.GIVEN, Kind.CALLED, Kind.SURNAME, Kind.FULL, Kind.SURNAME_FIRST, Kind.NAME}


def kind_of(heading: str) -> Kind | None:
    return _kind_of(heading) if len(heading) <= _LONGEST else None


@functools.lru_cache(maxsize=1024)
def _kind_of(heading: str) -> Kind | None:
    if "@" in heading:
        return None
    remarks = re.findall(r"\((.*?)\)", heading)
    key = _key(re.sub(r"\[.*?\]|\(.*?\)", "", heading))
    kind = _matching(key) or _matching(_QUALIFIER.sub("", key))
    if kind in _NAMES and remarks:
        if _matching(_key(remarks[0])) == Kind.SURNAME_FIRST:
            return Kind.SURNAME_FIRST
        if re.search(r"(?i)parent|guardian|teacher|eltern|mutter|vater|erz|lehr", remarks[0]):
            return Kind.OTHER
    # "Student name" says more than "Name" does, which may be a course's.
    return Kind.FULL if kind == Kind.NAME and not _matching(key) else kind


def _key(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text.casefold())
    return unicodedata.normalize("NFC", "".join(filter(str.isalnum, plain)))


def _matching(key: str) -> Kind | None:
    return next((kind for kind, words in _PATTERNS.items() if words.fullmatch(key)), None)


def heads_names(heading: str) -> bool:
    return kind_of(heading) in (*_NAMES, Kind.PERSON)


def is_heading(cells: Sequence[str]) -> bool:
    """Whether the cells head a column of names, and are not a student's or a summary's values."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    kinds = [kind for kind in map(kind_of, filled) if kind]
    if not kinds or any(re.fullmatch(r"[^\s@]+@\S+", cell) for cell in filled):
        return False
    # Last and Nome are also surnames, and "Participants, 3" is a count.
    plain = [cell for cell in filled if kind_of(cell) in _NAMES and not _is_also_value(cell)]
    if plain:
        return True
    if not any(kind in _NAMES or kind == Kind.PERSON for kind in kinds):
        return False
    is_count = len(filled) == 2 and filled[1].isdigit()
    return len(kinds) > 1 or (bool(kind_of(filled[0])) and not is_count)


def _is_also_value(cell: str) -> bool:
    return _key(cell) in ("first", "last", "nome", "nimi", "名", "성")
