# Wording that decides nothing. docs/lint.md explains the patterns and what pins a word.
# What is found here can fail a lint, as a mood or as a lens without a concrete answer. New words go in classes.yaml.
# A group with "severity: info" leaves open only what any competent builder would settle alike.
# After an edit, run: go generate ./rules
version: 1
sets:
  be: [be, is, are, remain, remains, stay, stays, feel, feels, look, looks]
  very: [very, really, super, fairly, reasonably, highly, extremely, relatively, sufficiently, pretty, more, as]
  it: [it, this, that, things, everything, them, code, design, implementation, solution, architecture, api, ui, system, changes, stuff, logic]
  det: [the, a, an, our, your, its, their, all]
  simple: [simple, minimal, lean, lightweight, straightforward, basic, clean, tidy, elegant, pragmatic, uncomplicated, boring, dry, simplest]
  sturdy: [robust, bulletproof, bullet-proof, rock-solid, solid, resilient, reliable, production-ready, production-grade, production-quality,
    enterprise-grade, enterprise-ready, future-proof, futureproof, maintainable, scalable, extensible, flexible, modular, idiomatic, readable]
  overdo: [over-engineer, overengineer, over-engineering, overengineering, over-engineered, overengineered, overcomplicate, over-complicate,
    overcomplicating, over-complicating, overthink, over-think, overthinking, overdo, over-abstract, over-design, overbuild, over-build, gold-plate, gold-plating]
  follow: [follow, follows, following, use, uses, using, apply, applies, applying, adhere, adheres, adhering, stick, implement, implements, observe, adopt, meet, meets]
  message: [message, messages, messaging, error, errors, feedback, instruction, instructions, guidance, explanation, explanations, indication, indicator,
    indicators, description, descriptions, documentation, docs, warning, warnings, summary, prompt, prompts, label, labels, name, names, naming,
    output, example, examples, notification, notifications, information, comments, diagnostics, suggestions, logging, logs, reporting, steps,
    details, context, insights, hierarchy, separation, navigation, exception, exceptions, response, responses]
  speed: [performance, latency, overhead, impact, delay, delays, lag, throughput, speed, footprint, usage, degradation, load, responsiveness, effort, time, times, memory]
  data: [file, files, dataset, datasets, data, number, numbers, amount, amounts, volume, volumes, list, lists, payload, payloads, input, inputs, output,
    outputs, collection, collections, result, results, response, responses, project, projects, repository, repositories, codebase, codebases, document,
    documents, image, images, batch, batches, screen, screens, device, devices, table, tables, set, sets, queries, requests, uploads, content]
  ux: [experience, ux, ui, interface, interfaces, design, layout, look, styling, style, appearance, animation, animations, transition, transitions, aesthetic, theme]
  works: [work, works, working, function, functions, functioning, behave, behaves, operate, operates, perform, performs, run, runs,
    load, loads, display, displays, displayed, handled, integrate, integrates, integrated, scale, scales]
  give: [provide, provides, providing, include, includes, offer, offers, give, gives, deliver, delivers, ensure, ensures, maintain, maintains,
    display, displays, show, shows, use, uses, demonstrate, demonstrates, with]
  handle: [handle, handles, handling, handled, manage, manages]

groups:
  - rule: no-decision
    hint: 'does that mean fewer files, fewer abstractions or fewer features? State the consequence: "an experiment we may delete in a month, so add no migration"'
    pinned_by: [consequence]
    phrases:
      - keep|keeping @det? @it *? @very? @simple
      - keep|keeping @det? @it * and @simple
      - keep @det * *? @very? simple|straightforward|elegant
      - make @it @very? @simple
      - as simple|minimal|lean|clean as possible
      - be|stay|remain|kept @very? simple|straightforward|elegant|pragmatic|uncomplicated
      - "@overdo"
      - over engineer|engineering|complicate
      - avoid|no|without|minimize|minimise unnecessary|needless|excessive|premature|undue complexity|abstraction|abstractions|optimization|optimisation|bloat
      - avoid complexity|bloat
      - prefer|favor|favour|prioritize|prioritise|value simplicity|readability|clarity|maintainability
      - aim|strive|optimize|optimise for simplicity|readability|clarity|maintainability|elegance
      - simplicity first|matters|wins
      - simplicity is key|paramount|important
      - simplest thing|solution|approach that|possible
      - simplest possible thing|solution|approach
      - nothing too? fancy
      - don't|not|never go overboard
      - don't|not|never get|be too? clever|fancy
      - "@follow the? kiss|yagni"
      - kiss|yagni principle
      - less is more
      - quick and dirty
  - rule: no-decision
    hint: 'name what it must survive and what happens then: "if the store is down for 2 s, answer 503"'
    pinned_by: [consequence]
    phrases:
      - make|keep @det? @it @very? @sturdy|secure|safe|fast|performant|efficient|nice|good|pretty|beautiful|better|modern|user-friendly
      - make|keep @det * *? @very? @sturdy
      - make @it production ready
      - be @very? robust|bulletproof|rock-solid|production-ready|production-grade|enterprise-grade|future-proof
      - be @very? * and robust|bulletproof|rock-solid|production-ready|production-grade|enterprise-grade|future-proof
  - rule: no-decision
    hint: name the rules that matter here, or point to the file or linter that holds them
    pinned_by: [consequence, reference]
    phrases:
      - "@follow to|with? *? *? *? best practice|practices"
      - "@follow to|with? *? *? best-practices|best-practice"
      - "@follow to|with? industry|good|sound|modern|common *? standards|practices|judgment|judgement|sense|taste"
      - "@follow to|with? clean|solid code|architecture? principles"
      - use your best? judgment|judgement|discretion
      - write|produce|deliver @very? clean|good|quality|high-quality|elegant|idiomatic|maintainable|readable ,|and? *? code
      - write|produce|deliver high quality code
      - do the right thing
      - do it right|properly|well
      - do whatever|what makes sense
      - do whatever|what is|seems|feels best|right|necessary|needed

  - rule: unmeasured
    hint: &load 'give a number and the load at which it holds: "within 200 ms for 10,000 rows"'
    pinned_by: [number, detail, reference]
    severity: info
    phrases:
      - rapidly|efficient|efficiently|smoothly|smooth|optimal|optimally
      - "@be @very? slow|responsive|lightweight|reliable|resilient|instant|instantaneous|cheap"
      - "@give a? fast|quick|instant|rapid|reliable *"
      - as early|little|few|small|short as possible
      - good|high|low|minimal|acceptable|reasonable|adequate|consistent|excellent|negligible|noticeable|significant|excessive|better|poor|decent|perceptible|unnecessary|stable *? @speed
      - maintain|maintains|maintaining|ensure|preserve *? usability|readability|quality|stability
      - without|not *? *? impact|impacting|affect|affecting|degrade|degrading|degradation|compromising|hurting *? *? experience|usability
      - performance issues|problems|degradation
      - optimized|optimised for
      - under *? load
      - performance|memory optimization|optimisation|optimizations|tuning|improvement|improvements
      - accessibility|usability|ux|ui|security|quality|general|minor improvements|enhancements
      - with|see|sees|provide|provides|add|implement|create|an|shows improved|enhanced|advanced|better|optimized|richer *
      - improved|enhanced *? @speed|@ux
      - prohibitive|prohibitively|negligible|noticeable|imperceptible|blazing|blazingly|lightning-fast|cost-effective
      - and|a fast|quick *
      - remain|remains|stay|stays accurate|responsive|smooth|usable
      - without *? noticing
      - no *? lag|freezing|jank|stutter|slowdown
      - reliably|significantly|noticeably|substantially|dramatically|greatly|considerably
      - minimize|minimise|maximize|maximise|minimizes
      - fast|quick *? access|feedback
  - rule: unmeasured
    hint: *load
    pinned_by: [figure, detail, reference]
    phrases:
      - quickly|swiftly|promptly|performant|snappy|timely|speedy|high-performance|low-latency|high-throughput|scalable|near-real-time|near-instant
      - "@be @very? fast|quick"
      - fast|quick *? response|responses|startup|load|loading|lookup|lookups|retrieval|rendering|performance|execution|queries
      - load|loads|respond|responds|run|runs|render|renders|start|starts fast
      - as fast|soon|quickly as possible
      - good|high|low|minimal|acceptable|reasonable|adequate|consistent|excellent|negligible|noticeable|significant|excessive|decent|perceptible|stable *? performance|latency|overhead|delay|delays|lag|throughput|speed|footprint|degradation|time|times|memory
      - consistent|stable|high|acceptable frame rate|rates
      - maintain|maintains|maintaining|ensure|preserve *? performance|responsiveness
      - without|not *? *? impact|impacting|affect|affecting|degrade|degrading|degradation|compromising|hurting *? *? performance
      - highly available|scalable|reliable|responsive
      - in near real|real-time time?
      - at scale
  - rule: unmeasured
    hint: say what changes and how the result is measured
    pinned_by: [number, detail, means]
    at_start: true
    severity: info
    phrases:
      - optimize|optimise|improve|enhance|polish|fine-tune|streamline|harden
      - tune *? @speed
      - code cleanup|clean-up|quality
      - security hardening
      - final polish
  - rule: unmeasured
    hint: &amount say how many, how large or how often
    pinned_by: [number, detail]
    severity: info
    phrases:
      - many|several|numerous|various|sufficient|adequate|excessive|unnecessary|repeatedly|regularly|frequently|occasionally|huge|massive|lengthy|plenty|high-volume|low-end|lower-end|large-scale
      - a few|lot|handful|while|variety|bit
      - a wide range|variety
      - too|very long|large|big|slow|small|short|high|low|old|often|much|frequent|complex
      - where|when|if|for|with|handle|handles|handling|support|supports large *
      - is|are|becomes|grows large
      - use|uses|show|shows|display|displays a? large|small|tiny|big *
      - a small|tiny *
      - long-running|short-lived|long-lived|resource-intensive|time-consuming|high-traffic|rarely|shortly|infrequently
      - after|for a short|brief|long|small *
      - additional|extra|other fields|features|options|functionality|metadata|details|information|improvements|tests .|)
      - across|on different *? layouts|environments|browsers|platforms|devices|websites|scenarios|conditions
      - small|big|long|complex @data|text|titles|names|operations
      - for|on|with|handle|handles|support|supports complex *
      - smallest|largest|fewest|shortest practical|possible|reasonable
      - slow *? network|networks|connection|connections|devices|queries
      - narrow|wide|comfortable *? width|widths|screen|screens|viewport|viewports|window|windows
      - high|heavy|peak *? load|loads|traffic|volume|volumes|usage|concurrency
      - most users|cases|requests|scenarios|common
      - brief|briefly|slight|slightly|subtle
      - comparable|similar in size|speed|performance
      - different|multiple screen|device sizes|types
      - high|good|sufficient test|code? coverage|quality|accuracy|availability
      - high-quality
  # Thresholds: the builder has to put a number in the code.
  - rule: unmeasured
    hint: *amount
    pinned_by: [number, detail]
    phrases:
      - periodically
      - a short|brief|long|reasonable|certain *? time|period|delay|timeout|interval|duration|while|moment|threshold|number|amount
      - an extended period|time
      - extended periods
      - at regular intervals
      - too long|large|big|slow|old|often|frequent
      - large *? @data

  - rule: judgement
    hint: say which ones, or give the rule that picks them
    pinned_by: [detail, reference]
    severity: info
    phrases:
      - appropriate|appropriately|inappropriate|suitable|suitably|relevant|reasonable|sensible|sane|adequately|acceptable|proper|properly|meaningful|pertinent|intelligently|intelligent|comprehensive|comprehensively|thorough|thoroughly|extensive
      - necessary|essential|important|major|significant|typical|notable *? @data|@message|changes|features|functionality|operations|events|dependencies|components|flows|workflows|actions|browsers|platforms|fields|cases|scenarios|metrics|permissions
      - all|any necessary|important|critical|essential
      - key|critical user? features|operations|flows|workflows|metrics|information|functionality|actions|concepts|dependency|dependencies
      - common|major|popular|essential|typical *
      - in some way|form|manner
      - some way|kind|sort|form
      - basic functionality|features|validation|styling|accessibility|security
      - modern browsers|devices
      - best|good practices|practice
      - industry-standard
      - industry standard|standards
  - rule: judgement
    hint: &outcome 'say what the caller gets and what state is left: "exit 2, name the file, write nothing"'
    pinned_by: [detail, means]
    phrases: [gracefully]
  - rule: judgement
    hint: *outcome
    pinned_by: [detail, means]
    severity: info
    phrases:
      - graceful|robust|robustly|securely|elegantly
      - "@handle all? edge|corner cases"
      - "@be @very? secure"
      - secure *? storage|manner|way|handling|communication|authentication|access|session|sessions|connection|connections
      - safely @handle
  - rule: judgement
    hint: say what it must contain or let the user do, or give an example of it
    pinned_by: [detail, reference, means]
    severity: info
    phrases:
      - clear|helpful|useful|informative|descriptive|friendly|concise|understandable|good|better|rich *? @message
      - helpful|useful|informative|descriptive|friendly|concise ,|and *? @message
      - clear ,|and * @message
      - friendly|warmly|gentle|gently|playful|tasteful|attractive|appealing|engaging|vibrant|discoverable|approachable|eye-catching|distinctive|cohesive|ergonomic|convenient|sophisticated|smart|powerful
      - warm|fun|polite|cheerful *? @message|tone|greeting
      - professional|minimal|minimalist|modern|refined|consistent|simple *? formatting|aesthetic|aesthetics|scheme|palette|typography|branding|tone|feel|visuals
      - visual interest|appeal|polish|clarity|consistency
      - detailed *? breakdown|breakdowns|analysis|metrics|statistics|insights
      - detailed *? error|errors|message|messages|information|feedback|explanation|explanations|logging|documentation
      - provide|provides|include|includes|maintain|maintains|ensure|ensures|demonstrate|demonstrates a? clear|clean ,? *
      - and clear indication|guidance|instructions|feedback|separation
      - clearly .|visible|identifiable|distinguishable|labeled|labelled|communicated
      - actionable *? @message|recommendations|advice
      - beginner-friendly|developer-friendly|mobile-friendly|human-friendly|encouraging|visually-appealing
      - complete|clear and accurate
      - positive *? feedback|experience
      - review|reviewed|check *? *? *? *? for clarity|quality|consistency|completeness
      - clear and|, concise|actionable|helpful|consistent|specific|informative|prominent
      - "@be @very? clear|helpful|useful|informative|understandable|readable|obvious|prominent|simple|clean|easy|concise|usable|maintainable|extensible|flexible|modular|attractive|engaging|pleasant|natural|professional|modern"
      - user-friendly|intuitive|intuitively|seamless|seamlessly|easily|effortlessly|effectively|easy-to-use|easy-to-read|easy-to-understand|prominently|prominent|unobtrusive|non-intrusive|well-documented|well-structured|well-organized|well-tested|maintainable|beautiful|polished|delightful|elegant|sleek|nicely|immersive
      - user friendly
      - easy to *
      - visually appealing|pleasing|attractive|consistent|engaging
      - clean|modern|simple|professional|good|great|better|cohesive|pleasant|engaging|nice|rich ,|and? *? @ux
      - consistent *? experience|ux|ui|design|look|styling|style|formatting|spacing|appearance
      - match|matches|fit|fits @det *? *? overall|general *? style|look|aesthetic|theme|design|feel
      - look and feel

  - rule: loophole
    hint: &condition state the condition under which it applies, or drop the escape
    severity: info # the case at hand will show whether it is needed
    phrases:
      - as|if|when|where|wherever|whenever needed|necessary|appropriate|applicable|desired|relevant|warranted
      - as|if|where required .|,|)
      - unless necessary|needed|unavoidable
      - or similar|whatever .|,|)
      - nice to have
  - rule: loophole
    hint: *condition
    phrases:
      - as|if|when|where|wherever|whenever possible|feasible|practical|reasonable|beneficial|convenient
      - if|where|when it makes sense
      - if time permits|allows
      - to the extent possible
      - as much|far as possible
      - should|shall|must|will try|strive|aim|endeavor to
      - should ideally|preferably|probably|generally
      - ideally
  - rule: open-list
    hint: finish the list, or give the rule for what belongs in it
    phrases:
      - etc
      - et cetera
      - and so on|forth
      - and the like
      - and more|others|similar .|)
      - among others
      - or|and other *? features|things|options|functionality|improvements .|)
      - but not limited to
      - and|or whatever|anything else
  - rule: untestable
    hint: name what can be observed when it works, such as an output, a status or a stored value
    pinned_by: [detail, number]
    severity: info
    phrases:
      - "@works correctly|properly|well|fine|nicely|great|right|ok|okay|smoothly|seamlessly|perfectly|flawlessly|reliably"
      - "@works as expected|intended|designed|desired"
      - "@handle *? *? *? correctly"
      - correctly @handle
      - correctly .|and|across|when|in|on
      - execute|executes|behave|behaves|update|updates correctly
      - "@works consistently"
      - look|looks|feel|feels good|right|nice|great|fine|correct
      - everything *? works|working
      - just works
      - without any? issues|problems|bugs|glitches
      - bug-free|error-free
      - no bugs
      - users|user are|is happy|satisfied

# Terms of art, verbs and fixed expressions that hold one of the words above.
allow:
  - how|as many
  - proper|properly escaping|escaped|escape|encoding|encoded|quoting|quoted|xml|json|html
  - too brief
  - cannot|can't *? *? *? reliably
  - smart quotes|contract|contracts|card|cards|pointer|pointers|home|tv
  - friendly name|names|id|url|urls
  - a small|large|big integer|int|letter|caps|subset
  - a|and fast forward|path|fail|track
  - fail|fails|failing fast
  - a|and|@give quick start|action|actions|fix|reply|access|filter|link|links
  - when|if|where necessary|relevant|appropriate fields|data|files|permissions
  - is|are acceptable|sufficient|reasonable|adequate
  - in|a|one|share|shares common
  - common prefix|ancestor|interface|base|module|package|library|code|type|types|helper|helpers|utilities|directory|folder|parent|denominator|name|to|between|across
  - to|below|above|from|of|beside|at the relevant *
  - search|searches|retrieve|retrieves|rank|ranks *? *? *? relevant
  - relevant documents|results|chunks|passages|matches are|is? found|retrieved|returned
  - given a|an? properly|correctly configured|formatted|formed|installed
  - clearly state|states|say|says|mark|marks|marked
  - gracefully|graceful fall|falls|fallback
  - later if|as|when needed|necessary
  - install it|them if needed|necessary
  - with clear|clean @det|all|button|command|option|flag|action|method
  - "@give a? clear|clean button|action|command|option|filter|filters|all|checkout|build|install|slate|state|exit|working|tree"
  - large language|object|file model|models|storage
  - large|small|medium|many ,|/|and|or|to small|medium|large|many|one
  - small|medium|extra ,|/|and|or? and|or? large
  - one|zero to|or many
  - too many requests
  - too|very * (
  - graceful shutdown|restart|termination|stop|exit|close|drain
  - gracefully shut|stop|stops|terminate|terminates|drain
  - shut|shuts down gracefully
  - exit|exits|terminate|terminates|terminated|stopped|interrupted|cancelled gracefully
  - close|closes|drain|drains|stop|stops|disconnect|disconnects @det? *? gracefully
  - smooth scroll|scrolling
  - proper noun|nouns|subset|name|names|prefix
  - most|more|least|less relevant|appropriate|significant|important|suitable|efficient
  - most recent
  - significant digit|digits|figures|bit|bits
  - major version|versions|release|releases
  - critical path|section
  - acceptable use|values
  - a bit mask|field|flag
  - a while loop
  - shall|must|should|will|to|can|not clear
  - then|and clear @det|any|previous|existing|cached|stale
  - be clear of
  - tree|checkout|directory|worktree|status|lint|build|output|diff @be clean
  - only if|when|where needed|necessary|required
  - create|creates|created|creating *? *? *? *? if|as needed|necessary
  - as required by
  - insufficient|sufficient funds|balance|permissions|privileges|stock|credit|credits
  - has|have sufficient
  - brief .|,|)|is|file
  - "@det brief and|that|for|to|with|of|shall|must|has|holds|contains"
