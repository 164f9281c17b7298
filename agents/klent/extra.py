"""Training needs packages that playing does not."""

import importlib.util
import platform

from games.core.phrases import Phrase


def missing_extra() -> str | None:
    """What to tell someone who wants to train and cannot."""
    if all(map(importlib.util.find_spec, ("jax", "optax"))):
        return None
    if (platform.system(), platform.machine()) == ("Darwin", "x86_64"):
        return Phrase("training KLENT needs JAX, which is not made for Intel Macs; playing works")
    return Phrase(
        "training KLENT needs JAX and Optax, the extra 'learn': in Playground's folder, run "
        "`python3 run.py install learn`, or `pip install '.[learn]'` in your own environment"
    )
