from .rows import CorrectionRow as CorrectionRow
