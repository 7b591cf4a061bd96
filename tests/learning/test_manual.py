import re
import shlex

import pytest
from typer.testing import CliRunner

from akn_annotator.cli.app import make_app
from tests.support import EXAMPLES, ROOT

pytest.importorskip("spacy")


def test_the_examples_run(tmp_path, monkeypatch, capsys):
    (tmp_path / "examples").symlink_to(EXAMPLES)
    monkeypatch.chdir(tmp_path)
    blocks = dict.fromkeys(["sh", "python"], "")
    for language, code in re.findall(r"```(sh|python)\n(.*?)```", (ROOT / "docs/learning.md").read_text("utf-8"), re.S):
        blocks[language] += code
    app = make_app()
    for line in blocks["sh"].splitlines():
        done = CliRunner().invoke(app, shlex.split(line)[1:], catch_exceptions=False)
        assert done.exit_code == 0, line
    assert b'class="role-Holding"' in (tmp_path / "out/de-urteil.xml").read_bytes()
    assert (tmp_path / "roles-de.png").read_bytes().startswith(b"\x89PNG")
    exec(blocks["python"], {})
    assert "9.400,00 EUR Finance" in capsys.readouterr().out
