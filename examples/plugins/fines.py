"""Calls a sum a Penalty if the word "fine" is near, and leaves the others at the root."""

import akn_annotator as akn


@akn.hookimpl
def classify(contexts, taxonomy):
    if "Penalty" not in taxonomy.concepts:
        return None  # the next plugin's turn
    near = [any(word.text in ("fine", "fined") and word.distance <= 5 for word in each.words) for each in contexts]
    return [{"Penalty": 0.9, "Compensation": 0.1} if is_near else taxonomy.root.name for is_near in near]
