"""Pick the real Audit Court passages from the general training set, and relabel them in the Audit Court's classes.

The written Audit Court passages have few sums that belong to no class, and half of the real ones do.
Usage: python data/audit_court_from_general.py it.train.jsonl > real.jsonl
"""

import json
import sys
from pathlib import Path

# A class that is not here, such as Debt, has no sure counterpart: its amounts are left without a label.
CLASSES = {
    **dict.fromkeys(["Price", "Threshold", "Asset", "Income"], "JudiciaryAct"),
    "Compensation": "Compensation-Damage",
    "Penalty": "Sanction",
    "CourtFee": "CourtFee",
    "LegalCosts": "DefenseFee",
}

for line in Path(sys.argv[1]).read_bytes().splitlines():
    passage = json.loads(line)
    if "corte_conti" in passage["doc"]:
        for amount in passage["amounts"]:
            amount["class"] = CLASSES.get(amount.get("class"))
        print(json.dumps(passage))
