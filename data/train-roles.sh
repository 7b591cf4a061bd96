#!/bin/sh
# Rebuilds the shipped role models, byte for byte. Run it from the repository's root.
set -eu
shared=$(realpath "${DATA:-../shared/data}")
data=$shared/roles
models=plugins/akn_languages
others="it de fr es pt"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

for language in $others; do
    python data/with_text.py "data/labels/roles-$language.jsonl" "$shared" > "$scratch/roles-$language.jsonl"
done

# The ADELE project's tax decisions state no licence, and are kept for testing, as public/it-vat.dev.jsonl.
grep -v '"doc": "adele-project/italianVAT/' "$data/it-courts.train.jsonl" > "$scratch/it-courts.train.jsonl"

labels="model-labelled"
public="public court decisions"

akn-annotator train roles "$data/en.train.jsonl" "$data/en-courts.train.jsonl" "$data/public/bva.train.jsonl" \
    --label-field role \
    --labelled-by "$labels" \
    --licence "$public; 66 texts via BUILD (OpenNyAI, CC BY-SA 4.0), 28 via MARRO and 15 via VetClaims (MIT)" \
    --labelled-by "$labels" --licence "$public" \
    --labelled-by "LLT Lab, Hofstra University (LLTLab/VetClaims-JSON), mapped to our roles" --licence "MIT" \
    --test "$data/en-courts.dev.jsonl" --name roles-en -o "$models/en/roles-en.model"

# Takes a language other than English, then further options.
train() {
    code=$1
    shift
    if [ "$code" = it ]; then
        set -- "$@" "$scratch/it-courts.train.jsonl" data/roles/it.jsonl \
            --labelled-by "$labels" --licence "$public" \
            --labelled-by "$labels" --licence "$public" \
            --labelled-by "$labels" --licence "$public" \
            --labelled-by "model-written and model-labelled" --licence "written for this project"
    else
        set -- "$@" --labelled-by "$labels" --licence "$public"
    fi
    akn-annotator train roles "$data/$code.train.jsonl" "$scratch/roles-$code.jsonl" "$@"
}

# Each language drafts a second stage from the English one, and then starts again from the other languages' drafts.
for language in $others; do
    train "$language" --set "base=$models/en/roles-en.model" --no-score \
        --name "draft-$language" -o "$scratch/draft-$language.model" > /dev/null
done
for language in $others; do
    drafts=$(printf '%s\n' "$scratch"/draft-*.model | grep -v "/draft-$language.model" | paste -sd,)
    train "$language" --set "base=$drafts" --test "$data/$language.dev.jsonl" \
        --name "roles-$language" -o "$models/$language/roles-$language.model"
done
