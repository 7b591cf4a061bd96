<?xml version="1.0" encoding="UTF-8"?>
<!-- A fictitious, model-written judgment. -->
<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0">
  <judgment name="judgment">
    <meta>
      <identification source="#court">
        <FRBRWork>
          <FRBRthis value="/akn/de/judgment/2023-02-14/17/!main"/>
          <FRBRuri value="/akn/de/judgment/2023-02-14/17"/>
          <FRBRdate date="2023-02-14" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRcountry value="de"/>
        </FRBRWork>
        <FRBRExpression>
          <FRBRthis value="/akn/de/judgment/2023-02-14/17/deu@/!main"/>
          <FRBRuri value="/akn/de/judgment/2023-02-14/17/deu@"/>
          <FRBRdate date="2023-02-14" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRlanguage language="deu"/>
        </FRBRExpression>
        <FRBRManifestation>
          <FRBRthis value="/akn/de/judgment/2023-02-14/17/deu@.akn/!main"/>
          <FRBRuri value="/akn/de/judgment/2023-02-14/17/deu@.akn"/>
          <FRBRdate date="2023-02-14" name="judgment"/>
          <FRBRauthor href="#court"/>
        </FRBRManifestation>
      </identification>
      <references source="#court">
        <TLCOrganization eId="court" href="/akn/ontology/organization/de/amtsgericht" showAs="Amtsgericht Musterfeld"/>
      </references>
    </meta>
    <header>
      <p>Urteil des Amtsgerichts Musterfeld</p>
    </header>
    <judgmentBody>
      <decision>
        <p>Der Kläger kaufte im Jahr 2020 bei der Beklagten ein Boot zum Preis von 9.400,00 EUR. Im Sommer drang Wasser in den Rumpf ein.</p>
        <p>Streitig ist, ob die Beklagte den Riss kannte.</p>
        <p>Nach § 444 BGB kann sich der Verkäufer bei Arglist nicht auf einen Ausschluss berufen.</p>
        <p>Der Vortrag der Beklagten überzeugt hier nicht, denn der Riss war sichtbar.</p>
        <p>Die Beklagte wird verurteilt, 2.150,00 EUR Schadensersatz zu zahlen. Die Beklagte trägt die Kosten des Rechtsstreits.</p>
      </decision>
    </judgmentBody>
  </judgment>
</akomaNtoso>
