(: For each currency, the awards that respondents must pay, and the number of doubtful judgments among them.
   An award with ann:period is a rate, and is in no total. Former euro currencies stay apart. :)
declare namespace akn = "http://docs.oasis-open.org/legaldocml/ns/akn/3.0";
declare namespace ann = "urn:akn-annotator:markup";

let $awards := //akn:quantity[@ann:award = "true"][@ann:payer = "respondent"][@normalized][not(@ann:period)]
for $currency in distinct-values($awards/@ann:currency)
let $own := $awards[@ann:currency = $currency]
let $total := sum(for $award in $own return xs:decimal($award/@normalized) * xs:integer(($award/@ann:times, 1)[1]))
let $doubtful := $own/ancestor::akn:judgment[akn:meta//ann:finding/@refersTo = "#total-Doubtful"]
return concat($currency, " ", $total, " ", count($doubtful))
