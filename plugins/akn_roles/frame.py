"""What the publisher's markup says about a judgment's frame: its caption, headings and signatures."""

from collections.abc import Sequence

import numpy as np

from akn_annotator import Spans
from akn_annotator.learning import Floats, Sample


def frame_hints(sample: Sample, ranges: Spans, labels: Sequence[str]) -> Floats:
    return np.zeros((len(ranges), len(labels)), np.float32)
