import typer


def register_commands(app: typer.Typer) -> None:
    pass
