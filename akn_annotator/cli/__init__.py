"""The command line. A command parses, calls one library function and prints.

Command modules import the library inside their functions, so that `--help` does not wait for NumPy.
"""

from .app import main

__all__ = ["main"]
