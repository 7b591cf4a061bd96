"""Each page's commands and code run, in order, in a folder that has only `examples/`."""

import json
import os
import re
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import pytest

from tests.asking.support import chat_server, completion, saying, schema_of
from tests.support import EXAMPLES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.DOTALL | re.MULTILINE)
# These install something, or need a server or the shared data. Other tests and CI cover them.
NOT_RUN = re.compile(r"^(pip|make|dask|git|cd|\.|source) |\.\./shared|benchmarks/| publish |--scheduler|--responses")
PRINTED = {
    "learning.md": "9.400,00 EUR Finance",
    "language-model.md": r"(?s)model-labelled by my-model.*Counter\(\) \[\]",
    "plugins.md": r"within 28 days +28 +day",
    "citations.md": r"(?s)\[2013\] EWCA Civ 9120 +Case.*en-sentencing.xml.*~s27.*it-[\w-]+.xml.*~art1226",
}
WRITTEN = {
    "learning.md": {"out/de-urteil.xml": b'class="role-Holding"', "roles-de.png": b"\x89PNG"},
    "factors.md": {"out/factors/trade-secret.xml": b'ann:evidence="#factor-trade-secret-F4"'},
}


@pytest.fixture(scope="module")
def chat_url():
    """The address of a stand-in for a language model, which gives the labels of each task in turn."""

    def answer(request):
        content = saying()(body := json.loads(request.body))
        for task, labels in schema_of(body).get("$defs", {}).items():
            content[task] = dict(zip(content[task], cycle(labels["enum"])))
        return 200, json.dumps(completion(content)).encode()

    with chat_server(answer) as (url, _):
        yield url


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, chat_url):
    (tmp_path / "examples").symlink_to(EXAMPLES)
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    printed, env["NO_PROXY"] = "", "127.0.0.1"
    for language, title, code in BLOCK.findall(page.read_text("utf-8").replace("http://localhost:8080/v1", chat_url)):
        lines = [line for line in code.replace("\\\n", "").splitlines() if not NOT_RUN.search(line)]
        command = {"sh": ["sh", "-ec", "\n".join(lines)], "python": [sys.executable, "-c", code]}.get(language)
        if title:
            (tmp_path / title).write_text(code, "utf-8")
        elif command:
            done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
            assert done.returncode == 0, f"{code}\n{done.stderr}"
            printed += done.stdout
    assert re.search(PRINTED.get(page.name, ""), printed)
    for name, content in WRITTEN.get(page.name, {}).items():
        assert content in (tmp_path / name).read_bytes()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
