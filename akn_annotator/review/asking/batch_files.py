"""Requests and responses as files in the OpenAI batch format."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import InputError, UsageError
from ...files.collection import Member
from ...files.rows import Origin, Row, json_rows
from ...marks.anchors import AnchoredBlocks, with_surroundings
from ...marks.judgment import Judgment
from ..form import checked_reviewer
from .answers import MALFORMED, Answer, Dropped, content_of, read_answer, tokens_of
from .planning import Planner
from .requests import Request, RequestId, Requests, text_digest
from .topics import TERMS, Topic, topics_of

OPENING = b'{"custom_id":'
NO_JUDGMENT = "for no judgment among these files"
OTHER_QUESTIONS = "not to the questions that the judgment now has"


def request_line(request: Request, model: str, options: Mapping[str, Any]) -> bytes:
    call = {"method": "POST", "url": "/v1/chat/completions", "body": request.body(model, options)}
    text = json.dumps({"custom_id": str(request.id), **call}, ensure_ascii=False, separators=(",", ":"))
    # Some readers take these three for the ends of lines.
    for sign in "\x85\u2028\u2029":
        text = text.replace(sign, f"\\u{ord(sign):04x}")
    return text.encode() + b"\n"


class Response(NamedTuple):
    id: RequestId
    completion: Any
    model: str

    @property
    def tokens(self) -> tuple[int, int]:
        return tokens_of(self.completion) or (0, 0)


def read_responses(paths: Iterable[Path], model: str, failed: list[InputError]) -> list[Response]:
    """Read the responses. A line that is none, or that says that its request failed, goes to `failed`."""
    responses, faults = [], len(failed)
    for path in paths:
        try:
            for row in json_rows(path, failed.append):
                try:
                    responses.append(_response(row, model))
                except InputError as error:
                    failed.append(error)
        except InputError as error:
            raise UsageError(str(error)) from error
        if not responses and len(failed) == faults:
            raise UsageError(f"{path}: the file is empty")
    return responses


def _response(row: Row, model: str) -> Response:
    fields, origin = row.fields, row.origin
    if not (identifier := RequestId.parse(fields.get("custom_id"))):
        raise row.error("its custom_id is not one that --requests wrote")
    if "body" in fields and "response" not in fields:
        raise UsageError(f"{origin}: this is a request; give the file of responses that came back for it")
    response = fields["response"] if isinstance(fields.get("response"), dict) else {}
    body = response["body"] if isinstance(response.get("body"), dict) else {}
    if (error := fields.get("error") or body.get("error")) or str(response.get("status_code", 200)) != "200":
        said = error.get("message") if isinstance(error, dict) else error
        raise row.error(f"the request failed: {' '.join(str(said or response.get('status_code')).split())[:300]}")
    if not body:
        raise row.error('it has no chat completion under "response" and "body"')
    return Response(identifier, body, model or _named_model(body, origin))


def _named_model(body: Mapping[str, Any], origin: Origin) -> str:
    try:
        return checked_reviewer(body["model"].strip() if isinstance(body.get("model"), str) else "")
    except ValueError:
        raise UsageError(f"{origin}: the response does not name its model; give --ask-model") from None


class Matcher:
    """Finds the questions that responses answer, by making their requests again. Each worker has its own copy."""

    def __init__(self, responses: Sequence[Response], planner: Planner) -> None:
        self._planner = planner
        self._by_text: dict[str, list[tuple[int, Response]]] = defaultdict(list)
        for number, response in enumerate(responses):
            self._by_text[response.id.text].append((number, response))

    def __call__(self, member: Member, judgments: Sequence[Judgment]) -> list[tuple[int, Answer]]:
        """Return each answer with the number of its response."""
        return [
            pair for judgment, around in with_surroundings(judgments) for pair in self._of(member, judgment, around)
        ]

    def _of(self, member: Member, judgment: Judgment, around: AnchoredBlocks) -> Iterator[tuple[int, Answer]]:
        if not (own := self._by_text.get(text_digest(judgment))):
            return
        resources = self._planner.resources
        for number, response in own:
            try:
                content = content_of(response.completion)
                topics = topics_of(judgment, resources, content.keys() or [""])
                asked = _asked(content, topics, is_whole=bool(response.id.length))
                maker = Requests(member, around, topics, resources.kinds)
                request = maker.about_whole(content, response.id.length) if response.id.length else maker.about(asked)
                if request.id != response.id:
                    raise Dropped(OTHER_QUESTIONS if request.id.questions == response.id.questions else MALFORMED)
            except Dropped as reason:
                yield number, Answer.none(response.id.questions, str(reason))
                continue
            answer = read_answer(request, response.completion, response.model)
            is_known = self._planner.answered.has(member, request.id, response.model)
            yield number, answer._replace(rows=[]) if is_known else answer


def _asked(content: Mapping[str, Any], topics: Mapping[str, Topic], *, is_whole: bool) -> dict[Topic, list[str]]:
    """Say which items an answer speaks of. Raises Dropped if no request can have asked about them."""
    fitting = {name for name, topic in topics.items() if topic.is_whole == is_whole and name not in TERMS}
    if not content or content.keys() - fitting:
        raise Dropped(MALFORMED)
    if is_whole:
        return {}
    if not all(
        isinstance(own, dict) and own and own.keys() <= topics[name].items.keys() for name, own in content.items()
    ):
        raise Dropped(MALFORMED)
    return {topics[name]: list(own) for name, own in content.items()}
