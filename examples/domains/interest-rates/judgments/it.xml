<?xml version="1.0" encoding="UTF-8"?>
<!-- A fictitious, model-written judgment. -->
<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0">
  <judgment name="judgment">
    <meta>
      <identification source="#court">
        <FRBRWork>
          <FRBRthis value="/akn/it/judgment/2021/interest-rates"/>
          <FRBRuri value="/akn/it/judgment/2021/interest-rates"/>
          <FRBRdate date="2021-03-04" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRcountry value="it"/>
        </FRBRWork>
        <FRBRExpression>
          <FRBRthis value="/akn/it/judgment/2021/interest-rates"/>
          <FRBRuri value="/akn/it/judgment/2021/interest-rates"/>
          <FRBRdate date="2021-03-04" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRlanguage language="ita"/>
        </FRBRExpression>
        <FRBRManifestation>
          <FRBRthis value="/akn/it/judgment/2021/interest-rates"/>
          <FRBRuri value="/akn/it/judgment/2021/interest-rates"/>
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
      <p>Banca del Colle Alto contro Ottavia Brendolan</p>
    </header>
    <judgmentBody>
      <decision>
        <paragraph eId="para_1">
          <num>1.</num>
          <content>
            <p>Il contratto di mutuo di euro 80.000,00 prevedeva interessi al 6,125% annuo.</p>
          </content>
        </paragraph>
        <paragraph eId="para_2">
          <num>2.</num>
          <content>
            <p>Il tasso soglia previsto dalla legge era del dodici per cento.</p>
          </content>
        </paragraph>
        <paragraph eId="para_3">
          <num>3.</num>
          <content>
            <p>Il Tribunale condanna la banca alla restituzione, con gli interessi al 2,5% dalla domanda, oltre spese generali al 15%.</p>
          </content>
        </paragraph>
      </decision>
    </judgmentBody>
  </judgment>
</akomaNtoso>
