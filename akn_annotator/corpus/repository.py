from typing import Protocol


class RepositoryKind(Protocol):
    name: str
