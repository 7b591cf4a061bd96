#!/bin/sh
# Rebuilds the amount models. Run it from the repository root; DATA is the folder of labelled data.
set -eu

amounts="${DATA:-../shared/data}/amounts"
models=plugins/akn_amount_classes/models
real="public court decisions; each passage's source is named in its doc field"
own="written for this project, and under its licence"

# One misread judgment gives many errors at once, so both models are softened; the Italian one has fewer to learn from.
for pair in en:0.8 it:0.6; do
    language=${pair%:*}
    akn-annotator train amounts "$amounts/$language.train.jsonl" "data/amounts/general-$language.jsonl" \
        --taxonomy general --name "amounts-general-$language" -o "$models/amounts-general-$language.model" \
        --labelled-by "model-labelled" --licence "$real" \
        --labelled-by "model-written and model-labelled" --licence "$own" \
        --set written=model-written/ --set "sharpness=${pair#*:}" --test "$amounts/$language.dev.jsonl"
done

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
python3 data/audit_court_from_general.py "$amounts/it.train.jsonl" > "$scratch/audit-court-real.jsonl"

# Written passages follow their cues more closely than real ones do, so the penalties are lower.
akn-annotator train amounts "$amounts/audit-court.train.jsonl" data/amounts/audit-court-it.jsonl \
    "$scratch/audit-court-real.jsonl" \
    --taxonomy audit-court --name amounts-audit-court-it -o "$models/amounts-audit-court-it.model" \
    --labelled-by "model-written and model-labelled" --licence "$own" \
    --labelled-by "model-written and model-labelled" --licence "$own" \
    --labelled-by "model-labelled in the general classes, then mapped by a table" --licence "$real" \
    --set penalty=0.4 --set cue_penalty=0.2 --test "$amounts/audit-court.dev.jsonl"
