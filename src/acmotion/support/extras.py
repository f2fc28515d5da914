"""Libraries that are installed only on request."""

from importlib import import_module
from typing import Any

from acmotion.errors import AcmotionError


def needed(module: str, advice: str) -> Any:
    """Import a module, or say how to install it."""
    try:
        return import_module(module)
    except ImportError:
        raise AcmotionError(advice) from None
