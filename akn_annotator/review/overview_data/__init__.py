"""The overview's data, which is built from the summaries in the judgments' pages.

The overview opens with `data-facts.js` alone, and loads the other files when a filter or a row needs them.
"""
