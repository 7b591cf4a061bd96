<?xml version="1.0" encoding="UTF-8"?>
<!-- A fictitious, model-written judgment. The people, companies, towns and precedents in it are invented. -->
<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0">
  <judgment name="judgment">
    <meta>
      <identification source="#publisher">
        <FRBRWork>
          <FRBRthis value="/akn/it/judgment/sentenza/tribunale-parma/2022-11-08/9533/!main"/>
          <FRBRuri value="/akn/it/judgment/sentenza/tribunale-parma/2022-11-08/9533"/>
          <FRBRdate date="2022-11-08" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRcountry value="it"/>
          <FRBRnumber value="9533"/>
          <FRBRname value="Brancaleotti c. Edilvarena S.r.l."/>
        </FRBRWork>
        <FRBRExpression>
          <FRBRthis value="/akn/it/judgment/sentenza/tribunale-parma/2022-11-08/9533/ita@/!main"/>
          <FRBRuri value="/akn/it/judgment/sentenza/tribunale-parma/2022-11-08/9533/ita@"/>
          <FRBRdate date="2022-11-08" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRlanguage language="ita"/>
        </FRBRExpression>
        <FRBRManifestation>
          <FRBRthis value="/akn/it/judgment/sentenza/tribunale-parma/2022-11-08/9533/ita@/!main.xml"/>
          <FRBRuri value="/akn/it/judgment/sentenza/tribunale-parma/2022-11-08/9533/ita@.akn"/>
          <FRBRdate date="2022-11-08" name="judgment"/>
          <FRBRauthor href="#publisher"/>
          <FRBRformat value="application/akn+xml"/>
        </FRBRManifestation>
      </identification>
      <references source="#publisher">
        <TLCOrganization eId="court" href="/akn/ontology/organization/it/tribunale-parma" showAs="Tribunale di Parma"/>
        <TLCOrganization eId="publisher" href="/akn/ontology/organization/example-reports" showAs="Example Reports"/>
        <TLCPerson eId="brancaleotti" href="/akn/ontology/person/it/brancaleotti" showAs="Marta Brancaleotti"/>
        <TLCOrganization eId="edilvarena" href="/akn/ontology/organization/it/edilvarena" showAs="Edilvarena S.r.l."/>
        <TLCPerson eId="tessarolli" href="/akn/ontology/person/it/tessarolli" showAs="Ludovico Tessarolli"/>
        <TLCRole eId="attore" href="/akn/ontology/role/it/attore" showAs="Attore"/>
        <TLCRole eId="convenuto" href="/akn/ontology/role/it/convenuto" showAs="Convenuto"/>
        <TLCRole eId="giudice" href="/akn/ontology/role/it/giudice" showAs="Giudice"/>
      </references>
    </meta>
    <header>
      <p>REPUBBLICA ITALIANA</p>
      <p>IN NOME DEL POPOLO ITALIANO</p>
      <p><courtType refersTo="#court">TRIBUNALE ORDINARIO DI PARMA</courtType></p>
      <p>Seconda sezione civile</p>
      <p>Giudice: dott. <judge refersTo="#tessarolli" as="#giudice">Ludovico Tessarolli</judge></p>
      <p><docType>SENTENZA</docType> n. <docNumber>9533/2022</docNumber> dell’<docDate date="2022-11-08">8 novembre
        2022</docDate></p>
      <p>nella causa iscritta al n. <docketNumber>99120/2020</docketNumber> R.G., promossa da
        <party refersTo="#brancaleotti" as="#attore">Marta Brancaleotti</party>, con l’avv. Ennio Pradolfi, contro
        <party refersTo="#edilvarena" as="#convenuto">Edilvarena S.r.l.</party>, con l’avv. Gaia Lusvardetti</p>
    </header>
    <judgmentBody>
      <background>
        <p><b>Svolgimento del processo</b></p>
        <p>Con contratto di appalto del 4 marzo 2019 la sig.ra Brancaleotti ha affidato alla Edilvarena S.r.l. il
          rifacimento del tetto della propria abitazione, per il corrispettivo di € 48.000,00 oltre I.V.A. La
          committente ha versato acconti per € 40.000,00. I lavori sono stati consegnati il 30 settembre 2019.</p>
        <p>Con le prime piogge di novembre si sono manifestate estese infiltrazioni nelle camere del piano superiore.
          L’attrice le ha denunciate con lettera del 21 novembre 2019 (doc. 4) e si è trasferita per cinque mesi in un
          altro alloggio, al canone mensile di euro 650,00. L’impresa ha eseguito un sopralluogo, ma non è
          intervenuta.</p>
        <p>Prima del giudizio le parti hanno tentato la negoziazione assistita. In quella sede l’impresa ha offerto €
          5.000,00 a saldo e stralcio, senza riconoscere alcuna responsabilità. La proposta è stata rifiutata, e nella
          primavera del 2020 l’attrice ha fatto coprire il tetto con teli provvisori per evitare danni ulteriori.</p>
        <p>La causa è stata istruita con documenti e con una consulenza tecnica d’ufficio, affidata all’ing. P.
          Zanforlenghi. All’udienza del 12 luglio 2022 le parti hanno precisato le conclusioni.</p>
      </background>
      <arguments>
        <p>L’attrice chiede la condanna della convenuta al risarcimento dei danni, che indica in 35 mila euro,
          compreso il danno non patrimoniale. La convenuta eccepisce la decadenza dalla garanzia e attribuisce le
          infiltrazioni a un evento atmosferico eccezionale. In via riconvenzionale domanda il pagamento del saldo di
          €. 8.000,00.</p>
      </arguments>
      <motivation>
        <p><b>Motivi della decisione</b></p>
        <p>1. Si tratta di stabilire se la denuncia sia stata tempestiva, se i vizi siano imputabili all’appaltatrice
          e quale danno ne sia derivato.</p>
        <p>2. Ai sensi dell’art. 1667 c.c. il committente deve denunciare i vizi entro sessanta giorni dalla scoperta.
          Il termine decorre da quando egli ne ha acquisito una conoscenza sicura (Cass. civ., Sez. II, ord. n.
          99041/2018). Nel caso in esame i vizi non erano riconoscibili alla consegna e la lettera ha seguito di pochi
          giorni le prime infiltrazioni. L’eccezione va dunque respinta.</p>
        <p>3. Il consulente ha accertato che la guaina impermeabile è stata posata senza le necessarie sovrapposizioni
          (pag. 12 e ss. della relazione). Le sue conclusioni sono ben motivate e il Tribunale le condivide. Le piogge
          di quell’autunno, del resto, rientravano nella media stagionale. La convenuta non ha quindi provato che
          l’inadempimento sia dipeso da una causa a lei non imputabile, come richiede l’art. 1218 c.c.</p>
        <p>4. Il danno risarcibile è pari a complessivi € 24.150,00 e comprende:</p>
        <blockList>
          <item><num>a)</num><p>€ 17.300,00 per il rifacimento della guaina;</p></item>
          <item><num>b)</num><p>€ 3.600,00 per il ripristino degli intonaci;</p></item>
          <item><num>c)</num><p>€ 3.250,00 per i canoni dell’alloggio sostitutivo.</p></item>
        </blockList>
        <p>5. Nulla spetta per il danno non patrimoniale, che è stato allegato in modo generico. Poiché il
          risarcimento pone l’attrice nella condizione in cui si troverebbe se l’opera fosse stata eseguita a regola
          d’arte, il saldo del prezzo resta dovuto e va portato in compensazione. Le spese seguono la prevalente
          soccombenza della convenuta.</p>
      </motivation>
      <decision>
        <p><b>P.Q.M.</b></p>
        <p>Il Tribunale, definitivamente pronunciando, operata la compensazione, condanna Edilvarena S.r.l. a pagare a
          Marta Brancaleotti la somma di <b>€ 16.150,00</b> a titolo di risarcimento del danno, oltre interessi legali
          dalla domanda al saldo.</p>
        <p>Condanna la convenuta a rifondere all’attrice le spese di lite, che liquida in € 5.077,00 per compensi ed €
          518,00 per contributo unificato, oltre accessori di legge. Pone a carico della convenuta le spese di
          consulenza tecnica, già liquidate in € 2.140,00.</p>
      </decision>
    </judgmentBody>
    <conclusions>
      <p>Parma, <date date="2022-11-08">8 novembre 2022</date></p>
      <p><signature>Il Giudice <judge refersTo="#tessarolli">Ludovico Tessarolli</judge></signature></p>
    </conclusions>
  </judgment>
</akomaNtoso>
