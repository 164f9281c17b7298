"""`playground pyodide`"""

from typing import Annotated

import typer


def pyodide(
    source: Annotated[
        str | None,
        typer.Argument(help="The npm package's folder, or a mirror's address. By default the CDN."),
    ] = None,
) -> None:
    """Get Pyodide, so that students can write Python bots in the browser."""
    from playground.bots.pyodide import VERSION, install, usual_source
    from playground.common.paths import data_folder

    install(data_folder(), source or usual_source())
    print(f"Pyodide {VERSION} is in {data_folder()}. A running server offers it at once.")
