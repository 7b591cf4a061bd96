<?xml version="1.0" encoding="UTF-8"?>
<!-- A fictitious, model-written judgment. The people, companies, cases and statutes in it are invented. -->
<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0">
  <judgment name="judgment">
    <meta>
      <identification source="#publisher">
        <FRBRWork>
          <FRBRthis value="/akn/gb/judgment/ewca-crim/2023-10-19/9277/!main"/>
          <FRBRuri value="/akn/gb/judgment/ewca-crim/2023-10-19/9277"/>
          <FRBRdate date="2023-10-19" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRcountry value="gb"/>
          <FRBRnumber value="9277"/>
          <FRBRname value="R v Maddersby and Brackwater Reclaim Ltd"/>
        </FRBRWork>
        <FRBRExpression>
          <FRBRthis value="/akn/gb/judgment/ewca-crim/2023-10-19/9277/eng@/!main"/>
          <FRBRuri value="/akn/gb/judgment/ewca-crim/2023-10-19/9277/eng@"/>
          <FRBRdate date="2023-10-19" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRlanguage language="eng"/>
        </FRBRExpression>
        <FRBRManifestation>
          <FRBRthis value="/akn/gb/judgment/ewca-crim/2023-10-19/9277/eng@/!main.xml"/>
          <FRBRuri value="/akn/gb/judgment/ewca-crim/2023-10-19/9277/eng@.akn"/>
          <FRBRdate date="2023-10-19" name="judgment"/>
          <FRBRauthor href="#publisher"/>
          <FRBRformat value="application/akn+xml"/>
        </FRBRManifestation>
      </identification>
      <references source="#publisher">
        <TLCOrganization eId="court" href="/akn/ontology/organization/gb/ewca-crim" showAs="Court of Appeal (Criminal Division)"/>
        <TLCOrganization eId="publisher" href="/akn/ontology/organization/example-reports" showAs="Example Reports"/>
        <TLCOrganization eId="crown" href="/akn/ontology/organization/gb/crown" showAs="Rex"/>
        <TLCPerson eId="maddersby" href="/akn/ontology/person/gb/maddersby" showAs="Colm Maddersby"/>
        <TLCOrganization eId="brackwater" href="/akn/ontology/organization/gb/brackwater" showAs="Brackwater Reclaim Ltd"/>
        <TLCPerson eId="thessaly" href="/akn/ontology/person/gb/thessaly" showAs="Lord Justice Thessaly"/>
        <TLCPerson eId="okonbury" href="/akn/ontology/person/gb/okonbury" showAs="Mrs Justice Okonbury"/>
        <TLCRole eId="appellant" href="/akn/ontology/role/gb/appellant" showAs="Appellant"/>
        <TLCRole eId="respondent" href="/akn/ontology/role/gb/respondent" showAs="Respondent"/>
        <TLCRole eId="judge" href="/akn/ontology/role/gb/judge" showAs="Judge"/>
      </references>
    </meta>
    <header>
      <p>Neutral Citation Number: <neutralCitation>[2023] EWCA Crim 9277</neutralCitation></p>
      <p>Case No: <docketNumber>202309114 A4</docketNumber></p>
      <p><courtType refersTo="#court">IN THE COURT OF APPEAL (CRIMINAL DIVISION)</courtType></p>
      <p>ON APPEAL FROM THE CROWN COURT AT WEXCOMBE</p>
      <p>Date: <docDate date="2023-10-19">19 October 2023</docDate></p>
      <p>Before: <judge refersTo="#thessaly" as="#judge">LORD JUSTICE THESSALY</judge><br/>and
        <judge refersTo="#okonbury" as="#judge">MRS JUSTICE OKONBURY</judge></p>
      <p><party refersTo="#crown" as="#respondent">REX</party></p>
      <p>- v -</p>
      <p><party refersTo="#maddersby" as="#appellant">COLM MADDERSBY</party> and
        <party refersTo="#brackwater" as="#appellant">BRACKWATER RECLAIM LTD</party></p>
    </header>
    <judgmentBody>
      <decision>
        <p class="heading"><b>Lord Justice Thessaly:</b></p>
        <paragraph>
          <num>1.</num>
          <content>
            <p>On 6 February 2023 the appellants pleaded guilty to running a waste site without a permit. On 24 March
              H.H.J. Penhallow sentenced Mr Maddersby to 30 months’ imprisonment and fined his company £120,000. She
              also ordered the company to pay compensation of £18,400 to a neighbouring farmer and prosecution costs
              of £9,750.</p>
          </content>
        </paragraph>
        <paragraph>
          <num>2.</num>
          <content>
            <p>Both appeal against sentence with the leave of the single judge. The questions for us are whether the
              prison term was manifestly excessive, and whether the fine took proper account of the company’s
              means.</p>
          </content>
        </paragraph>
        <p class="heading"><b>The facts</b></p>
        <paragraph>
          <num>3.</num>
          <content>
            <p>The company rented a disused quarry for £1,500 a month. Between May 2020 and August 2021 it tipped
              about 4,000 tonnes of building waste there, charging its customers £95 a load. By avoiding a licensed
              site it evaded landfill tax of some £76,000.</p>
          </content>
        </paragraph>
        <paragraph>
          <num>4.</num>
          <content>
            <p>Inspectors visited twice and served a notice requiring the tipping to stop. Mr Maddersby, the sole
              director, ignored it. After heavy rain, water from the quarry ran into a stream on the next farm, and
              the farmer had to move his cattle for the winter.</p>
          </content>
        </paragraph>
        <paragraph>
          <num>5.</num>
          <content>
            <p>Mr Maddersby was 54 and had no previous convictions. He drew a salary of £42,000 a year. Before he was
              sentenced he sold his house for £310,000 and spent much of the money on clearing the site.</p>
          </content>
        </paragraph>
        <paragraph>
          <num>6.</num>
          <content>
            <p>The judge found that the offending was deliberate. She said: “You knew the rules. You decided that they
              were for other people … and your neighbour paid for it.” She took a starting point of 40 months and
              reduced it by a quarter for the plea.</p>
          </content>
        </paragraph>
        <p class="heading"><b>The law</b></p>
        <paragraph>
          <num>7.</num>
          <content>
            <p>Under s. 27 of the Waste Sites Act 2011 the maximum sentence on indictment is five years’ imprisonment
              and an unlimited fine. A fine must reflect the seriousness of the offence and the means of the offender.
              It should remove any gain, but need not put a company out of business: <i>R v Tolgarth Aggregates
              Ltd</i> [2016] 2 Cr. App. R. (S.) 914 at [22]. A defendant who indicates a guilty plea at the first
              hearing is ordinarily entitled to a reduction of one third.</p>
          </content>
        </paragraph>
        <p class="heading"><b>Discussion</b></p>
        <paragraph>
          <num>8.</num>
          <content>
            <p>Ms Ravensholt, for the appellants, submits that the judge gave too little weight to the clearing of the
              site. She also points out that the pleas were indicated in the magistrates’ court, a fact of which
              nobody told the judge.</p>
          </content>
        </paragraph>
        <paragraph>
          <num>9.</num>
          <content>
            <p>We see no error in the finding that the offending was deliberate. It went on for fifteen months, for
              profit and in defiance of a notice. Only immediate custody could be justified. However, we think that
              the voluntary repair of the damage was powerful mitigation, and that the sentence before credit for the
              plea should have been 30 months. The full reduction of one third was then due.</p>
          </content>
        </paragraph>
        <paragraph>
          <num>10.</num>
          <content>
            <p>As to the fine, the accounts show a turnover of £850,000 and net assets of only £140,000. The company
              owes its bank £62,500. In our view a fine of the size imposed would close the business and put nine
              people out of work, which the judge did not intend. A fine of £80,000 is enough to remove the gain and
              to punish.</p>
          </content>
        </paragraph>
        <p class="heading"><b>Result</b></p>
        <paragraph>
          <num>11.</num>
          <content>
            <p>The appeals are allowed. We quash the sentence of 30 months’ imprisonment and substitute one of <b>20
              months</b>. We quash the company’s fine and substitute a fine of <b>£80,000</b>, payable over two
              years.</p>
          </content>
        </paragraph>
        <paragraph>
          <num>12.</num>
          <content>
            <p>The compensation order of £18,400 and the order to pay £9,750 towards the costs of the prosecution will
              stand.</p>
          </content>
        </paragraph>
      </decision>
    </judgmentBody>
  </judgment>
</akomaNtoso>
