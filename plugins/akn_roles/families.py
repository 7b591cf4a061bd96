"""Families of cue words, which let the second stage treat a rare "si duole" as it does a common "sostiene".

They matter where labelled sentences are few. What each family means for the labels is learned.
"""

import numpy as np
from numpy.typing import NDArray

from akn_annotator import Spans, tokenize
from akn_annotator.learning import Floats

from .features import BITS, Features, running_features

# An entry is a word, a pair (nel_caso), a word's first five letters (lamen-) or its last four (-ebbe).
_FAMILIES = {
    "it": {
        "asserting": """lamen- eccep- sosti- soste- deduc- dedot- denun- contesta contestano contestava
            contestavano contestando assume assumono assumeva assumendo invoc- duole dolgono doleva doluto doluta insis-
            chied- chies- asser- ribad- adduc- addot- obiet- suo_dire suo_avviso loro_avviso loro_dire prospetta
            prospettato prospettando censura censurano censurato censurando argomenta argomentando""",
        "parties": """ricorrente ricorrenti appellante appellanti appellato appellata procura procuratore difesa
            difensore convenuto convenuta convenuti attore attori attrice resistente resistenti requirente opponente
            opposta contribuente controricorrente rimettente""",
        "this court": """collegio questa_corte questa_sezione questa_commissione questo_giudice questo_tribunale
            giudicante""",
        "outcomes": """fondato fondata fondati fondate infon- inamm- accol- accog- riget- respi- assor- improcedibile
            disat- pregio""",
        "must": "va vanno deve devono debbono merita meritano meritevole occorre",
        "cannot": "non_può non_possono non_appare non_risulta non_sussiste non_rileva non_è né",
        "reported speech": "-ebbe -bero",
        "past tenses": """aveva avevano era erano veniva venivano fu furono -tava -vano -cava -gava -nava -rava -lava
            -iava -zava -sava -mava -dava -vava -neva -deva -geva -ceva -teva -tiva -uiva -riva -rono""",
        "precedents": "cass cfr sez ss uu sent giurisprudenza giurisprudenziale orientamento multis plurimis nomof-",
        "statutes": "art artt articolo comma commi lgs legge decreto",
        "providing": "prevede prevedono dispone stabilisce recita sancisce statuisce disciplina prescrive",
        "this case": "nel_caso di_specie nella_specie fattispecie in_esame",
        "concluding": """pertanto quindi dunque consegue conseguentemente ne_deriva ne_discende in_definitiva
            in_conclusione""",
        "arguing": "infatti invero peraltro tuttavia orbene ebbene del_resto difatti semmai evidente",
        "lower court": """primo_giudice primi_giudici prime_cure ctr ctp territoriale sentenza_impugnata primo_grado
            gravata tar""",
        "dates": """in_data gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre
            dicembre""",
        "grounds": "motivo motivi doglianza doglianze censure eccezione violazione erroneità erroneamente",
    }
}


def family_table(language: str) -> NDArray[np.uint8]:
    """For each hashed feature, its family's number or 0; empty for a language without families."""
    if language not in _FAMILIES:
        return np.zeros(0, np.uint8)
    table = np.zeros(1 << BITS, np.uint8)
    for number, entries in enumerate(_FAMILIES[language].values(), 1):
        for entry in entries.split():
            text = entry.strip("-").replace("_", " ")
            for spelling in (text, text.capitalize()):
                rows = running_features(tokenize(spelling), Spans.of(()))
                by_sign = {"_" in entry: rows.pair, entry[0] == "-": rows.suffix, entry[-1] == "-": rows.stem}
                table[by_sign.get(True, rows.word)[-1]] = number
    return table


def family_cues(features: Features, table: NDArray[np.uint8]) -> Floats:
    """A row for each family and a column for each sentence: the higher, the earlier the family's first word."""
    ranges = features.ranges
    cues = np.zeros((table.max(initial=0), len(ranges)), np.float32)
    if len(table):
        numbers = np.concatenate([table.take(rows) for rows in features.running])
        hits = np.flatnonzero(numbers > 0)
        tokens = hits % len(features.running.word)
        owners = ranges.locate(tokens)
        inside = (owners >= 0) & (tokens < ranges.ends[owners])
        hits, tokens, owners = hits[inside], tokens[inside], owners[inside]
        np.maximum.at(cues, (numbers[hits] - 1, owners), 60 / (30 + tokens - ranges.starts[owners]).astype(np.float32))
    return cues
