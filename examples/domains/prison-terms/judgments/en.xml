<?xml version="1.0" encoding="UTF-8"?>
<!-- A fictitious, model-written judgment. -->
<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0">
  <judgment name="judgment">
    <meta>
      <identification source="#court">
        <FRBRWork>
          <FRBRthis value="/akn/gb/judgment/2021/prison-terms"/>
          <FRBRuri value="/akn/gb/judgment/2021/prison-terms"/>
          <FRBRdate date="2021-03-04" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRcountry value="gb"/>
        </FRBRWork>
        <FRBRExpression>
          <FRBRthis value="/akn/gb/judgment/2021/prison-terms"/>
          <FRBRuri value="/akn/gb/judgment/2021/prison-terms"/>
          <FRBRdate date="2021-03-04" name="judgment"/>
          <FRBRauthor href="#court"/>
          <FRBRlanguage language="eng"/>
        </FRBRExpression>
        <FRBRManifestation>
          <FRBRthis value="/akn/gb/judgment/2021/prison-terms"/>
          <FRBRuri value="/akn/gb/judgment/2021/prison-terms"/>
          <FRBRdate date="2021-03-04" name="judgment"/>
          <FRBRauthor href="#court"/>
        </FRBRManifestation>
      </identification>
      <references source="#court">
        <TLCOrganization eId="court" href="/court" showAs="Crown Court at Wexcombe"/>
      </references>
    </meta>
    <header>
      <p>Crown Court at Wexcombe</p>
      <p>R v Dorian Pellow and Maud Trenchard</p>
    </header>
    <judgmentBody>
      <decision>
        <paragraph eId="para_1">
          <num>1.</num>
          <content>
            <p>Dorian Pellow, you have been convicted of burgling a warehouse two years ago. The maximum sentence is ten years.</p>
          </content>
        </paragraph>
        <paragraph eId="para_2">
          <num>2.</num>
          <content>
            <p>You have already spent 73 days in custody, and they will count towards your sentence.</p>
          </content>
        </paragraph>
        <paragraph eId="para_3">
          <num>3.</num>
          <content>
            <p>I sentence you to three years and six months' imprisonment. You must also pay compensation of £2,400.</p>
          </content>
        </paragraph>
        <paragraph eId="para_4">
          <num>4.</num>
          <content>
            <p>Maud Trenchard, your part was small. Your sentence is nine months' imprisonment, suspended for 18 months.</p>
          </content>
        </paragraph>
      </decision>
    </judgmentBody>
  </judgment>
</akomaNtoso>
