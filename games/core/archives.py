"""Sizes up a ZIP archive from a stranger before anything in it is unpacked."""

import zipfile

from games.core.errors import InputError

_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def unpacked_size(archive: zipfile.ZipFile) -> int:
    """The bytes that its members declare, and no read of a given size gives more.

    Raises InputError for bzip2 and LZMA, which `zipfile` unpacks without regard to that size.
    """
    if any(member.compress_type not in _BOUNDED_METHODS for member in archive.infolist()):
        raise InputError("is compressed with another method than Deflate")
    return sum(member.file_size for member in archive.infolist())
