"""Running `check.py`, which measures the product through its command line and the XML that it writes."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
DATA = SHARED / "data"


class MeasurementError(Exception):
    """A figure is outside its bound, or could not be measured."""


def output_of(*command, **variables):
    """What a command prints, when run in the repository's root with this interpreter's programs first on the path."""
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", **variables}
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise MeasurementError(f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def check(*words):
    """The figures on the last line that `check.py` prints."""
    last = output_of(sys.executable, SHARED / "tools/check.py", *words).rstrip().rpartition("\n")[2]
    return {name: float(value) if "." in value else int(value) for name, value in re.findall(r"(\w+)=([\d.]+)", last)}
