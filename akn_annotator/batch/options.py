"""How a batch is run. None of this changes what a plugin finds."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import UsageError

DEFAULT_TIMEOUT = 600.0


@dataclass(frozen=True, kw_only=True)
class Options:
    """Each field is the `annotate` flag of the same name."""

    jobs: int | None = None
    """Worker processes; all usable cores if None."""
    timeout: float = DEFAULT_TIMEOUT
    """Seconds for one file; 0 for no limit."""
    force: bool = False
    prune: bool = False
    in_place: bool = False
    corrections: Sequence[str | Path] = ()
    log: str | Path | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        given = self.corrections
        object.__setattr__(self, "corrections", (given,) if isinstance(given, str | Path) else tuple(given))
        if not self.timeout >= 0:
            raise UsageError(f"timeout is a number of seconds, or 0 for no limit, not {self.timeout:g}")
