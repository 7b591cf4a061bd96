"""A small corpus, and a stand-in for a language model that answers from a table."""

import csv
import json
import re
from contextlib import contextmanager
from pathlib import Path

from akn_annotator import Settings, read
from akn_annotator.batch import Options, annotate_files
from akn_annotator.review import ModelReview
from tests.corpus.servers import serving
from tests.support import judgment

MODEL = "org/large:7b"
ORDER = (
    "<p>The claimant claims £9,000 for the roof.</p>"
    "<p>I assess the loss at £4,000, and interest on it at £150.</p>"
    "<p>The claim is allowed. The defendant must pay the claimant £4,150.</p>"
    "<p>The defendant must pay the costs, assessed at £800.</p>"
)


def numbered(count):
    """Judgments that differ in their text."""
    return {f"{n}.xml": ORDER.replace("the roof", f"roof number {n}") for n in range(count)}


class Corpus:
    def __init__(self, folder, bodies=None, settings=None, **facts):
        self.plain, self.annotated, self.answers = folder / "plain", folder / "annotated", folder / "answers.csv"
        self.settings = settings or Settings()
        self.plain.mkdir()
        for name, body in (bodies or {"a.xml": ORDER}).items():
            (self.plain / name).write_bytes(judgment(body, uri=f"/akn/{name}", **facts))
        self.annotate()

    def annotate(self, *corrections, force=False):
        options = Options(corrections=corrections, force=force, jobs=1)
        return annotate_files([self.plain], self.annotated, settings=self.settings, options=options)

    def review(self, **options):
        options = {"model": MODEL, "share": 1, "jobs": 1, "settings": self.settings, **options}
        return ModelReview(self.annotated, self.answers, **options)

    def requests(self, **options):
        self.review(**options).write_requests(path := self.plain.parent / "requests.jsonl")
        return [json.loads(line) for line in path.read_bytes().splitlines()]

    def respond(self, answer, **options):
        """Go through the batch files. `answer` takes a request's body, and returns the content of its answer."""
        lines = [response_line(each, completion(answer(each["body"]))) for each in self.requests(**options)]
        (path := self.plain.parent / "responses.jsonl").write_text("".join(lines), "utf-8")
        return self.review(**options).read_responses(path)

    def judgment(self, name="a.xml"):
        return read(self.annotated / name)[0]

    def rows(self):
        return rows_of(self.answers)


def rows_of(path, **dialect):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def save(path, rows, **dialect):
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


def schema_of(body):
    return body["response_format"]["json_schema"]["schema"]


def tagged(body):
    """The text of each tagged item, by its name."""
    text = body["messages"][-1]["content"]
    found = re.finditer(r"<([sm]\d+)>(?=(.*?)</\1>)", text, re.DOTALL)
    return {each[1]: re.sub(r"</?[sm]\d+>", "", each[2]) for each in found}


def saying(awards=(), **labels):
    """Make a model that gives each task one label, or else its first. An award is a sum's words, or those and terms."""

    def answer(body):
        schema, content = schema_of(body), {}
        keys = {text: key for key, text in tagged(body).items()}
        for task, part in schema["properties"].items():
            if task == "award":
                pairs = [(each, {}) if isinstance(each, str) else each for each in awards]
                terms = {"payer": "respondent", "period": "once", "times": 1}
                content[task] = [{"mention": keys.get(text, text), **terms, **own} for text, own in pairs]
            elif task in schema.get("$defs", ()):
                content[task] = dict.fromkeys(part["properties"], labels.get(task, schema["$defs"][task]["enum"][0]))
            else:
                content[task] = labels[task] if task in labels else part["enum"][0]
        return content

    return answer


def completion(content, finish="stop", **more):
    text = content if isinstance(content, str) else json.dumps(content)
    return {"model": "served", "choices": [{"finish_reason": finish, "message": {"content": text}}], **more}


def response_line(request, body):
    line = {"custom_id": request["custom_id"], "response": {"status_code": 200, "body": body}, "error": None}
    return json.dumps(line) + "\n"


def good(request, **more):
    return 200, json.dumps(completion(saying()(json.loads(request.body)), **more)).encode()


@contextmanager
def chat_server(answer=good):
    """Gives a server's URL, and the list of the requests that it has had."""
    had = []

    def respond(request):
        had.append(request)
        return answer(request)

    with serving(respond) as url:
        yield f"{url}/v1", had
