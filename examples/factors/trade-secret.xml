<?xml version="1.0" encoding="UTF-8"?>
<!-- A fictitious, model-written judgment. The people, companies and events in it are invented. -->
<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0">
  <judgment name="judgment">
    <meta>
      <identification source="#court">
        <FRBRWork>
          <FRBRthis value="/akn/us/judgment/2019-05-14/412/!main"/>
          <FRBRuri value="/akn/us/judgment/2019-05-14/412"/>
          <FRBRdate date="2019-05-14" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRcountry value="us"/>
          <FRBRname value="Marlowe Pumps Inc. v. Castellan Hydraulics Corp."/>
        </FRBRWork>
        <FRBRExpression>
          <FRBRthis value="/akn/us/judgment/2019-05-14/412/eng@/!main"/>
          <FRBRuri value="/akn/us/judgment/2019-05-14/412/eng@"/>
          <FRBRdate date="2019-05-14" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRlanguage language="eng"/>
        </FRBRExpression>
        <FRBRManifestation>
          <FRBRthis value="/akn/us/judgment/2019-05-14/412/eng@.akn/!main"/>
          <FRBRuri value="/akn/us/judgment/2019-05-14/412/eng@.akn"/>
          <FRBRdate date="2019-05-14" name="judgment"/>
          <FRBRauthor href="#court"/>
        </FRBRManifestation>
      </identification>
      <references source="#court">
        <TLCOrganization eId="court" href="/akn/ontology/organization/court" showAs="Court of Appeals"/>
        <TLCOrganization eId="castellan" href="/akn/ontology/organization/castellan" showAs="Castellan Hydraulics Corp."/>
        <TLCRole eId="appellant" href="/akn/ontology/role/appellant" showAs="Appellant"/>
        <TLCOrganization eId="marlowe" href="/akn/ontology/organization/marlowe" showAs="Marlowe Pumps Inc."/>
        <TLCRole eId="appellee" href="/akn/ontology/role/appellee" showAs="Appellee"/>
      </references>
    </meta>
    <header>
      <p>IN THE COURT OF APPEALS</p>
      <p><party refersTo="#castellan" as="#appellant">CASTELLAN HYDRAULICS CORP.</party>, Appellant</p>
      <p>v.</p>
      <p><party refersTo="#marlowe" as="#appellee">MARLOWE PUMPS INC.</party>, Appellee</p>
    </header>
    <judgmentBody>
      <decision>
        <p>Marlowe sued Castellan for the misappropriation of a trade secret. The trial court entered judgment for
          Marlowe, and Castellan appeals. The facts, as found below, are these.</p>
        <p>Marlowe has built irrigation pumps since 1971. In 2012 it perfected a seal that runs dry without wearing.
          Marlowe was the only manufacturer to offer such a seal. It kept the drawings in a locked vault, and
          allowed only four engineers to see them.</p>
        <p>In 2015 the two companies considered a joint venture. During those negotiations Marlowe disclosed the
          Drysure design to Castellan. Castellan had signed a nondisclosure agreement the week before. Its president
          admitted at trial that he knew the drawings were confidential.</p>
        <p>The talks ended that autumn. Nine months later Castellan brought out a seal that is virtually identical
          to Marlowe’s. The experts agreed that the seal could be reverse engineered in about a year. Castellan did
          not reverse engineer it.</p>
        <p>Castellan contends that the design was generally known in the industry. The trial court did not believe
          its witness, and we see no error in that. The owner of a trade secret need take only reasonable steps to
          protect it.</p>
        <p>The judgment is affirmed.</p>
      </decision>
    </judgmentBody>
  </judgment>
</akomaNtoso>
