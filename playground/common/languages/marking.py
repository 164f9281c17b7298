"""For the site's modules that also run without Django."""


def gettext_noop(text: str) -> str:
    """Puts an English text into the catalogue. It is translated when a page shows it."""
    return text
