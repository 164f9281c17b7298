"""Reads input into typed records, and says in plain words why it does not fit.

msgspec does the checking. Of its messages, only the place of the fault is shown.
"""

import functools
import re
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import inspect as kinds

from games.core.errors import InputError, quoted
from games.core.phrases import Numeral, Phrase

_PATH = re.compile(r" - at `\$([^`]*)`$")
_STEP = re.compile(r"\.([^.\[]+)|\[(\d+)\]")
_OFFSET = re.compile(r"\(byte (\d+)\)$")
_RECORDS = (kinds.StructType, kinds.DataclassType, kinds.TypedDictType)
_LISTS = (kinds.ListType, kinds.VarTupleType, kinds.SetType, kinds.FrozenSetType)
_ROWS = (kinds.TupleType, kinds.NamedTupleType)
_LONGEST_NUMBER = 10**30


class ShapeError(InputError):
    """Input that is not JSON, or has a field that is missing, unknown or out of range."""


def read_value(value: Any, shape: Any, name: str = "", *, strict: bool = True) -> Any:
    """`value` as a `shape`, which messages call `name`. Raises ShapeError.

    Unless `strict`, numbers and truth values may be written as text.
    """
    try:
        return msgspec.convert(value, shape, strict=strict)
    except msgspec.ValidationError as error:
        raise _explained(error, value, shape, name) from None
    except UnicodeError:
        raise ShapeError("a name or value is not Unicode text") from None


def read_json(text: str | bytes, shape: Any, *, strict: bool = True) -> Any:
    """As `read_value`, from JSON text."""
    try:
        try:
            return _decoder(shape, strict).decode(text)
        except msgspec.ValidationError as error:
            raise _explained(error, msgspec.json.decode(text), shape, "") from None
    except msgspec.ValidationError:
        # Nothing else fails where any type will do.
        raise ShapeError("a number is too large") from None
    except msgspec.DecodeError as error:
        raise ShapeError(_syntax_fault(error, text)) from None
    except RecursionError:
        raise ShapeError("the JSON is nested too deeply") from None
    except UnicodeError:
        raise ShapeError("a name or value is not Unicode text") from None


@functools.cache
def _decoder(shape: Any, strict: bool) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape, strict=strict)


def _syntax_fault(error: msgspec.DecodeError, text: str | bytes) -> str:
    if not text.strip():
        return Phrase("there is no text")
    if not (offset := _OFFSET.search(str(error))):
        is_cut_off = "truncated" in str(error)
        return (
            Phrase("the JSON stops before its end")
            if is_cut_off
            else Phrase("the text is not JSON")
        )
    data = text.encode() if isinstance(text, str) else text
    position = len(data[: int(offset[1])].decode(errors="replace")) + 1
    return Phrase("the text is not JSON, near character %(position)s", position=Numeral(position))


def _explained(error: msgspec.ValidationError, value: Any, shape: Any, name: str) -> ShapeError:
    if isinstance(cause := error.__cause__, ValueError):  # From a record's own `__post_init__`.
        return ShapeError(cause.phrase if isinstance(cause, InputError) else Phrase("%s", cause))
    kind = _narrowed(kinds.type_info(shape), value)
    path = _PATH.search(str(error))
    for field, index in _STEP.findall(path[1] if path else ""):
        step = field or int(index)
        if (inner := _part(kind, value, step)) is None:
            break
        value = value[step]
        kind = _narrowed(inner, value)
        name = f"{name}.{field}".removeprefix(".") if field else f"{name}[{index}]"
    return ShapeError(_fault(kind, value, name))


def _narrowed(kind: kinds.Type, value: Any) -> kinds.Type:
    """Of a union, the one member that is meant, where the value shows it."""
    if isinstance(kind, kinds.Metadata):
        return _narrowed(kind.type, value)
    if not isinstance(kind, kinds.UnionType):
        return kind
    members = [_narrowed(each, value) for each in kind.types]
    members = [each for each in members if not isinstance(each, kinds.NoneType)]
    meant = [each for each in members if _has_form_of(each, value)]
    if len(meant) > 1:
        meant = [each for each in meant if _has_tag_of(each, value)]
    if len(meant or members) == 1:
        return (meant or members)[0]
    return kinds.UnionType(tuple(members))


def _has_form_of(kind: kinds.Type, value: Any) -> bool:
    if isinstance(value, Mapping):
        return isinstance(kind, (*_RECORDS, kinds.DictType))
    return isinstance(value, list | tuple) and isinstance(kind, (*_LISTS, *_ROWS))


def _has_tag_of(kind: kinds.Type, value: Any) -> bool:
    return isinstance(kind, kinds.StructType) and value.get(kind.tag_field) == kind.tag


def _part(kind: kinds.Type, value: Any, step: str | int) -> kinds.Type | None:
    """The kind of `value[step]`, if both have such a part."""
    if not _has_form_of(kind, value):
        return None
    if isinstance(step, str):
        fields = kind.fields if isinstance(kind, _RECORDS) and step in value else ()
        return next((each.type for each in fields if each.encode_name == step), None)
    if step >= len(value):
        return None
    if isinstance(kind, _LISTS):
        return kind.item_type
    return next(iter(_columns(kind)[step:]), None)


def _columns(kind: kinds.Type) -> tuple[kinds.Type, ...]:
    if isinstance(kind, kinds.NamedTupleType):
        return tuple(each.type for each in kind.fields)
    return kind.item_types if isinstance(kind, kinds.TupleType) else ()


def _fault(kind: kinds.Type, value: Any, name: str) -> str:
    if isinstance(value, Mapping) and (fault := _field_fault(kind, value, name)):
        return fault
    allowed, given = _allowed_values(kind), _given(value)
    if _fails_only_pattern(kind, value):
        return Phrase(
            "%(name)s has a character that is not allowed: %(given)s", name=name, given=given
        )
    if not name:
        return Phrase("it must be %(allowed)s, not %(given)s", allowed=allowed, given=given)
    return Phrase(
        "%(name)s must be %(allowed)s, not %(given)s", name=name, allowed=allowed, given=given
    )


def _fails_only_pattern(kind: kinds.Type, value: Any) -> bool:
    if not (isinstance(kind, kinds.StrType) and kind.pattern and isinstance(value, str)):
        return False
    return (kind.min_length or 0) <= len(value) <= (kind.max_length or len(value))


def _field_fault(kind: kinds.Type, value: Mapping[Any, Any], name: str) -> str | None:
    within = f"{name}." if name else ""
    members = kind.types if isinstance(kind, kinds.UnionType) else (kind,)
    tagged = [each for each in members if isinstance(each, kinds.StructType) and each.tag_field]
    tag_field = tagged[0].tag_field if tagged else None
    if tag_field and not any(_has_tag_of(each, value) for each in tagged):
        tags = kinds.LiteralType(tuple(str(each.tag) for each in tagged))
        if tag_field in value or len(tagged) > 1:
            return _fault(tags, value.get(tag_field), within + tag_field)
    if isinstance(kind, _RECORDS):
        known = [each.encode_name for each in kind.fields]
        unknown = [key for key in value if key not in known and key != tag_field]
        if unknown and getattr(kind, "forbid_unknown_fields", False):
            field, fields = quoted(f"{within}{unknown[0]}"), ", ".join(known)
            if not known:
                return Phrase("there is no field %(field)s, nor any other", field=field)
            return Phrase(
                "there is no field %(field)s; choose from %(fields)s", field=field, fields=fields
            )
        for each in kind.fields:
            if each.required and each.encode_name not in value:
                field = within + each.encode_name
                return Phrase("the field %(field)s is missing", field=field)
    if any(_has_form_of(each, value) for each in members):
        return (
            Phrase("%(name)s holds something that does not belong there", name=name)
            if name
            else Phrase("a field is wrong")
        )
    return None


def _allowed_values(kind: kinds.Type) -> str:
    match kind:
        case kinds.BoolType():
            return Phrase("true or false")
        case kinds.IntType():
            return _allowed_integers(kind)
        case kinds.FloatType():
            return _allowed_numbers(kind)
        case kinds.StrType():
            return _allowed_texts(kind)
        case kinds.LiteralType(values=values):
            choices = ", ".join(map(repr, values))
            return Phrase("one of %(choices)s", choices=choices) if len(values) > 1 else choices
        case kinds.EnumType(cls=members):
            return _allowed_values(kinds.LiteralType(tuple(each.value for each in members)))
        case kinds.UnionType(types=members):
            first, *others = dict.fromkeys(map(_allowed_values, members))
            return functools.reduce(
                lambda one, other: Phrase("either %(one)s or %(other)s", one=one, other=other),
                others,
                first,
            )
    return _allowed_containers(kind)


def _allowed_containers(kind: kinds.Type) -> str:
    if isinstance(kind, _ROWS):
        count = len(_columns(kind))
        return Phrase("a list of length %(count)s", count=Numeral(count))
    if isinstance(kind, _LISTS):
        least, most = kind.min_length or 0, kind.max_length
        if most is not None:
            return Phrase(
                "a list of %(least)s to %(most)s items", least=Numeral(least), most=Numeral(most)
            )
        return (
            Phrase("a list of length %(least)s or more", least=Numeral(least))
            if least
            else Phrase("a list")
        )
    return (
        Phrase("an object")
        if isinstance(kind, (*_RECORDS, kinds.DictType))
        else Phrase("something else")
    )


def _allowed_integers(kind: kinds.IntType) -> str:
    least = kind.ge if kind.gt is None else kind.gt + 1
    most = kind.le if kind.lt is None else kind.lt - 1
    if least is None:
        return (
            Phrase("a whole number")
            if most is None
            else Phrase("a whole number up to %(most)s", most=Numeral(most))
        )
    if most is None:
        return Phrase("a whole number of at least %(least)s", least=Numeral(least))
    return Phrase(
        "a whole number from %(least)s to %(most)s", least=Numeral(least), most=Numeral(most)
    )


def _allowed_numbers(kind: kinds.FloatType) -> str:
    least = kind.ge if kind.gt is None else kind.gt
    most = kind.le if kind.lt is None else kind.lt
    if least is None:
        return (
            Phrase("a number")
            if most is None
            else Phrase("a number up to %(most)s", most=Numeral(most, ",.10g"))
        )
    if most is None:
        if kind.gt is not None:
            return Phrase("a number above %(least)s", least=Numeral(least, ",.10g"))
        return Phrase("a number of at least %(least)s", least=Numeral(least, ",.10g"))
    if kind.gt is not None or kind.lt is not None:
        return Phrase(
            "a number between %(least)s and %(most)s",
            least=Numeral(least, ",.10g"),
            most=Numeral(most, ",.10g"),
        )
    return Phrase(
        "a number from %(least)s to %(most)s",
        least=Numeral(least, ",.10g"),
        most=Numeral(most, ",.10g"),
    )


def _allowed_texts(kind: kinds.StrType) -> str:
    least, most = kind.min_length or 0, kind.max_length
    if most is None:
        return (
            Phrase("a text of length %(least)s or more", least=Numeral(least))
            if least
            else Phrase("a text")
        )
    if least == most:
        return Phrase("a text of %(most)s characters", most=Numeral(most))
    return Phrase(
        "a text of %(least)s to %(most)s characters", least=Numeral(least), most=Numeral(most)
    )


def _given(value: Any) -> str:
    match value:
        case str():
            return quoted(value)
        case None | bool():
            return msgspec.json.encode(value).decode()
        case int() if abs(value) > _LONGEST_NUMBER:
            return Phrase("a huge number")
        case int() | float():
            return str(value)
        case list() | tuple():
            count = len(value)
            return Phrase("a list of length %(count)s", count=Numeral(count))
    return Phrase("an object") if isinstance(value, Mapping) else Phrase("something else")
