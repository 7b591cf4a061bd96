<?xml version="1.0" encoding="UTF-8"?>
<!-- A fictitious, model-written judgment. -->
<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0">
  <judgment name="judgment">
    <meta>
      <identification source="#court">
        <FRBRWork>
          <FRBRthis value="/akn/it/judgment/2021/prison-terms"/>
          <FRBRuri value="/akn/it/judgment/2021/prison-terms"/>
          <FRBRdate date="2021-03-04" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRcountry value="it"/>
        </FRBRWork>
        <FRBRExpression>
          <FRBRthis value="/akn/it/judgment/2021/prison-terms"/>
          <FRBRuri value="/akn/it/judgment/2021/prison-terms"/>
          <FRBRdate date="2021-03-04" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRlanguage language="ita"/>
        </FRBRExpression>
        <FRBRManifestation>
          <FRBRthis value="/akn/it/judgment/2021/prison-terms"/>
          <FRBRuri value="/akn/it/judgment/2021/prison-terms"/>
          <FRBRdate date="2021-03-04" name="judgment"/>
          <FRBRauthor href="#court"/>
        </FRBRManifestation>
      </identification>
      <references source="#court">
        <TLCOrganization eId="court" href="/court" showAs="Tribunale di Valfiorita"/>
      </references>
    </meta>
    <header>
      <p>Tribunale di Valfiorita</p>
      <p>Procedimento penale a carico di Ubaldo Serpieri e Nives Caldarola</p>
    </header>
    <judgmentBody>
      <decision>
        <paragraph eId="para_1">
          <num>1.</num>
          <content>
            <p>Il furto, commesso due anni fa, è punito con la reclusione da sei mesi a tre anni.</p>
          </content>
        </paragraph>
        <paragraph eId="para_2">
          <num>2.</num>
          <content>
            <p>Ubaldo Serpieri ha già trascorso quaranta giorni in custodia cautelare.</p>
          </content>
        </paragraph>
        <paragraph eId="para_3">
          <num>3.</num>
          <content>
            <p>Il Tribunale condanna Ubaldo Serpieri alla pena di anni due e mesi quattro di reclusione ed euro 600,00 di multa.</p>
          </content>
        </paragraph>
        <paragraph eId="para_4">
          <num>4.</num>
          <content>
            <p>Concede a Nives Caldarola, per cinque anni, la sospensione condizionale della pena di mesi otto.</p>
          </content>
        </paragraph>
      </decision>
    </judgmentBody>
  </judgment>
</akomaNtoso>
