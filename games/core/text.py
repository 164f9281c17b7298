"""Turns a file that another program saved into text."""

# Matches and mazes have too few letters beyond ASCII to tell one code page from another.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def decode_text(data: bytes) -> str:
    import chardet  # Loading it would slow the start of every command.

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    return data.decode(found["encoding"] or "utf-8", errors="replace")
