# Words by which the rules judge a phrase's surroundings.
example: ["e.g.", "i.e.", such as, for example|instance, including|namely|specifically|like, consisting of, "that is ,"]
means: [by|via|using|with|containing|indicating|explaining|stating|listing|showing|naming|identifying|describing|saying|suggesting|instructing|telling|asking|pointing|noting|citing,
  that|which includes|include|shows|show|names|lists|states|says|explains|identifies|indicates|contains|tells, to support|accept|return|use|include|show|emit|allow|add|handle|check, instead|rather]
reference: [per, according to, as defined|described|specified|documented|listed|in, defined|described|specified|documented|listed in|by|below|above,
  see, wcag|owasp|rfc|pep|iso, based on]
consequence: [so|therefore|hence|thus|meaning|means|because|since|by]
motivation: [so that|users|it|they, because, in order to, why, for better|easy|easier|quick|faster|improved|optimal|efficient|clarity|readability|secure|visual|performance|smooth|seamless|consistent,
  to avoid|prevent|ensure|improve|help|reduce|enable|make|keep|maintain|minimize|ease]
negation: ["not|no|never|without|nor|don't|doesn't|cannot|won't|avoid|avoids|nothing|neither"]
modal: [shall|must|should, needs|need|has|have to]
amount: [one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|hundred|thousand|million|half|zero|once|twice|daily|hourly|weekly|nightly|configured|configurable]
english: [the|and|of|to|is|for|with|when|that|be|are|it|shall|must|then|if|this|from|not|add|should|by]
story: [user story, as a|an, "objective :", why this, independent test, i want]
# Words that are never the noun which an adjective describes.
grammar: ["the|a|an|this|that|these|those|it|its|they|them|their|all|any|each|every|no|not|and|or|but|nor|if|when|whenever|while|where|which|who|than|then|so|as|of|to|in|on|at|by|for|from|with|without|into|onto|over|under|up|down|out|off|via|per|after|before|during|across|between|within|through|until|unless|is|are|be|been|was|were|has|have|shall|must|should|may|can|will|only|also|both|given|using"]
# Verbs after which an adjective describes the subject.
linking: [be|is|are|being|remain|remains|stay|stays|feel|feels|look|looks|become|becomes|appear|appears|kept]
# Words that take a thing, so that "clear" after them describes it.
giving: [provide|provides|providing|include|includes|including|offer|offers|give|gives|show|shows|showing|display|displays|return|returns|receive|receives|see|sees|with|use|uses|add|create|implement|write|produce|produces|maintain|maintains|ensure|has|have|emit|emits|print|prints]
# What makes a number a figure of speed, size or share.
unit: ["ms|millisecond|milliseconds|s|sec|secs|second|seconds|min|mins|minute|minutes|h|hour|hours|day|days|%|percent|fps|frames|frame|kb|mb|gb|tb|kib|mib|gib|bytes|megabytes|gigabyte|gigabytes|rps|qps|tps|hz|times|x|per|clicks|steps"]
# One topic in many words: a step about a timeout spells out "error handling".
failure: [error|errors|fail|fails|failed|failure|failures|exception|exceptions|invalid|missing|malformed|timeout|timeouts|retry|retries|reject|rejects|skip|fallback|unavailable|gracefully|graceful]
# After a comma, these add what is gained by the rest of the sentence.
benefit: [ensuring|providing|improving|enabling|allowing|making|reducing|preventing|helping|giving]
# Words that name the means by which a bound is met.
instrument: [using|through|via|by]
