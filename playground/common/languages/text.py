"""Writes phrases, errors and numbers in the active language, and stores phrases for later."""

import contextlib
import json
import numbers
from collections.abc import Callable
from typing import Any, cast

from django.conf import settings
from django.utils.formats import get_format
from django.utils.functional import Promise, lazy
from django.utils.translation import get_language, gettext, ngettext, override

from games.core import InputError
from games.core.phrases import Numeral, Phrase, plural_phrase

_STORED_START = '{"template": '


def translated(text: object) -> str:
    """A phrase or an InputError in the active language. Any other text stays as it is."""
    if isinstance(text, InputError):
        text = text.phrase
    if not isinstance(text, Phrase):
        return str(text)
    template = ngettext(text.template, *text.plural) if text.plural else gettext(text.template)
    if not text.params:
        return template
    if isinstance(text.params, dict):
        return template % {name: _parameter(each) for name, each in text.params.items()}
    return template % tuple(map(_parameter, text.params))


translated_lazy = lazy(translated, str)


def in_every_language(make_text: Callable[[], str]) -> Promise:
    """A lazy text that is made at once, for when what it tells of may change before it is read."""
    texts = {}
    for language, _name in settings.LANGUAGES:
        with override(language):
            texts[language] = make_text()
    return cast(Promise, lazy(lambda: texts[get_language() or settings.LANGUAGE_CODE], str)())


def sentence_of(reason: object) -> str:
    """As `translated`, with the capital letter and the full stop that the rules' errors lack."""
    text = translated(reason)
    return text and f"{text[0].upper()}{text[1:].removesuffix('.')}."


def decimal(value: float, specification: str) -> str:
    """As `format` writes it, with the active language's separators."""
    separators = get_format("DECIMAL_SEPARATOR") + get_format("THOUSAND_SEPARATOR")
    return format(value, specification).translate(str.maketrans(".,", separators))


def _parameter(value: object) -> object:
    if isinstance(value, Numeral):
        return decimal(value.value, value.spec)
    return translated(value) if isinstance(value, Phrase) else value


def stored(text: str) -> str:
    """A phrase as a string for the database: JSON if it has parameters, or else its English."""
    if isinstance(text, Phrase) and (text.params or text.plural):
        return json.dumps(_as_json(text), ensure_ascii=False)
    return str(text)


def from_stored(text: str) -> Phrase:
    """Undoes `stored`. Never pass it what a user has typed: that would be translated."""
    if isinstance(text, Phrase):
        return text
    if text.startswith(_STORED_START):
        with contextlib.suppress(ValueError, KeyError, TypeError):
            phrase: Phrase = _from_json(json.loads(text))
            return phrase
    return Phrase(text)


def _as_json(value: object) -> Any:
    match value:
        case Phrase(template=template, params=params, plural=plural):
            return {"template": template, "params": _each(_as_json, params), "plural": plural}
        case Numeral():
            return {"value": _as_json(value.value), "spec": value.spec}
        case numbers.Integral():
            return int(value)
        case numbers.Real():
            return float(value)
    return str(value)


def _from_json(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if "spec" in value:
        return Numeral(**value)
    params = _each(_from_json, value["params"])
    values, named = ((), params) if isinstance(params, dict) else (params, {})
    if value["plural"]:
        return plural_phrase(value["template"], *value["plural"], *values, **named)
    return Phrase(value["template"], *values, **named)


def _each(change: Callable[[Any], Any], params: Any) -> Any:
    if isinstance(params, dict):
        return {name: change(each) for name, each in params.items()}
    return list(map(change, params))
