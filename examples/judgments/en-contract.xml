<?xml version="1.0" encoding="UTF-8"?>
<!-- A fictitious, model-written judgment. The people, companies, cases and statutes in it are invented. -->
<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0">
  <judgment name="judgment">
    <meta>
      <identification source="#publisher">
        <FRBRWork>
          <FRBRthis value="/akn/gb/judgment/ewhc-comm/2021-03-12/9041/!main"/>
          <FRBRuri value="/akn/gb/judgment/ewhc-comm/2021-03-12/9041"/>
          <FRBRdate date="2021-03-12" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRcountry value="gb"/>
          <FRBRnumber value="9041"/>
          <FRBRname value="Harrowmere Bakeries Ltd v Quillon Ovens Ltd"/>
        </FRBRWork>
        <FRBRExpression>
          <FRBRthis value="/akn/gb/judgment/ewhc-comm/2021-03-12/9041/eng@/!main"/>
          <FRBRuri value="/akn/gb/judgment/ewhc-comm/2021-03-12/9041/eng@"/>
          <FRBRdate date="2021-03-12" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRlanguage language="eng"/>
        </FRBRExpression>
        <FRBRManifestation>
          <FRBRthis value="/akn/gb/judgment/ewhc-comm/2021-03-12/9041/eng@/!main.xml"/>
          <FRBRuri value="/akn/gb/judgment/ewhc-comm/2021-03-12/9041/eng@.akn"/>
          <FRBRdate date="2021-03-12" name="judgment"/>
          <FRBRauthor href="#publisher"/>
          <FRBRformat value="application/akn+xml"/>
        </FRBRManifestation>
      </identification>
      <references source="#publisher">
        <TLCOrganization eId="court" href="/akn/ontology/organization/gb/ewhc-comm" showAs="High Court of Justice (Commercial Court)"/>
        <TLCOrganization eId="publisher" href="/akn/ontology/organization/example-reports" showAs="Example Reports"/>
        <TLCOrganization eId="harrowmere" href="/akn/ontology/organization/gb/harrowmere" showAs="Harrowmere Bakeries Ltd"/>
        <TLCOrganization eId="quillon" href="/akn/ontology/organization/gb/quillon" showAs="Quillon Ovens Ltd"/>
        <TLCPerson eId="aldercott" href="/akn/ontology/person/gb/aldercott" showAs="Mrs Justice Aldercott"/>
        <TLCRole eId="claimant" href="/akn/ontology/role/gb/claimant" showAs="Claimant"/>
        <TLCRole eId="defendant" href="/akn/ontology/role/gb/defendant" showAs="Defendant"/>
        <TLCRole eId="judge" href="/akn/ontology/role/gb/judge" showAs="Judge"/>
      </references>
    </meta>
    <header>
      <p>Neutral Citation Number: <neutralCitation>[2021] EWHC 9041 (Comm)</neutralCitation></p>
      <p>Case No: <docketNumber>CL-2019-009417</docketNumber></p>
      <p><courtType refersTo="#court">IN THE HIGH COURT OF JUSTICE, COMMERCIAL COURT</courtType></p>
      <p>Date: <docDate date="2021-03-12">12 March 2021</docDate></p>
      <p>Before: <judge refersTo="#aldercott" as="#judge">MRS JUSTICE ALDERCOTT</judge></p>
      <p><party refersTo="#harrowmere" as="#claimant">HARROWMERE BAKERIES LTD</party> (Claimant)</p>
      <p>- and -</p>
      <p><party refersTo="#quillon" as="#defendant">QUILLON OVENS LTD</party> (Defendant)</p>
      <p><docType>Approved Judgment</docType></p>
    </header>
    <judgmentBody>
      <introduction>
        <p class="heading"><b>Introduction</b></p>
        <paragraph eId="para_1">
          <num>1.</num>
          <content>
            <p>This is a claim for breach of a contract to supply an industrial oven. The claimant, Harrowmere
              Bakeries Ltd, claims damages of £412,500. The defendant, Quillon Ovens Ltd, denies any breach and
              counterclaims £36,000 as the unpaid balance of the price.</p>
          </content>
        </paragraph>
        <paragraph eId="para_2">
          <num>2.</num>
          <content>
            <p>There are three issues. The first is whether the oven was fit for the purpose for which it was bought.
              The second is whether clause 14 of the contract limits the defendant’s liability to £50,000. The third
              is what loss, if any, the claimant has proved.</p>
          </content>
        </paragraph>
      </introduction>
      <background>
        <p class="heading"><b>The facts</b></p>
        <paragraph eId="para_3">
          <num>3.</num>
          <content>
            <p>The claimant bakes bread for supermarkets and has an annual turnover of about £6.2 million. On 9 April
              2018 it agreed to buy a tunnel oven from the defendant at a price of £240,000. It paid £204,000 on
              delivery, and the rest was to fall due once the oven had passed its acceptance test.</p>
          </content>
        </paragraph>
        <paragraph eId="para_4">
          <num>4.</num>
          <content>
            <p>Before the order was placed, the claimant’s production director, Ms Tamsin Orrelby, told the defendant
              that the line had to bake 3,000 loaves an hour. The defendant’s sales manager, Mr. D. Fenwright, replied
              by email on the same day. He wrote: “Our oven will do that comfortably. You have my word.”</p>
          </content>
        </paragraph>
        <paragraph eId="para_5">
          <num>5.</num>
          <content>
            <p>The oven was installed in September 2018. It never baked more than 1,900 loaves an hour without
              scorching them.<authorialNote eId="fn_1" marker="1" placement="bottom"><p>The figure comes from the
              joint report of the experts, para. 4.2. A test run cost £1,850, which the parties
              shared.</p></authorialNote> The defendant’s engineers visited eleven times but did not cure the fault.
              In February 2019 the claimant lost its largest customer, and in May it engaged another firm to rebuild
              the burners.</p>
          </content>
        </paragraph>
      </background>
      <motivation>
        <p class="heading"><b>The law</b></p>
        <paragraph eId="para_6">
          <num>6.</num>
          <content>
            <p>Section 12 of the Commercial Supplies Act 2009 provides:</p>
            <p><embeddedStructure startQuote="“" endQuote="”">
              <subsection><num>(1)</num><content><p>Where a buyer tells the supplier what the goods are wanted for,
                the supplier undertakes that they will serve that purpose.</p></content></subsection>
              <subsection><num>(2)</num><content><p>A standard term that limits liability under this section has
                effect only so far as the supplier shows it to be reasonable.</p></content></subsection>
            </embeddedStructure></p>
          </content>
        </paragraph>
        <paragraph eId="para_7">
          <num>7.</num>
          <content>
            <p>Reasonableness is judged at the date of the contract: see <i>Pellam &amp; Co. Ltd. v. Ostrey Mills
              plc</i> [2013] EWCA Civ 9120, per Varley L.J. at para. 31. Damages are meant to put the buyer in the
              position in which it would have been had the contract been performed.</p>
          </content>
        </paragraph>
        <p class="heading"><b>Discussion</b></p>
        <paragraph eId="para_8">
          <num>8.</num>
          <content>
            <p>I accept the evidence of Ms Orrelby, which was careful and agrees with the documents. The defendant
              knew what output was needed and promised to achieve it. In my judgment an oven that manages less than
              two thirds of that output was plainly unfit for its purpose.</p>
          </content>
        </paragraph>
        <paragraph eId="para_9">
          <num>9.</num>
          <content>
            <p>Nor has the defendant shown that clause 14 is reasonable. The clause was never negotiated, and the
              defendant carried insurance of £2m against precisely this risk. It follows that the limit does not
              apply.</p>
          </content>
        </paragraph>
        <paragraph eId="para_10">
          <num>10.</num>
          <content>
            <p>The claim for lost profit is overstated, because the customer would probably have reduced its orders in
              any event. I assess the losses as follows.</p>
            <table eId="table_1">
              <tr><th><p>Head of loss</p></th><th><p>Claimed</p></th><th><p>Awarded</p></th></tr>
              <tr><td><p>Cost of repair</p></td><td><p>£88,000</p></td><td><p>£88,000</p></td></tr>
              <tr><td><p>Wasted ingredients</p></td><td><p>£24,500</p></td><td><p>£19,250</p></td></tr>
              <tr><td><p>Lost profit</p></td><td><p>£300,000</p></td><td><p>£180,000</p></td></tr>
            </table>
          </content>
        </paragraph>
        <paragraph eId="para_11">
          <num>11.</num>
          <content>
            <p>Those sums come to £287,250. The oven never passed its acceptance test, so the balance of the price did
              not fall due. I have taken that saving into account in assessing the lost profit.</p>
          </content>
        </paragraph>
      </motivation>
      <decision>
        <p class="heading"><b>Order</b></p>
        <paragraph eId="para_12">
          <num>12.</num>
          <content>
            <p>There will be judgment for the claimant for damages of <b>£287,250</b>. The counterclaim is
              dismissed.</p>
          </content>
        </paragraph>
        <paragraph eId="para_13">
          <num>13.</num>
          <content>
            <p>The defendant must pay interest of £17,235, being 3% a year for two years.</p>
          </content>
        </paragraph>
        <paragraph eId="para_14">
          <num>14.</num>
          <content>
            <p>The defendant must also pay the claimant’s costs, which I assess at £64,800, and reimburse the court
              fee of £10,000. All sums are to be paid within 28 days.</p>
          </content>
        </paragraph>
      </decision>
    </judgmentBody>
    <conclusions>
      <p><signature><judge refersTo="#aldercott">Mrs Justice Aldercott</judge></signature></p>
    </conclusions>
  </judgment>
</akomaNtoso>
