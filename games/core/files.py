"""Reads files that other programs made: ZIP archives, and text of unknown encoding."""

import zipfile

from games.core.errors import InputError

_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)

# Matches and mazes have too few letters beyond ASCII to tell one code page from another.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def unpacked_size(archive: zipfile.ZipFile) -> int:
    """The bytes that its members declare, and no read of a given size gives more.

    Raises InputError for bzip2 and LZMA, which `zipfile` unpacks without regard to that size.
    """
    if any(member.compress_type not in _BOUNDED_METHODS for member in archive.infolist()):
        raise InputError("is compressed with another method than Deflate")
    return sum(member.file_size for member in archive.infolist())


def decode_text(data: bytes) -> str:
    import chardet  # Loading it would slow the start of every command.

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    return data.decode(found["encoding"] or "utf-8", errors="replace")
