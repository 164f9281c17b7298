"""Says how to install the extra `gym`, which pixels and the environments need."""

import contextlib
from collections.abc import Iterator


@contextlib.contextmanager
def needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"This needs {error.name}, of the extra gym. In Playground's folder, install that with "
            '`python3 run.py install gym`, or for another Python with `pip install ".[gym]"`.',
            name=error.name,
        ) from None
