<?xml version="1.0" encoding="UTF-8"?>
<!-- A fictitious, model-written judgment. -->
<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0">
  <judgment name="judgment">
    <meta>
      <identification source="#court">
        <FRBRWork>
          <FRBRthis value="/akn/gb/judgment/2021/interest-rates"/>
          <FRBRuri value="/akn/gb/judgment/2021/interest-rates"/>
          <FRBRdate date="2021-03-04" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRcountry value="gb"/>
        </FRBRWork>
        <FRBRExpression>
          <FRBRthis value="/akn/gb/judgment/2021/interest-rates"/>
          <FRBRuri value="/akn/gb/judgment/2021/interest-rates"/>
          <FRBRdate date="2021-03-04" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRlanguage language="eng"/>
        </FRBRExpression>
        <FRBRManifestation>
          <FRBRthis value="/akn/gb/judgment/2021/interest-rates"/>
          <FRBRuri value="/akn/gb/judgment/2021/interest-rates"/>
          <FRBRdate date="2021-03-04" name="judgment"/>
          <FRBRauthor href="#court"/>
        </FRBRManifestation>
      </identification>
      <references source="#court">
        <TLCOrganization eId="court" href="/court" showAs="County Court at Wexcombe"/>
      </references>
    </meta>
    <header>
      <p>County Court at Wexcombe</p>
      <p>Larkhollow Finance Ltd v Edwin Marlpit</p>
    </header>
    <judgmentBody>
      <decision>
        <paragraph eId="para_1">
          <num>1.</num>
          <content>
            <p>The claimant lent £40,000 to the defendant, who holds a 25% interest in a bakery. The loan agreement provided for interest at 7.25% per annum.</p>
          </content>
        </paragraph>
        <paragraph eId="para_2">
          <num>2.</num>
          <content>
            <p>Under clause 12 he agreed to pay default interest at 4% above base rate. The lender's fees bore VAT at 20%.</p>
          </content>
        </paragraph>
        <paragraph eId="para_3">
          <num>3.</num>
          <content>
            <p>The Act fixes interest on judgment debts at eight per cent.</p>
          </content>
        </paragraph>
        <paragraph eId="para_4">
          <num>4.</num>
          <content>
            <p>I award interest on the costs at 3½% a year from today.</p>
          </content>
        </paragraph>
      </decision>
    </judgmentBody>
  </judgment>
</akomaNtoso>
