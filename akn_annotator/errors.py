"""The errors that a user can cause. Each message names the place, the cause and, if there is one, the remedy."""


class AnnotatorError(Exception):
    """The base of them all. The CLI prints the message as one line, without a traceback."""


class UsageError(AnnotatorError):
    """A setting, or a file that a setting names, is wrong: no work can start. The CLI exits with 2."""


class InputError(AnnotatorError):
    """One input cannot be used; others may still be. The CLI exits with 1."""

    def __init__(self, cause: str, file: object = None, line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.cause = cause
        self.file = None if file is None else str(file)
        self.line = line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.cause}" if place else self.cause


class PluginError(InputError):
    """A plugin raised, or returned marks that do not fit the judgment."""
