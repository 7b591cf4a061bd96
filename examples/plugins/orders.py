"""Takes the role of a sentence from the part of the judgment that it is in."""

import akn_annotator as akn

ROLES = {"header": "Title", "background": "Fact", "motivation": "Reasoning", "decision": "Holding"}


@akn.hookimpl
def label_sentences(document, sentences):
    blocks = [document.blocks[index] for index in document.block_spans.locate(sentences.starts)]
    return [ROLES.get(block.part, {"Fact": 0.6, "Issue": 0.4}) for block in blocks]
