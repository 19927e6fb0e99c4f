"""Says what one cell of a class list holds: a name, a heading, or other data about a pupil."""

import re
from enum import Enum, auto

from accounts.confusables import caseless

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
PERSONAL_DATA = re.compile(
    rf"""
    (?<![^\s,;<(])[^\s,;<(]+@[^\s,;>)]+                    # an email address
    | (?:https?://|www\.)\S+
    | \d{{1,4}}[-./年]\s?\d{{1,2}}[-./月]\s?\d{{1,4}}日?     # 01/02/2015
    | \b\d{{1,2}}(?:st|nd|rd|th|\.)?[-\s](?:de\s)?[^\W\d]+\.?,?(?:-\d\d+|\s(?:de\s)?\d{{4}})   # 1 Feb 2015
    | \b{_MONTH}\s\d{{1,2}}(?:st|nd|rd|th)?,?\s\d{{4}}       # Feb 1, 2015
    | (?:\b[a-z]{{1,3}})?\+?\d[\d\s-]{{2,30}}\d(?<=\d\d\d)    # a phone number or a pupil's number
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LIST_MARK = re.compile(
    r"^[-*•–—·▪◦●○☐#①-⑳\s]*(?:[(（]?\d{1,3}(?:[-.．)）、:,\s]+|$|(?=[^\x00-\x7f]))|[a-z]\)\s)?"
)
_QUOTED = re.compile(r"""^["'“„‘«](.*)["'”“’»]$""")
_LEFTOVERS = re.compile(r"^[\s,;:)>\]*–—-]+|[(<\[（][^)>\]）]*$|,[^,]*\d[^,]*$|[\s,;:/*–—-]+$")
_CLASS_AT_THE_END = re.compile(
    r"""[\s,:(\[（–—-]+
    (?: \d{1,2}[.°º]?\s?[a-z]{1,2} | [a-z]\d{1,2}[a-z]?                          # 4B, 4º B, Y4
      | (?:class|klasse|clase|curso|year|grade|form)\s?\d{1,2}\s?[a-z]? | \w{0,4}\d+\)?班
    )[)\]）]?$""",
    re.VERBOSE | re.IGNORECASE,
)
_NOTE = re.compile(r"[^\W\d][^:：,(（]*[:：](?!//)")

_TITLE_OR_TOTAL = re.compile(
    r"""(?:class|klasse|clase|curso|year|grade|form|group|gruppe|grupo|total|gesamt|summe|page|seite|página)
        \b.*\d.*
    | (?:class|pupil|student)\s?(?:list|register|roster).* | klassenliste.* | lista\sde\s.*
    | (?:report|exported|generated|printed|source|note)\b.*[\d:].*
    | \d{1,2}\s?[a-z] | boys | girls | jungen | mädchen | niñ[oa]s | [男女]生
    | totals? | exported | sep=.? | ```.* | .*[:：]
    | \d+\s(?:pupils|students|children|rows|schüler\w*|kinder|alumn[oa]s|estudiantes)
    | .*(?:名单|名册|合计|总计).* | [^(（]*年级.* | 共\s?\d+\s?人""",
    re.VERBOSE,
)
_SEX = re.compile(
    r"[mfwdxhbg男女]|male|female|boy|girl|männlich|weiblich|divers|masculino|femenino|hombre|mujer"
)


class Heading(Enum):
    NAME = auto()
    """The whole name. Beside a first name it is the last, as in German, and beside a last name the first."""
    FIRST_NAME = auto()
    LAST_NAME = auto()
    OTHER = auto()


_PUPIL = r"(?:(?:pupil|student|learner|player|member|estudiante)s?|child|schüler\w*|alumn[oa]s?a?|学生)"
_HEADINGS = {
    Heading.FIRST_NAME: rf"{_PUPIL}?(?:legal)?(?:first|given|fore|christian|vor|ruf)(?:name[ns]?)?"
    r"|nombredepila|名",
    Heading.LAST_NAME: rf"{_PUPIL}?(?:legal)?(?:last|sur|family|nach|familien)(?:name[ns]?)?"
    r"|(?:primer|segundo)?apellidos?\d?|姓氏?",
    Heading.NAME: rf"{_PUPIL}?(?:full|display)?name[ns]?(?:of{_PUPIL})?|{_PUPIL}|{_PUPIL}?(?:姓名|名字)"
    rf"|nombres?(?:completo|del?{_PUPIL}|y?apellidos?)?|apellidos?y?nombres?"
    r"|(?:last|sur|nach)?name(?:first|fore|vor)name|(?:firstname|vorname?)(?:and|und)?(?:last|sur|nach)name",
    Heading.OTHER: rf"{_PUPIL}?(?:no|nr|num|number|nummer|número|id|email(?:address|adresse)?|mail|dob)"
    r"|dateofbirth|birth(?:date|day)|born|geburts(?:datum|tag)|(?:fechade)?nacimiento|correo(?:electrónico)?"
    r"|class|klasse|clase|gender|sex|geschlecht|sexo|序号|学号|编号|班级|性别|(?:电子)?邮箱|出生日期|生日",
}
_HEADING_PATTERNS = {heading: re.compile(pattern) for heading, pattern in _HEADINGS.items()}


def name_in(cell: str) -> str:
    """Returns the cell without its list number or bullet, and without any address, date or long number."""
    text = _QUOTED.sub(r"\1", " ".join(cell.split()))
    for piece in PERSONAL_DATA.split(text):
        piece = _LIST_MARK.sub("", piece)
        while (shorter := _LEFTOVERS.sub("", piece)) != piece:
            piece = shorter
        if piece := _QUOTED.sub(r"\1", piece):
            return piece
    return ""


def without_class(name: str) -> str:
    """Returns the name without a class that follows it, as in "Ada Lovelace (4B)"."""
    return _CLASS_AT_THE_END.sub("", name) or name


def is_note(cell: str) -> bool:
    """Returns whether the cell is like "Teacher: Mrs Smith", but not "Ada Lovelace (born: 1.2.2015)"."""
    return bool(_NOTE.match(cell))


def may_hold_more(name: str) -> bool:
    """Returns whether a name may have a remark in it, as "Ada Lovelace (SEN)" and "Cy - nut allergy" do."""
    return bool(re.search(r"[\d(\[（:：]|\s[-–—/]\s", name))


def looks_like_a_name(cell: str) -> bool:
    name = name_in(cell)
    return (
        any(map(str.isalpha, name)) and not any(map(str.isdigit, name)) and not _SEX.fullmatch(caseless(name))
    )


def heading_of(cell: str) -> Heading | None:
    """Recognises the usual column headings of the site's four languages."""
    letters = "".join(filter(str.isalnum, re.sub(r"\([^(]*\)|['’]s\b", "", caseless(cell))))
    return next((each for each, pattern in _HEADING_PATTERNS.items() if pattern.fullmatch(letters)), None)


def is_title_or_total(cell: str) -> bool:
    """Returns whether a line with only this cell is about the list, like "Class 4B" or "Total: 28"."""
    return bool(_TITLE_OR_TOTAL.fullmatch(caseless(cell)))
