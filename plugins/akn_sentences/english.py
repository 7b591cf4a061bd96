"""English words, in lower case, for US, UK, EU and Indian courts. `lexicon` says what each table means."""

_TITLES = """
    mr mrs ms messrs mssrs mmes drs profs hon honble rt revd fr sgt cpl pvt pte lt capt maj brig cdr cmdr adm det insp
    supt gov sen smt sri shri shrimati sh kum thiru tmt mohd ld addl asst dy spl
"""
_SIGNALS = "v e.g i.e rel vrs viz eg ie approx incl excl esp"
_CURRENCIES = "rs re kshs ksh shs sh tshs ushs ugx tk inr dfl hfl ptas lit"
_PARTS = """
    art arts para paras pp sec secs sect ss subs subsec subsecs subpara subparas cl cls ch chs chap pt pts subpt sch
    scheds sched reg regs rr vol vols nn fn fns fig figs tbl app apps appx ex exs ext exts exh exhs exb exbt doc docs
    dkt no op cap nos nr ref tit div amend amdt cmt cmts illus ed eds edn pg pgs ln ll sl ser sr ord ann col cols tel
    dt dtd pw pws dw dws cw cws
"""
_COURTS_AND_REPORTS = """
    ct cts cir supp fed dist distt crim civ cr crl cri prl misc bankr sup super ch eq rep reps rptr rul stat stats rev
    proc evid const cong sess res pub exec admin adj jur juris ops att atty attys gen comm commr cmd cmnd cm bl
    mot mots br aff affd affid decl dep depo tr compl am def defs pl pls plf resp opp oppn mem pet petr cert rem
    repl pamp cum comp cas cranch wheat dall wend barb cush metc mees exch adol burr taunt bing beav ves atk eng
    lr qb wlr appln appl rec crt ry prac dig encyc restat ne nw se sw sd nd so vet
"""
_CODES = """
    pen bus pat fam prob jud leg elec unif veh welf emp mil int corr cons con com gaz bull lib org rest transcr adv
    wall how pick
"""
_PLACES = """
    ark haw ill mass me miss or ore wash
    ala ariz cal calif colo conn del fla ga ind kan ky la md mich minn mo mont neb nev okla pa tenn tex vt va wis wisc
    wyo st ste mt ft ave blvd rd hwy cty cnty twp tq tah ont que alta sask bom mad kar ker guj raj ori
"""
_NAMES = """
    assn assoc assocs bd bhd bldg cent chem coll commn constr coop ctr dept deptt dev distrib econ educ elec enter
    enters envtl equip fin govt grp guar hosp hous indem indep indus info ins inst intl inv invs lab labs mach mfg mfrs
    mgmt mktg mkt mtg mun mut nat natl org pac pharm pharms prod prods prop props sav sci serv servs soc sys tech
    techs telecomm transp univ util auth atl acad agric commc consol hist intell intern med metro nw pol psych pty
    harv stan geo chi colum wm jas thos chas benj robt edw co cos corp bros jr jnr snr esq ph jj ljj cj mag
"""
_DATES = "jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thurs fri sat"

WORDS = {
    "prefix": f"{_TITLES} {_SIGNALS}",
    "short_if_capital": f"{_PARTS} {_CURRENCIES} {_COURTS_AND_REPORTS} {_CODES} {_PLACES} {_NAMES} {_DATES}",
    "numbering": f"{_PARTS} {_CURRENCIES} id ibid ca",
    "final": "id corp bros jr esq al ors anr plc llc llp km kg kgs lb lbs oz mg cm mm ml sq yrs hrs mins gms",
    "opener": """
        a about above absent accord according accordingly additionally admittedly after afterwards again against all
        also alternatively although among an and another any anyone apart apparently applying are as assuming at
        based be because before being besides between both but by can cf clearly compare consequently considering
        contra contrary conversely could despite did do does due during each either elsewhere equally even eventually
        every everyone except finally first firstly following for fourthly from further furthermore generally given
        had has have having he hence her here his how however i ibid id if importantly in indeed initially insofar
        instead is it its just lastly later let like likewise many meanwhile more moreover most much my namely
        neither never nevertheless next no nobody none nonetheless nor not notably nothing notwithstanding now
        obviously of on once one only or other others otherwise our over overall perhaps plainly presumably prior
        pursuant put rather regarding regardless relying second secondly see several shall she shortly should
        significantly similarly since so some someone something specifically still subsequently such taken taking
        that the their then there thereafter therefore thereupon these they third thirdly this those though three
        through throughout thus to turning two ultimately under unfortunately unless unlike until upon using was we
        were what whatever when whenever where whereas whether which while whilst who why with within without would
        yes yet you your
        appellant appellants appellee appellees counsel defendant defendants petitioner petitioners plaintiff
        plaintiffs respondent respondents mr mrs ms
    """,
}
