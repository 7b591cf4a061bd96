"""`predict`, `similar` and `findings`."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from akn_annotator import UsageError
from akn_annotator.cli import Format, FormatOption, check_output, json_line, print_rows, printable, standard_output

from .options import FactorSettings, Representation

if TYPE_CHECKING:
    from .domain import Domain
    from .tally import Tally


class Form(StrEnum):
    TEXT = "text"
    JSON = "json"


def _file(description: str, metavar: str) -> Any:
    return typer.Option(metavar=metavar, help=description, show_default=False)


DomainName = Annotated[
    str | None, _file(f"A shipped domain or your own. Default: {FactorSettings.domain}.", "NAME|FILE.ttl")
]
Sentences = Annotated[Path | None, _file("Example sentences of the factors. Default: the domain's.", "FILE.jsonl")]
RepresentationOption = Annotated[
    Representation | None,
    typer.Option(case_sensitive=False, help="How sentences are represented. Default: roles.", show_default=False),
]
Parser = Annotated[
    str | None, _file(f"The spaCy pipeline for propositions. Default: {FactorSettings.parser}.", "NAME|DIR")
]
Language = Annotated[str | None, _file("The judgment's language, whatever it declares.", "CODE")]
Config = Annotated[Path | None, _file("The configuration file, if not the working folder's.", "FILE")]
FormOption = Annotated[Form, typer.Option("--format", case_sensitive=False, help="How to print the result.")]
JudgmentFile = Annotated[Path, typer.Argument(metavar="JUDGMENT.xml", help="Annotated or not.", show_default=False)]


def register(app: typer.Typer) -> None:
    app.command()(predict)
    app.command()(similar)
    findings = typer.Typer(no_args_is_help=True)
    findings.command()(train)
    findings.command()(read)
    about = "Read a court's findings, in domains that label whole decisions."
    example = "Example: akn-annotator findings read decision.xml --domain ptsd-claims"
    app.add_typer(findings, name="findings", help=f"{about}\n\n{example}")


def predict(
    judgment: Annotated[Path | None, typer.Argument(metavar="JUDGMENT.xml", help="Find the factors in this.")] = None,
    factors: Annotated[list[str] | None, _file("The case's factors, in place of a judgment.", "F6,F15")] = None,
    domain: DomainName = None,
    cases: Annotated[
        Path | None, _file("The precedents. Default: those shipped with the domain.", "FILE.jsonl")
    ] = None,
    leave_one_out: Annotated[
        bool,
        typer.Option(
            "--leave-one-out", metavar="", help="Predict each precedent from the others, and print the scores."
        ),
    ] = False,
    sentences: Sentences = None,
    representation: RepresentationOption = None,
    parser: Parser = None,
    any_topic: Annotated[
        bool | None,
        typer.Option("--any-topic", metavar="", help="Read even a judgment that seems to lie outside the domain."),
    ] = None,
    language: Language = None,
    config: Config = None,
    form: FormOption = Form.TEXT,
) -> None:
    """Predict who wins, issue by issue, from a case's factors and from precedents. It is a research aid.

    Example: akn-annotator predict --domain trade-secret --factors F6,F15,F16
    """
    from .analyst import Analyst

    if [bool(judgment), bool(factors), leave_one_out].count(True) != 1:
        raise UsageError("give one of a judgment, --factors (such as --factors F6,F15,F16) and --leave-one-out")
    options = {"cases": cases, "sentences": sentences, "representation": representation, "parser": parser}
    analyst = Analyst.of(config=config, language=language, domain=domain, any_topic=any_topic, **options)
    if leave_one_out:
        _print_scores(analyst.leave_one_out(), Format.JSONL if form == Form.JSON else Format.TABLE)
        return
    for record in analyst.predict_file(judgment) if judgment else [analyst.predict_factors(",".join(factors or ()))]:
        sys.stderr.writelines(f"note: {note}\n" for note in record.get("notes", ()))
        _print(record, _prediction_lines(analyst.domain, record), form)


def similar(
    judgment: JudgmentFile,
    index: Annotated[Path, typer.Argument(metavar="CORPUS.duckdb", help="Made by `index`.", show_default=False)],
    limit: Annotated[int, typer.Option(metavar="N", min=1, help="How many to list.")] = 10,
    domain: DomainName = None,
    sentences: Sentences = None,
    representation: RepresentationOption = None,
    parser: Parser = None,
    language: Language = None,
    config: Config = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Rank precedents by the factors that they share with a judgment, or else by authorities, facts and issues.

    The index has factors if its judgments were annotated with --enable factors.

    Example: akn-annotator similar case.xml corpus.duckdb
    """
    from .analyst import Analyst
    from .similar import Match

    options = {"sentences": sentences, "representation": representation, "parser": parser}
    matches = Analyst.of(config=config, language=language, domain=domain, **options).similar(judgment, index, limit)
    print_rows(Match._fields, (match._asdict() for match in matches), form)
    if not matches:
        print(
            "No other judgment in the index shares a factor or an authority with it, or words in its language.",
            file=sys.stderr,
        )


def train(
    data: Annotated[Path, typer.Argument(metavar="DECISIONS.jsonl", help="Labelled decisions.", show_default=False)],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The model to write.")],
    domain: Annotated[str | None, _file("A domain that labels whole decisions.", "NAME|FILE.ttl")] = None,
    labelled_by: Annotated[str, typer.Option(metavar="TEXT", help="Who labelled the data.")] = "not stated",
    licence: Annotated[str, typer.Option(metavar="TEXT", help="The data's licence.")] = "not stated",
    overwrite: Annotated[
        bool, typer.Option("--overwrite", metavar="", help="Replace a file that is not a model.")
    ] = False,
    config: Config = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Train a classifier for each of a domain's findings, and print its scores on decisions that were left out.

    Example: akn-annotator findings train decisions.jsonl --domain ptsd-claims -o ptsd.model
    """
    from .analyst import Analyst

    check_output(output, [data], overwrite=overwrite)
    model, scores = Analyst.of(config=config, domain=domain).train_findings(
        data, labelled_by=labelled_by, licence=licence
    )
    model.save(output)
    _print_scores(scores, form)
    print(f"Wrote {printable(str(output))}", file=sys.stderr)


def read(
    judgment: JudgmentFile,
    domain: Annotated[str | None, _file("A domain that labels whole decisions.", "NAME|FILE.ttl")] = None,
    model: Annotated[Path | None, _file("Made by `findings train`. Default: the domain's.", "FILE")] = None,
    language: Language = None,
    config: Config = None,
    form: FormOption = Form.TEXT,
) -> None:
    """Read which findings a court made, and the outcome that they amount to.

    Example: akn-annotator findings read decision.xml --domain ptsd-claims
    """
    from .analyst import Analyst

    for record in Analyst.of(config=config, language=language, domain=domain, model=model).read_findings(judgment):
        lines = [f"{name}: {each['value']} ({each['confidence']:.2f})" for name, each in record["findings"].items()]
        quoted = [f"    “{sentence}”" for sentence in record["evidence"]]
        _print(record, [f"Outcome: {record['outcome']}", *lines, *quoted, "", record["explanation"]], form)


def _prediction_lines(domain: "Domain", record: Mapping[str, Any]) -> Iterable[str]:
    yield f"Predicted winner: {record['winner']}"
    for name in record["factors"]:
        yield f"{name} {domain.label(name)} (for the {domain.factors[name].favours})"
        yield from (f"    “{sentence}”" for sentence in record.get("evidence", {}).get(name, ()))
    for paragraph in (*record["explanation"].splitlines(), record["notice"]):
        yield from ("", paragraph)


def _print(record: Mapping[str, Any], lines: Iterable[str], form: Form) -> None:
    with standard_output() as out:
        out.writelines([json_line(record)] if form == Form.JSON else (f"{printable(line)}\n" for line in lines))


def _print_scores(scores: Sequence["Tally"], form: Format) -> None:
    print_rows(scores[0]._fields, (score._asdict() for score in scores), form)
