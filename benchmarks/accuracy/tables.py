"""The tables of the accuracy page and of the README, as rows of cells."""

from .record import LANGUAGES

EACH_LANGUAGE = {language: language for language in LANGUAGES}
AWARD_SETS = {"en": "en", "it": "it", "The other four": "de+fr+es+pt"}
PUBLIC_ROLES = {"VetClaims": "bva", "BUILD": "build", "Law-AI": "lawai", "MARRO": "marro-uk", "ADELE": "it-vat"}
CITATION_SETS = {"UK, Commonwealth": "uk+commonwealth", "US": "us", "ECLIs": "eu", "EU law": "eu-law", "Italy": "it"}
FORMATS = {"UK, Word": "uk-docx", "EU, HTML": "eu-html", "Italy, PDF": "it-pdf", "Italy, text": "it-text"}
FIRST_SIGHT = {"uk+commonwealth": 0.964, "us": 0.903, "eu": 1.0, "eu-law": 0.943, "it": 0.944}
"""The recall of citations before any error on these sets had been read. It cannot be measured again."""


def _marked(*languages):
    """The columns of all languages, with a dagger on those in which judgments are held out, and not courts."""
    return {language + "†" * (language in languages): language for language in LANGUAGES}


def _cell(form, figures):
    """A cell is empty if its set has no such figure."""
    try:
        return form.format_map(figures)
    except KeyError:
        return ""


def _table(record, corner, columns, *rows):
    """A row has its heading, the measurement whose name each column completes, and the form of its cells."""
    body = (
        [heading, *(_cell(form, record[f"{name}/{each}"]) for each in columns.values())] for heading, name, form in rows
    )
    return [[corner, *columns], *body]


def _reviews(record):
    def row(heading, name, figure):
        own = record[f"review/{name}"]
        shares = record[name][figure], own[f"{figure}_part"], own[f"{figure}_all"]
        return [heading, *(f"{share:.2f}" for share in shares), f"{own['tokens_part']:,}"]

    return [
        ["Dev set", "No review", "Share 0.3", "Share 1", "Tokens at 0.3"],
        row("Roles, en", "roles/en", "accuracy"),
        row("Roles, it", "roles/it", "accuracy"),
        row("Roles, VetClaims", "roles/public/bva", "accuracy"),
        row("Exact classes, en", "amounts/en", "accuracy"),
        row("Totals found, en", "awards/en", "found"),
        row("Outcomes, en", "awards/en", "outcome"),
    ]


def page_tables(record):
    record = record | {f"first-sight/{name}": {"recall": recall} for name, recall in FIRST_SIGHT.items()}
    return {
        "awards": _table(
            record,
            "Dev sets",
            AWARD_SETS,
            ("Judgments", "awards", "{judgments}"),
            ("Status", "awards", "{status:.2f}"),
            ("Found", "awards", "{found:.2f}"),
            ("Trusted", "awards", "{trusted:.2f}"),
            ("Payer", "awards", "{payer:.2f}"),
        ),
        "awards-by-court": _table(
            record,
            "Unseen courts",
            _marked("it"),
            ("Judgments ordering a sum", "awards-by-court", "{orders}"),
            ("Status", "awards-by-court", "{status:.2f}"),
            ("Found", "awards-by-court", "{found:.2f}"),
            ("Trusted", "awards-by-court", "{trusted:.2f}"),
        ),
        "outcomes": _table(
            record,
            "Unseen courts",
            _marked("it", "pt"),
            ("Judgments", "outcomes", "{judgments:,}"),
            ("Accuracy", "outcomes", "{accuracy:.2f}"),
            ("Accuracy at confidence ≥0.8", "outcomes", "{sure_right:.2f}"),
        ),
        "amounts": _table(
            record,
            "Dev sets",
            EACH_LANGUAGE,
            ("Amounts", "amounts", "{amounts:,}"),
            ("Recall", "amounts", "{recall:.3f}"),
            ("Precision", "amounts", "{precision:.3f}"),
        ),
        "classes": _table(
            record,
            "General taxonomy",
            _marked("it"),
            ("Dev sets: exact", "amounts", "{accuracy:.2f}"),
            ("Off branch", "amounts", "{off_branch:.2f}"),
            ("Likeliest class: exact", "amounts-likeliest", "{accuracy:.2f}"),
            ("Likeliest class: off branch", "amounts-likeliest", "{off_branch:.2f}"),
            ("Unseen courts: amounts", "classes-by-court", "{amounts:,}"),
            ("Exact", "classes-by-court", "{accuracy:.2f}"),
            ("Off branch", "classes-by-court", "{off_branch:.2f}"),
        ),
        "roles": _table(
            record,
            "Model-labelled",
            EACH_LANGUAGE,
            ("Unseen courts", "roles-by-court", "{courts}"),
            ("Sentences", "roles-by-court", "{sentences:,}"),
            ("Accuracy", "roles-by-court", "{accuracy:.2f}"),
            ("Mean confidence", "roles-by-court", "{confidence:.2f}"),
            ("Dev sets: sentences", "roles", "{sentences:,}"),
            ("Accuracy", "roles", "{accuracy:.2f}"),
        ),
        "public-roles": _table(
            record,
            "Labelled by people",
            PUBLIC_ROLES,
            ("Sentences", "roles/public", "{sentences:,}"),
            ("Accuracy", "roles/public", "{accuracy:.2f}"),
        ),
        "sentences": _table(
            record,
            "Labelled by people",
            {language: language for language in ("en", "it", "es", "pt")},
            ("Boundaries", "sentences", "{boundaries:,}"),
            ("F1", "sentences", "{f1:.3f}"),
        ),
        "citations": _table(
            record,
            "Dev sets",
            CITATION_SETS,
            ("Citations", "citations", "{citations}"),
            ("Recall on first sight", "first-sight", "{recall:.3f}"),
            ("Recall", "citations", "{recall:.3f}"),
            ("Precision", "citations", "{precision:.3f}"),
            ("Right identifier", "citations", "{identifier:.3f}"),
        ),
        "converting": _table(
            record,
            "Source",
            FORMATS,
            ("Files", "convert", "{files}"),
            ("Words, F1", "convert", "{words:.3f}"),
            ("Paragraph numbers kept", "convert", "{numbers:.3f}"),
            ("Unbroken paragraphs", "convert", "{unbroken:.3f}"),
            ("Right date", "convert", "{date:.3f}"),
            ("Parties' words, F1", "convert", "{parties:.3f}"),
        ),
        "reviews": _reviews(record),
    }


def readme_tables(record):
    def link(words, anchor):
        return f"[{words}](docs/accuracy.md#{anchor})"

    head, *rows = _table(
        record,
        "Held-out, model-labelled judgments",
        EACH_LANGUAGE,
        (f"{link('Amounts', 'amounts')}: recall", "amounts", "{recall:.3f}"),
        ("Amounts: precision", "amounts", "{precision:.3f}"),
        (f"{link('Classes', 'amount-classes')}: exact", "amounts", "{accuracy:.2f}"),
        ("Classes: wrong branch", "amounts", "{off_branch:.2f}"),
        ("Classes: exact, cross-validated", "classes-by-court", "{accuracy:.2f}"),
        (f"{link('Roles', 'roles')} right, unseen courts", "roles-by-court", "{accuracy:.2f}"),
    )
    # Too few judgments in each of the last four languages order a sum, so they are scored together.
    _, *orders = _table(
        record,
        "",
        AWARD_SETS,
        (f"{link('Totals ordered', 'awards')} exactly right", "awards", "{found:.2f}"),
        (f"{link('Outcomes', 'outcomes')} right", "awards", "{outcome:.2f}"),
    )
    return {"accuracy": [head, *([*row[:-1], f"{row[-1]} in these four", "", "", ""] for row in orders), *rows]}
