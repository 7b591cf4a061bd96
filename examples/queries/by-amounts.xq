(: The judgments with a Disservice above 10,000 euro and a CourtFee above 200. Run it on the database or collection.
   ann:path has a class's ancestors. Add a rate for each former euro currency in your corpus. :)
declare namespace akn = "http://docs.oasis-open.org/legaldocml/ns/akn/3.0";
declare namespace ann = "urn:akn-annotator:markup";

declare function local:exceeds($judgment, $class, $euro) {
  let $rates := map { "EUR": 1, "ITL": 1936.27 }
  return exists(
    for $concept in $judgment/akn:meta//akn:TLCConcept[@ann:path]
    where exists(index-of(tokenize($concept/@ann:path, "/"), $class))
    for $amount in $judgment//akn:quantity[@refersTo = concat("#", $concept/@eId)][@normalized]
    for $rate in $rates(string($amount/@ann:currency))
    where round(xs:decimal($amount/@normalized) div $rate * 100) > $euro * 100
    return $amount
  )
};

for $judgment in //akn:judgment
where local:exceeds($judgment, "Disservice", 10000) and local:exceeds($judgment, "CourtFee", 200)
return base-uri($judgment)
