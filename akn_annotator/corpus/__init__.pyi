from .money import EURO_RATES as EURO_RATES
from .money import Sum as Sum
from .money import comparable as comparable
from .money import distinct_sums as distinct_sums
