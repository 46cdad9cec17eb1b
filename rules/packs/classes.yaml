# Vague words by class, form and position. They are read where vague.yaml finds nothing, may use its
# sets, and never lead to an error. After an edit, run: go generate ./rules
version: 1
sets:
  # Adjectives that praise or blame, and name no standard. One that often states a fact, as "accurate" or "minimal" do, needs a phrase.
  praise: [good, great, nice, excellent, poor, decent, ideal, perfect, superior, clean, clear, neat, tidy, crisp, easy, straightforward,
    helpful, useful, valuable, informative, descriptive, concise, understandable, comprehensible, recognizable, obvious, non-obvious, self-explanatory,
    actionable, practical, realistic, believable, logical, coherent, compelling, memorable, satisfying, enjoyable, pleasant, pleasing, comfortable,
    professional, modern, stunning, gorgeous, stylish, premium, fun, inviting, welcoming, calm, harmonious, balanced, uncluttered, cluttered, distracting,
    intrusive, disruptive, confusing, overwhelming, jarring, annoying, awkward, frictionless, painless, effortless, reliable, dependable,
    resilient, sturdy, rigorous, careful, thoughtful, clever, flexible, extensible, lightweight, production-ready, production-grade, enterprise-grade,
    idiomatic, tailored, personalized, insightful, irrelevant, unsuitable, improper, unreasonable, inefficient, unclear, unhelpful, unwanted, strong, rich, in-depth, advanced, improved, optimized, optimised]
  # Comparatives, which want a "than".
  better: [better, faster, quicker, cleaner, clearer, simpler, easier, smoother, safer, nicer, richer, friendlier, tighter, stronger]
  # Adjectives that pick some things out, and do not say which.
  some: [important, essential, crucial, vital, significant, substantial, considerable, noteworthy, interesting, unusual, abnormal, suspicious, problematic,
    representative, diverse, varied, assorted, miscellaneous, certain, periodic, frequent, infrequent, occasional, rare, prolonged, rapid, generous, ample, modest, moderate, minor, tiny]
  degree: [very, really, highly, extremely, fairly, reasonably, relatively, sufficiently, overly, excessively, somewhat, truly, contextually]
  usual: [standard, typical, normal, average, ordinary, regular, common, modern, reasonable, realistic, moderate, decent, good, stable, expected, representative,
    commodity, consumer, consumer-grade, mid-range, mid-tier, recent, nominal, ideal]
  rig: [hardware, machine, machines, laptop, laptops, desktop, computer, computers, workstation, device, devices, phone, phones, smartphone, smartphones,
    connection, connections, broadband, network, networks, load, loads, workload, workloads, traffic]
  change: [diff, diffs, pr, prs, patch, change, changes, changeset, footprint, scope, commits]
  small: [small, minimal, tight, focused, surgical, tiny, low, manageable, reviewable]
  not: ["don't", not, never]

groups:
  - rule: no-decision
    hint: 'does that mean fewer files, fewer abstractions or fewer features? State the consequence: "an experiment we may delete in a month, so add no migration"'
    pinned_by: [consequence]
    phrases:
      - kiss|yagni
      - remember|apply|follow|think|use kiss|yagni
      - no|avoid|without any? gold plating|plate
      - "@not gold plate"
      - no|avoid|without any? bells and whistles
      - no|avoid any? scope|feature creep
      - no frills|hacks|cleverness|bloat
      - "@not reinvent the wheel"
      - "@not go|get crazy|wild|carried"
      - "@not make @it too? complicated|complex|fancy"
      - err on the side of simplicity|caution
      - use|apply common sense
  - rule: no-decision
    hint: name the files that may change, or those that must not
    pinned_by: [consequence]
    phrases:
      - keep @det? *? @change @very? @small
      - keep @it @very? small|tight|focused|short|light
      - keep @det? *? @change to a minimum
      - make|prefer only? the? minimal|smallest|surgical possible? @change
      - minimize|minimise the? diff|churn
      - touch|change as little|few *? as possible
  - rule: no-decision
    hint: name the behaviour that must stay, and the command that proves it
    pinned_by: [consequence]
    phrases:
      - "@not break anything|things|stuff"
      - break nothing
      - nothing else? should|must|may break
      - make sure that? nothing else? breaks
      - make sure that? it|everything still? works @end
  - rule: no-decision
    hint: 'say how far it must go: "10,000 users at once, on one server"'
    pinned_by: [consequence, number]
    phrases:
      - it|this|everything has|needs to scale|perform well? @end|,|and
      - it|this|everything must|should|shall scale|perform well? @end|,|and
      - has|have|need|needs to scale well? @end
      - must|should|shall scale well? @end
      - make it|this scale
      - make sure that? it|this scales
      - build|design it|this? for|to scale|growth @end|,

  # A figure is only as exact as the conditions under which it is taken.
  - rule: unmeasured
    hint: &conditions 'name the machine, network or load: "on 2 cores, with 50 requests a second"'
    pinned_by: [detail, reference]
    phrases:
      - on|under|over|with|using|at a|an? @usual *? *? @rig
  - rule: unmeasured
    hint: *conditions
    pinned_by: [detail, reference]
    severity: info
    phrases:
      - under|in|during|for|with|on a|an? normal|typical|ordinary|average|realistic|reasonable|ideal *? *? conditions|circumstances|operation|operations|use|usage|cases|case
      - for|on|with a|an? typical|average|average-sized|normal|normal-sized|moderate|medium-sized|reasonably-sized *
      - in most cases|situations
      - most of the time

  - rule: unmeasured
    hint: 'give a number and the load at which it holds: "within 200 ms for 10,000 rows"'
    pinned_by: [figure, detail, reference]
    phrases:
      - within|in a? normal|acceptable|reasonable *? latency|time|times|timeframe|limits|bounds
      - without any? *? performance degradation|loss|impact|issues|penalty
      - scale|scales well|easily|horizontally? to|with many|large|more|growing|increasing|demand
  - rule: unmeasured
    hint: say how much, or by what measure
    pinned_by: [number, detail, reference, means]
    severity: info
    phrases:
      - "@degree *"
      - more|less @praise|efficient|robust|intuitive|prominent|compact|secure|consistent
      - long|large|big|small|fast|high|low|short|good|strong|wide|often enough
      - enough time|space|room|detail|context|information|contrast
      - approximately|roughly|mostly|largely|nearly|almost equal|the|same|identical|all|instantly
      - eventually|sparingly|aggressively|minimally|heavily|moderately|infrequently|soon
      - reduce|reduces|improve|improves|boost|speed *? @speed|clutter|complexity|duplication|readability|usability|accuracy|quality|reliability|engagement
      - optimize|optimizes|optimise|improves|enhances *
      - remain|remains|stay|stays low|small|performant|manageable|consistent
      - usage|memory|performance|rate remain|remains|stay|stays stable
      - fully responsive|featured|tested|documented
      - minimal *? cpu|resources|bandwidth|battery|changes|modifications|disruption|downtime|setup|configuration|interaction
      - large|big|long|heavy|small|short *? selections|text|texts|messages|conversations|sessions|videos|operations|tasks|jobs|histories|libraries|catalogs|graphs|trees|logs|workloads
  - rule: unmeasured
    hint: say how much, how often or which
    pinned_by: [number, detail, reference]
    adjective: true
    severity: info
    phrases: ["@some|@better"]

  - rule: judgement
    hint: say what it must contain or let the user do, or give an example of it
    pinned_by: [detail, reference, means]
    adjective: true
    severity: info
    phrases:
      - "@praise"
      - "*-friendly|*-appropriate|*-optimized|*-efficient|*-looking|*-quality|well-*|easy-*"
  - rule: judgement
    hint: say how, or what can be seen when it is so
    pinned_by: [detail, reference, means]
    severity: info
    phrases:
      - clearly|cleanly|neatly|carefully|logically|sensibly|smartly|meaningfully|comfortably|conveniently|professionally|beautifully|subtly|fluidly|responsively|unobtrusively|concisely|realistically
      - basic|consistent|secure *? @message|@ux|handling|elements|controls|support|behavior|behaviour|patterns|structure|monitoring|analytics|statistics|management
      - key|critical|core|main user? information|points|insights|events|data|statistics|scenarios|paths|journeys|functionality|features|issues
      - use|uses|implement|ensure|provide secure *
      - complete|clear|helpful|current and accurate|up-to-date
      - easy|quick access|navigation
      - and|fully|remain|remains|stay|stays|be|is|are readable|legible
      - detailed *? reasons|descriptions|instructions|logs|reports|reporting|diagnostics|guidance|context
      - manage|manages|managed|handled|handle|handles *? *? safely
      - hard|difficult to *
      - performance|usability|quality|experience is|are? improved|optimized|enhanced|maintained|acceptable
      - visually distinct|clear|balanced|prominent
      - at a glance

  - rule: loophole
    hint: state the condition under which it applies, or drop the escape
    severity: info
    phrases:
      - if|when|where|as useful|helpful|suitable|sensible|justified|worthwhile|fitting @end|,|)
      - or similar|comparable
      - as|if|where required @end
      - as|how you see fit
      - at the *? discretion
  - rule: loophole
    hint: state the condition under which it applies, or drop the escape
    at_start: true
    severity: info
    phrases: ["consider adding|using|implementing|caching|creating|moving|making"]
  - rule: untestable
    hint: name what can be observed when it works, such as an output, a status or a stored value
    pinned_by: [detail, number]
    severity: info
    phrases:
      - render|renders|rendered|appear|appears|shown|respond|responds|adapt|adapts|resize|resizes|together correctly
      - correctly @end
      - as expected|intended @end|,|)
      - no|without any? *? issues|problems|glitches|surprises @end|,

  - rule: open-list
    hint: finish the list, or give the rule for what belongs in it
    severity: info
    phrases:
      - and more|others|similar @end
      - and|or other *? features|things|options|functionality|improvements|factors|tasks @end

allow:
  - secure cookie|cookies|flag|random|context|enclave|shell
  - well-formed|well-known
  - strong consistency|typing|types|reference|references|etag|password|passwords|tag
  - rich text|editor|snippets|results|embed|presence|library|console|table
  - logical operator|operators|and|or|not|id|name|replication|properties|delete|deletion|pixels
  - clean local|git
  - clean architecture|install|build|checkout|clone|environment|state|slate|database|machine|shutdown|exit|tree|working|session|break
  - clear text|cache|history|button|filters|filter|selection|search|all
  - minor version|versions|release|releases|unit|units|bump
  - advanced settings|options|search|filters|section|filtering|users
  - premium user|users|plan|plans|subscription|account|feature|features|content|members
  - eventually consistent
  - coming|as soon
  - balanced parentheses|brackets|tree
  - very first|last|top|bottom|end|next|same
  - exit|exits|build|builds|compile|compiles|apply|applies|stop|stops|down|pass|passes|run|runs|terminate|terminates|close|closes cleanly
