from .rows import CorrectionRow as CorrectionRow
from .rows import is_corrections_file as is_corrections_file
from .rows import read_corrections as read_corrections
