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
