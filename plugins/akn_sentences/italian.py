"""Italian words, in lower case, for Italian and Swiss courts. `lexicon` says what each table means."""

_TITLES = """
    avv avvti sig sigg sigra dott dottssa ing arch geom rag on proff mons egr gent spett ill pres cons sost
    magg ten mar brig isp cav comm
"""
_SIGNALS = "conf c.d vd vds es cd cosidd rif"
_CURRENCIES = "fr frs sfr lit"
_PARTS = """
    art artt co cpv lett let nn nr num par parr pag pagg pg pp cap capp tit vol doc docc fasc prot sent sentt ord
    ordd consid cons cif tab fig fol fg mapp part sub segg seg ss rv rep racc reg ric ud ult
"""
_LAWS_AND_COURTS = """
    cass sez sezz civ pen lav trib app giur giurisd giurisdiz cost cod proc disp att trans prel lgs lgt dlgs leg legisl
    decr delib det circ dir min ad plen un uu riun centr contr cont amm ammin pret giust giud gen prov region
    conv mod modif succ integr mm cc cp cpc cpp cpa cgc cfr dl dm dpr dpcm rd rdl tu gazz uff suppl ed
    crim fall nav strad ass rel est sen dep pubbl ist soc coop az ag sp spa srl snc sas rg rgn rgr rgnr
    dd gg mq mc ha ca tel loc fraz str st sc rappr dom elett res sott imp inf sup ecc
"""
_MONTHS = "genn feb febbr apr giu lug sett ott nov dic"

WORDS = {
    "prefix": f"{_TITLES} {_SIGNALS}",
    "short": f"{_PARTS} {_LAWS_AND_COURTS} {_MONTHS}",
    "numbering": f"all no id euro lire {_CURRENCIES}",
    "final": "ecc c.c c.p p.c p.p g.c cc cp cpc cpp cpa cgc cost civ pen segg ss cit mq gg",
    "opener": """
        a accoglie ad afferma aggiunge agli ai al all alla alle allo altrettanto analogamente anche ancora anzi
        anzitutto appare assume attraverso avendo avverso ben che chiede ci ciò circa col come compensa comunque con
        conclude condanna conseguentemente considerato contestualmente contrariamente contro cosi così costituisce da
        dagli dai dal dall dalla dalle dallo dato deduce degli dei del dell della delle dello detta dette detti detto
        deve devono di dichiara difatti dispone diversamente donde dopo dunque durante e ebbene ed egli ella entrambi
        era essa esse essendo essi esso fra giova già gli ha hanno i il in infatti infine innanzitutto inoltre invece
        invero l la laddove lamenta le lo ma mediante mentre ne negli nei nel nell nella nelle nello nemmeno neppure
        nessun nessuna non nondimeno nonostante nulla né occorre ogni oltre ora orbene ordina osserva parimenti per
        peraltro perciò pertanto però più poi poiché posto preliminarmente premesso prima proprio pur qualora quando
        quanto quest questa queste questi questo qui quindi resiste respinge resta rigetta rileva rilevato risulta
        ritenuto ritiene se sebbene secondo segnatamente sempre senza si sia sicché siffatta siffatto solo sono
        sostiene sotto stante su successivamente sugli sui sul sull sulla sulle sussiste sussistono tale tali tanto tra
        trattandosi trattasi tuttavia tutte tutti tutto un una uno va vale vi viceversa vista viste visti visto è
    """,
}
