#!/bin/sh
# Rebuilds the amount models. Run it from the repository root; DATA is the folder of labelled data.
# LANGUAGES chooses some of them, and DERIVE names a folder in which to write the training files in place of training.
set -eu

data="${DATA:-../shared/data}"
models=plugins/akn_languages
real="public court decisions; each text's source is named in its doc field"
own="written for this project"
written="model-written and model-labelled"
scratch="${DERIVE:-$(mktemp -d)}"
mkdir -p "$scratch"
[ -n "${DERIVE:-}" ] || trap 'rm -r "$scratch"' EXIT

train() {
    [ -n "${DERIVE:-}" ] || akn-annotator train amounts "$@"
}

for language in ${LANGUAGES:-en it de fr es pt}; do
    judgments="$data/awards/$language.train.jsonl"
    passages="$data/amounts/$language.train.jsonl"
    labels="$scratch/labels-$language.jsonl"
    python data/with_text.py "data/labels/awards-$language.jsonl" "$data" > "$labels"
    python data/with_text.py "data/judgments/written-$language.txt" > "$scratch/written-$language.jsonl"
    case $language in
    en) # English has the most features, so its weights are rounded the most.
        python data/amounts/without_repeats.py "$passages" "$judgments" "$labels" > "$scratch/passages-en.jsonl"
        set -- "$judgments" --labelled-by model-labelled --licence "$real" "$scratch/passages-en.jsonl" \
            --set step=0.0625 --set cue_penalty=1.5
        ;;
    it) # The passages hold the amounts of the whole judgments, and more. Written amounts are twice as many.
        # The cues were revised after reading errors on these documents, so they are held down more.
        python data/amounts/without_repeats.py "$labels" "$passages" > "$scratch/rest.jsonl"
        mv "$scratch/rest.jsonl" "$labels"
        set -- "$passages" --set step=0.03125 --set cue_penalty=3 --set written_weight=0.2
        ;;
    *) set -- "$judgments" --set step=0.03125 --set cue_penalty=1.5 ;;
    esac
    train "$@" --labelled-by model-labelled --licence "$real" \
        "$labels" --labelled-by model-labelled --licence "$real" \
        "$scratch/written-$language.jsonl" --labelled-by "$written" --licence "$own" \
        "data/amounts/general-$language.jsonl" --labelled-by "$written" --licence "$own" \
        --taxonomy general --name "amounts-general-$language" \
        --set penalty=0.4 --set written=model-written/ --set court_parts=5 \
        --test "$data/awards/$language.dev.jsonl" -o "$models/$language/amounts-general-$language.model"

    [ "$language" = it ] || continue
    python data/audit_court_from_general.py "$data/amounts/it.train.jsonl" > "$scratch/audit-court-real.jsonl"
    # Written passages follow their cues more closely than real ones do, so the cues' penalty is lower.
    train \
        "$data/amounts/audit-court.train.jsonl" --labelled-by "$written" --licence "$own" \
        data/amounts/audit-court-it.jsonl --labelled-by "$written" --licence "$own" \
        "$scratch/audit-court-real.jsonl" --labelled-by "model-labelled in the general classes, then mapped by a table" \
        --licence "$real" \
        --taxonomy audit-court --name amounts-audit-court-it --set penalty=0.4 --set cue_penalty=0.2 \
        --test "$data/amounts/audit-court.dev.jsonl" -o "$models/it/amounts-audit-court-it.model"
done
