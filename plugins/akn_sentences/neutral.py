"""Words that courts share across languages. `lexicon` says what each table means."""

WORDS = {
    "prefix": "cf cfr vs prof dr mme mlle mmes",
    "short": "eur chf usd gbp cit loc op seq seqq sqq",
    "final": "etc ibid ibidem ltd inc",
    "roman": """
        i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx xxi xxii xxiii xxiv xxv xxvi xxvii
        xxviii xxix xxx
    """,
}

# Titles stand before a name, so no text shows that they are abbreviations: they must be listed.
OTHER_LANGUAGES = {
    "prefix": "mr mrs ms sr sra srta dra dña excmo excma ilmo ilma hr mgr dhr mevr vgl bzw gem κκ βλ πρβλ",
    "short": "art arts artt abs nr no par para pp st vol cass civ crim soc sez co αρ αριθ αριθμ άρθρ αρθρ παρ σελ εδ",
}
