#!/bin/sh
# Rebuilds the models for status, awards, payers and periods. Run it from the repository's root, after the models for
# roles and outcomes, which these read.
set -eu
data="${DATA:-../shared/data}"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

for language in ${LANGUAGES:-en it de fr es pt}; do
    for judgments in data/judgments/*-"$language".txt; do
        python data/with_text.py "$judgments"
    done > "$scratch/written-$language.jsonl"
    for labels in data/labels/awards-"$language".jsonl data/labels/status-"$language".jsonl; do
        [ ! -f "$labels" ] || python data/with_text.py "$labels" "$data"
    done > "$scratch/labels-$language.jsonl"

    for task in status award payer period; do
        set -- "$data/awards/$language.train.jsonl" --labelled-by model-labelled --licence "public court decisions" \
            "$scratch/written-$language.jsonl" --labelled-by "model-written and model-labelled" \
            --licence "written for this project"
        # Hardly any of the further real judgments orders a sum.
        case $task in status | award)
            set -- "$@" "$scratch/labels-$language.jsonl" --labelled-by model-labelled --licence "public court decisions"
        esac
        akn-annotator train "$task" "$@" --test "$data/awards/$language.dev.jsonl" --name "$task-$language" \
            -o "plugins/akn_languages/$language/$task-$language.model"
    done
done
