"""A fast, exact solver for the Lock and Key puzzle."""

from .lockfit import *  # noqa: F403
from .lockfit import __all__ as __all__
