"""Students' names: in any script, and never two that look alike."""

import functools
import itertools
import re
import secrets
import unicodedata
from collections.abc import Iterable

from django.utils.translation import gettext as _

from playground.common.names import MAX_NAME, UNSEEN
from playground.visitors.identity import clean_name

_WITHOUT_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_WITHOUT_STROKES = str.maketrans("łøđ", "lod")


def readable_name(typed: str) -> str:
    """Empty if nothing of it would show. Raises Refusal."""
    name = clean_name(typed)
    return name if UNSEEN.sub("", name) else ""


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number if it could be mistaken for one that is taken."""
    looks = set(map(look_of, taken))
    endings = itertools.chain([""], (f" ({number})" for number in itertools.count(2)))
    candidates = (name[: MAX_NAME - len(ending)].rstrip() + ending for ending in endings)
    return next(each for each in candidates if look_of(each) not in looks)


def without_number(name: str) -> str:
    """Undoes `distinct_name`."""
    return re.sub(r" \(\d+\)$", "", name)


def shared_look(name: str) -> str:
    """Equal for namesakes, whose number may have taken the place of their last letters."""
    return look_of(without_number(name)[: MAX_NAME - len(" (150)")])


def generated_name(taken: Iterable[str]) -> str:
    adjectives = _("Amber Bold Bright Calm Clever Eager Gentle Jolly Keen Lucky Nimble Swift")
    animals = _(
        "Badger Crane Dolphin Falcon Fox Gecko Heron Koala Lynx Otter Owl Panda Puffin Seal"
    )
    pattern, taken = _("%(adjective)s %(animal)s"), set(taken)
    names = [
        pattern % {"adjective": adjective, "animal": animal}
        for adjective in adjectives.split()
        for animal in animals.split()
    ]
    return distinct_name(
        secrets.choice([name for name in names if name not in taken] or names), taken
    )


def words_of(name: str) -> tuple[str, ...]:
    """Equal for names that look alike but for their words' order, or ö typed as oe."""
    words = name.casefold().translate(_WITHOUT_UMLAUTS).replace(",", " ").split()
    return tuple(sorted(map(look_of, words)))


@functools.lru_cache(maxsize=4096)
def alphabetical(name: str) -> str:
    """A key that sorts Ö with O."""
    return UNSEEN.sub(
        "", unicodedata.normalize("NFKD", name.casefold().translate(_WITHOUT_STROKES))
    )


@functools.lru_cache(maxsize=4096)
def look_of(name: str) -> str:
    """Equal for names that differ only in case, accents, spacing or look-alike letters."""
    plain = UNSEEN.sub("", unicodedata.normalize("NFKD", name))
    lower = "".join(map(_prototype, plain)).casefold()
    # A capital I has become an l by now, and an O a zero, so the small letters must match those.
    return "".join(map(_prototype, lower)).casefold().replace("i", "l").replace("0", "o")


@functools.lru_cache(maxsize=4096)
def _prototype(character: str) -> str:
    """One spelling for all that Unicode lists as confusable with this character."""
    from confusable_homoglyphs.confusables import confusables_data

    def alike(text: str) -> set[str]:
        return {text, *(each["c"] for each in confusables_data.get(text, ()))}

    family = {other for near in alike(character) for other in alike(near)}
    return min(family, key=lambda text: (not text.isascii(), not text.islower(), -len(text), text))
