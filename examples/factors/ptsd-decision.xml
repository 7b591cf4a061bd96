<?xml version="1.0" encoding="UTF-8"?>
<!-- A fictitious, model-written judgment. The people, companies and events in it are invented. -->
<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0">
  <judgment name="judgment">
    <meta>
      <identification source="#court">
        <FRBRWork>
          <FRBRthis value="/akn/us/judgment/2016-09-08/77/!main"/>
          <FRBRuri value="/akn/us/judgment/2016-09-08/77"/>
          <FRBRdate date="2016-09-08" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRcountry value="us"/>
          <FRBRname value="Appeal of a veteran"/>
        </FRBRWork>
        <FRBRExpression>
          <FRBRthis value="/akn/us/judgment/2016-09-08/77/eng@/!main"/>
          <FRBRuri value="/akn/us/judgment/2016-09-08/77/eng@"/>
          <FRBRdate date="2016-09-08" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRlanguage language="eng"/>
        </FRBRExpression>
        <FRBRManifestation>
          <FRBRthis value="/akn/us/judgment/2016-09-08/77/eng@.akn/!main"/>
          <FRBRuri value="/akn/us/judgment/2016-09-08/77/eng@.akn"/>
          <FRBRdate date="2016-09-08" name="judgment"/>
          <FRBRauthor href="#court"/>
        </FRBRManifestation>
      </identification>
      <references source="#court">
        <TLCOrganization eId="court" href="/akn/ontology/organization/court" showAs="Board of Veterans’ Appeals"/>
      </references>
    </meta>
    <header>
      <p>BOARD OF VETERANS’ APPEALS</p>
    </header>
    <judgmentBody>
      <decision>
        <p>THE ISSUE</p>
        <p>Entitlement to service connection for posttraumatic stress disorder (PTSD).</p>
        <p>FINDINGS OF FACT</p>
        <p>1. The Veteran served as a driver with a supply convoy from 2004 to 2005.</p>
        <p>2. The Veteran’s in-service stressor, an attack on the convoy, has been corroborated by credible
          evidence.</p>
        <p>3. The Veteran has a current diagnosis of PTSD that is related to that stressor.</p>
        <p>CONCLUSION OF LAW</p>
        <p>The criteria for service connection for PTSD are met.</p>
        <p>ORDER</p>
        <p>Service connection for PTSD is granted.</p>
      </decision>
    </judgmentBody>
  </judgment>
</akomaNtoso>
