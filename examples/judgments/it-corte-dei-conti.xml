<?xml version="1.0" encoding="UTF-8"?>
<!-- A fictitious, model-written judgment. The people, companies, towns and precedents in it are invented. -->
<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0">
  <judgment name="judgment">
    <meta>
      <identification source="#publisher">
        <FRBRWork>
          <FRBRthis value="/akn/it/judgment/sentenza/corte-dei-conti/2019-06-18/9214/!main"/>
          <FRBRuri value="/akn/it/judgment/sentenza/corte-dei-conti/2019-06-18/9214"/>
          <FRBRdate date="2019-06-18" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRcountry value="it"/>
          <FRBRnumber value="9214"/>
          <FRBRname value="Procura regionale c. Valdrighetti"/>
        </FRBRWork>
        <FRBRExpression>
          <FRBRthis value="/akn/it/judgment/sentenza/corte-dei-conti/2019-06-18/9214/ita@/!main"/>
          <FRBRuri value="/akn/it/judgment/sentenza/corte-dei-conti/2019-06-18/9214/ita@"/>
          <FRBRdate date="2019-06-18" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRlanguage language="ita"/>
        </FRBRExpression>
        <FRBRManifestation>
          <FRBRthis value="/akn/it/judgment/sentenza/corte-dei-conti/2019-06-18/9214/ita@/!main.xml"/>
          <FRBRuri value="/akn/it/judgment/sentenza/corte-dei-conti/2019-06-18/9214/ita@.akn"/>
          <FRBRdate date="2019-06-18" name="judgment"/>
          <FRBRauthor href="#publisher"/>
          <FRBRformat value="application/akn+xml"/>
        </FRBRManifestation>
      </identification>
      <references source="#publisher">
        <TLCOrganization eId="court" href="/akn/ontology/organization/it/corte-dei-conti" showAs="Corte dei conti"/>
        <TLCOrganization eId="publisher" href="/akn/ontology/organization/example-reports" showAs="Example Reports"/>
        <TLCOrganization eId="procura" href="/akn/ontology/organization/it/procura" showAs="Procura regionale"/>
        <TLCPerson eId="valdrighetti" href="/akn/ontology/person/it/valdrighetti" showAs="Ottavio Valdrighetti"/>
        <TLCPerson eId="serravezzi" href="/akn/ontology/person/it/serravezzi" showAs="Ilaria Serravezzi"/>
        <TLCPerson eId="montelupini" href="/akn/ontology/person/it/montelupini" showAs="Corrado Montelupini"/>
        <TLCRole eId="attore" href="/akn/ontology/role/it/attore" showAs="Attore"/>
        <TLCRole eId="convenuto" href="/akn/ontology/role/it/convenuto" showAs="Convenuto"/>
        <TLCRole eId="presidente" href="/akn/ontology/role/it/presidente" showAs="Presidente"/>
        <TLCRole eId="relatore" href="/akn/ontology/role/it/relatore" showAs="Relatore"/>
      </references>
    </meta>
    <header>
      <p>REPUBBLICA ITALIANA</p>
      <p>IN NOME DEL POPOLO ITALIANO</p>
      <p><courtType refersTo="#court">LA CORTE DEI CONTI</courtType></p>
      <p>Sezione giurisdizionale regionale per l’Umbria</p>
      <p>composta dai magistrati dott.ssa <judge refersTo="#serravezzi" as="#presidente">Ilaria Serravezzi</judge>,
        Presidente, e dott. <judge refersTo="#montelupini" as="#relatore">Corrado Montelupini</judge>, Consigliere
        relatore</p>
      <p><docType>SENTENZA</docType> n. <docNumber>9214/2019</docNumber></p>
      <p>nel giudizio di responsabilità iscritto al n. <docketNumber>91877</docketNumber> del registro di segreteria,
        promosso dalla <party refersTo="#procura" as="#attore">Procura regionale</party> contro
        <party refersTo="#valdrighetti" as="#convenuto">Ottavio Valdrighetti</party>, difeso dall’avv. Nives
        Calandrucci</p>
    </header>
    <judgmentBody>
      <background>
        <p class="heading"><b>FATTO</b></p>
        <paragraph eId="para_1">
          <num>1.</num>
          <content>
            <p>Con atto di citazione depositato il 14 novembre 2018 la Procura regionale ha convenuto in giudizio il
              sig. Valdrighetti, già economo del Comune di Roccafiorente. Ne ha chiesto la condanna al pagamento di
              euro 96.000,00 a titolo di risarcimento del danno erariale.</p>
          </content>
        </paragraph>
        <paragraph eId="para_2">
          <num>2.</num>
          <content>
            <p>Il convenuto gestiva la cassa dal 1999, quando gli era stato affidato un fondo economale di lire
              19.362.700 (euro 10.000,00). Una verifica disposta nel marzo 2015 ha accertato che, in quattro anni,
              egli aveva trattenuto per sé i proventi delle mense scolastiche, alterando le ricevute. L’ammanco di
              cassa è stato quantificato in € 38.450,00.</p>
          </content>
        </paragraph>
        <paragraph eId="para_3">
          <num>3.</num>
          <content>
            <p>Per ricostruire la contabilità l’ente ha distolto tre impiegati dalle loro mansioni per otto mesi, e
              l’ufficio tributi è rimasto chiuso al pubblico. La vicenda ha avuto ampia eco sulla stampa locale. Per
              gli stessi fatti il convenuto è stato condannato per peculato (art. 314 c.p.) con sentenza divenuta
              irrevocabile il 3 ottobre 2017.</p>
          </content>
        </paragraph>
        <paragraph eId="para_4">
          <num>4.</num>
          <content>
            <p>Sentito dopo la notifica dell’invito a dedurre, il convenuto ha ammesso gli addebiti. Ha riferito di
              percepire all’epoca uno stipendio netto di euro 1.650,00 al mese e di avere agito per far fronte a gravi
              difficoltà familiari. Ha offerto di restituire il denaro a rate, ma alla proposta non è seguito alcun
              versamento.</p>
          </content>
        </paragraph>
        <paragraph eId="para_5">
          <num>5.</num>
          <content>
            <p>Con ordinanza del 20 dicembre 2018 è stato confermato il sequestro conservativo di un appartamento del
              convenuto, fino alla concorrenza di euro 75.000,00. La difesa ha eccepito la prescrizione e, nel merito,
              ha contestato la prova del disservizio. All’udienza del 15 maggio 2019 la causa è stata trattenuta in
              decisione.</p>
          </content>
        </paragraph>
      </background>
      <motivation>
        <p class="heading"><b>DIRITTO</b></p>
        <paragraph eId="para_6">
          <num>6.</num>
          <content>
            <p>Occorre stabilire, in primo luogo, se l’azione sia prescritta e, poi, se siano provate le singole voci
              di danno.</p>
          </content>
        </paragraph>
        <paragraph eId="para_7">
          <num>7.</num>
          <content>
            <p>Ai sensi dell’art. 1, comma 2, della L. 14.1.1994, n. 20, il diritto al risarcimento si prescrive in
              cinque anni, che in caso di occultamento doloso decorrono dalla scoperta del danno (cfr. Corte conti,
              Sez. II App., sent. n. 9310/2016). Nella specie l’alterazione delle ricevute ha impedito all’ente di
              conoscere l’ammanco fino al 2015. L’eccezione è pertanto infondata.</p>
          </content>
        </paragraph>
        <paragraph eId="para_8">
          <num>8.</num>
          <content>
            <p>Nel merito, il giudicato penale fa stato quanto alla sussistenza del fatto e alla sua commissione, a
              norma dell’art. 651 c.p.p. Il danno patrimoniale coincide dunque con le somme sottratte, che il
              convenuto non ha restituito.</p>
          </content>
        </paragraph>
        <paragraph eId="para_9">
          <num>9.</num>
          <content>
            <p>Sussiste anche il danno da disservizio, che consiste nei costi sostenuti per ripristinare il regolare
              funzionamento dell’ufficio. I prospetti delle ore lavorate, non contestati in modo specifico, consentono
              di liquidare il danno da disservizio in euro 14.200,00.</p>
          </content>
        </paragraph>
        <paragraph eId="para_10">
          <num>10.</num>
          <content>
            <p>Quanto al danno all’immagine, il Collegio considera la durata della condotta, il ruolo dell’agente e il
              clamore suscitato in una piccola comunità. Tenuto conto della confessione resa, il danno all’immagine va
              determinato in via equitativa, ex art. 1226 c.c., in euro 25.000,00.</p>
          </content>
        </paragraph>
        <paragraph eId="para_11">
          <num>11.</num>
          <content>
            <p>Il danno ammonta quindi a complessivi euro 77.650,00, di cui euro 38.450,00 per danno patrimoniale,
              euro 14.200,00 per danno da disservizio ed euro 25.000,00 per danno all’immagine. Il carattere doloso
              della condotta esclude l’esercizio del potere riduttivo.</p>
          </content>
        </paragraph>
      </motivation>
      <decision>
        <p class="heading"><b>P.Q.M.</b></p>
        <paragraph eId="para_12">
          <num>12.</num>
          <content>
            <p>La Corte dei conti, definitivamente pronunciando, condanna Ottavio Valdrighetti al pagamento, in favore
              del Comune di Roccafiorente, della somma di <b>euro 77.650,00</b>, oltre rivalutazione monetaria e
              interessi legali.</p>
          </content>
        </paragraph>
        <paragraph eId="para_13">
          <num>13.</num>
          <content>
            <p>Dichiara la conversione del sequestro conservativo in pignoramento.</p>
          </content>
        </paragraph>
        <paragraph eId="para_14">
          <num>14.</num>
          <content>
            <p>Le spese di giudizio seguono la soccombenza e si liquidano in € 486,32 (quattrocentottantasei/32).</p>
          </content>
        </paragraph>
      </decision>
    </judgmentBody>
    <conclusions>
      <p>Così deciso in Perugia, nella camera di consiglio del 15 maggio 2019.</p>
      <p><signature>L’estensore <judge refersTo="#montelupini">Corrado Montelupini</judge></signature></p>
      <p><signature>Il Presidente <judge refersTo="#serravezzi">Ilaria Serravezzi</judge></signature></p>
      <p>Depositata in segreteria il <date date="2019-06-18">18 giugno 2019</date>.</p>
    </conclusions>
  </judgment>
</akomaNtoso>
