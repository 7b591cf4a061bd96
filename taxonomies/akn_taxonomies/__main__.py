"""Compile each shipped taxonomy's twin, which spares `annotate` the import of rdflib."""

from akn_annotator import compile_taxonomy

from . import register_taxonomies

for path in register_taxonomies():
    compile_taxonomy(path)
