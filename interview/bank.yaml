# The built-in questions. Beyond what a team's bank may hold:
#   about     what the person confirms for a topic, in the order of the screen
#   signs     more that shows a topic, as a regular expression, which also sees code
#   weak      words of topics that often mean something else, and count half
#   with      a question needs one of these topics too; unless: none of these
#   variants  other wordings of a question; the first whose topic applies is used
#   core      the question is asked of every spec; each lens has one
#   extra     the question is required only once the topics are confirmed
version: 1
about:
  - {name: database, says: stores or changes data in a database}
  - {name: migration, says: changes existing tables or rewrites stored data}
  - {name: files, says: writes files}
  - {name: cache, says: keeps a cache or other state between uses}
  - {name: service, says: calls another service}
  - {name: queue, says: takes events or jobs from a queue or webhook}
  - {name: batch, says: works through data in batches or on a schedule}
  - {name: money, says: "charges, pays or works out money"}
  - {name: auth, says: decides who may sign in or see what}
  - {name: http, says: serves an HTTP or RPC API}
  - {name: cli, says: is used on a command line}
  - {name: ui, says: has a screen}
  - {name: bug, says: fixes a bug}
topics:
  money: [charge|charges|charged|refund|refunds|invoice|invoices|payment|payments|checkout|billing|payout|payouts]
  migration:
    - migration|migrations|migrate|migrates|backfill|backfills
    - drop|drops|add|adds|rename|renames a|an|the? *? column|columns
  database: [database|databases|sql|postgres|postgresql|mysql|sqlite|mongodb|column|columns|transaction|transactions]
  queue: [queue|queues|worker|workers|webhook|webhooks|cron|kafka|consumer|consumers|nightly, background job|jobs, scheduled job|jobs]
  auth: [login|oauth|jwt|password|passwords|tenant|tenants|authentication|authenticated|unauthorized, sign|log in, access|refresh|api token|tokens|key|keys]
  http: [endpoint|endpoints|http|https|api|grpc|graphql|url|urls, answer|answers|return|returns 200|201|400|404|409|410|500|503]
  files:
    - upload|uploads|export|exports
    - write|writes|save|saves|create|creates|generate|generates a|an|the|each? *? *? file|files
  cli: [cli|command-line|stdin|stdout|stderr|subcommand|flag|flags|terminal, command line, exit code|status, standard input|output, the command]
  ui: [form|forms|button|buttons|screen|dialog|modal|click|clicks|dashboard|browser]
signs:
  bug: '(?i)\b(bugs?|bugfix|regression|reproduc\w+|repro|stack ?trace|traceback)\b'
  database: '(?i)\b(db|new table|upserts?|primary key|foreign key|persist(s|ed)?|(shall|must) (store|save|delete|record))\b'
  migration: '(?i)\b(alter table|create table|schema change|new columns?)\b'
  cache: '(?i)\b(cach(e|es|ed|ing)|redis|memcached|in[ -]memory|local ?storage|ttl)\b'
  service: '(?i)\b(third[ -]party|upstream|external (api|service)|provider|gateway|smtp|s3|sdk|sends? (an? )?(e-?mail|sms|push))\b'
  queue: '(?i)\b(dlq|dead[ -]letter|sqs|rabbitmq|pub/?sub|enqueues?)\b'
  batch: '(?i)\b(cron|nightly|hourly|scheduled jobs?|in batches|batch jobs?|pipeline|etl|dag)\b'
  money: '(?i)\b(fees?|billed|payroll)\b'
  auth: '(?i)\b(log ?out|sign(s|ed)? out|permissions?|rbac|sso|2fa|mfa)\b'
  http: '\b(GET|POST|PUT|PATCH|DELETE) /'
  cli: '(^|[\s`])--[a-z][\w-]*|\bexit [0-9]\b'
  ui: '(?i)\b(ui|dropdown|checkbox|tooltip|toast|sidebar|screen readers?|tap)\b'
weak: [flag, flags, column, columns, form, forms, url, urls, api, http, https, terminal, export, exports, browser, dashboard, transaction, transactions, checkout, cron, nightly, tenant, tenants, worker, workers]

questions:
  - id: concurrency.overlap
    lens: concurrency
    title: overlapping work
    text: '"{feature}" is used twice at the same moment. Who wins, and what does the other see?'
    when: two uses overlap
    answers:
      - "Unchanged: both are served, since neither writes what the other reads"
      - The second waits until the first has finished
      - The second is refused, with a message that says why
    core: true
    variants:
      - topic: batch
        text: A run starts while the last one is still going. What happens?
        when: a run starts while the last one is still going
        answers: [The new run is skipped and logs that it was, The new run waits until the last one has finished]
      - topic: database
        text: Two callers change the same record at once. Who wins, and what does the other see?
        when: two callers change the same record at once
        answers:
          - The first is applied, and the second is told that the record has changed
          - A row lock applies them one after the other
          - Last write wins
      - topic: cache
        text: Two threads or requests use the same cache entry at once. What does each of them get?
        when: two callers use the same cache entry at once
        answers: [A lock for each key makes the second wait for the first, Last write wins]
      - topic: auth
        text: A user's rights or sessions change while one of their requests is under way. Does that request finish?
        when: a user's rights change during one of their requests
        answers: [That request finishes and the next one is refused, It is checked again before it writes and is then refused]
      - topic: files
        text: Two runs write the same file at once. What does it hold afterwards?
        when: two runs write the same file at once
        answers:
          - One whole version is left, since each writes a temporary file and renames it
          - The second run stops with a message that names the first
      - topic: ui
        text: The user acts again before the screen has caught up, or has it open in two tabs. What do they see?
        when: the user acts again before the screen has caught up
        answers: [The latest action wins and earlier results are discarded, The control is disabled until the result is shown]
  - id: concurrency.double-charge
    lens: concurrency
    topic: money
    with: [database, service]
    unless: [queue]
    title: a repeated payment
    text: The same charge is processed twice. What stops the customer from paying twice?
    when: the same charge is processed twice
    answers:
      - It is applied once, by a unique idempotency key
      - The second is refused while the first is pending or settled
  - id: concurrency.migration-traffic
    lens: concurrency
    topic: migration
    title: writes during the migration
    text: Live traffic reads and writes the data while the migration is running. What happens to it?
    when: live traffic arrives while the migration is running
    answers:
      - It is served, since the migration works in batches of 1,000 rows and holds no lock for over 1 s
      - Each write goes to both the old and the new form
      - It is refused, because the migration runs in a maintenance window
  - id: concurrency.redelivery
    lens: concurrency
    topic: queue
    title: repeated delivery
    text: An event or job is delivered twice, or out of order. What then?
    when: an event or job is delivered twice or out of order
    answers:
      - It takes effect once, since its id is recorded in the same transaction as its effect
      - The repeat is skipped, and an older event never overwrites a newer one
  - id: concurrency.half-written
    lens: concurrency
    topic: database
    unless: [migration, queue, money, auth]
    title: values that change together
    text: Someone reads the data while it is being changed. Can they see half of a change?
    when: the data is read while it is being changed
    answers:
      - The reader sees the old or the new state, since each change is one transaction
      - The reader waits for the change, for at most 2 s
  - id: concurrency.file-writers
    lens: concurrency
    topic: files
    with: [database, cache]
    unless: [batch]
    title: two writers of one file
    text: Two runs write the same file at once. What does it hold afterwards?
    when: two runs write the same file at once
    answers:
      - One whole version is left, since each writes a temporary file and renames it
      - The second run stops with a message that names the first
  - id: concurrency.double-click
    lens: concurrency
    topic: ui
    with: [database, money]
    title: a double click
    text: The user clicks twice, or acts in a stale tab. What happens?
    when: the user submits the same action twice
    answers:
      - It takes effect once, and the control is disabled until the answer arrives
      - The stale action is refused, and the current state is shown
  - id: concurrency.repeat-request
    lens: concurrency
    topic: http
    with: [database]
    unless: [queue, money, ui]
    title: a repeated request
    text: A client repeats a request after a timeout. Does it take effect twice?
    when: a client repeats a request
    answers:
      - It gets the first result and changes nothing, for the same idempotency key
      - It is served again, since repeating it changes nothing
  - id: concurrency.stale
    lens: concurrency
    topic: cache
    with: [database, service, http, auth]
    extra: true
    title: a stale value
    text: The source of a cached value changes. How long may callers still get the old value?
    when: the source of a cached value changes
    answers: [The write evicts the cached value, The old value is served for at most 60 s]

  - id: failure.dependency
    lens: failure
    title: a dependency is down
    text: 'A file, store or service that "{feature}" needs is missing or fails. Which is it, and what happens?'
    when: a dependency fails
    answers:
      - Give up after 5 s, report what failed, and change nothing
      - Retry 3 times, 1 s apart, and then report the failure
    core: true
    variants:
      - topic: service
        text: The service that this calls is down or slow. How long do you wait, and what happens then?
        when: the service that this calls is down or slow
      - topic: database
        text: The database is locked, down or slow. How long do you wait, and what happens then?
        when: the database is locked, down or slow
      - topic: cache
        text: The cache is full, lost or unavailable. What happens?
        when: the cache is full, lost or unavailable
        answers: [Go on without it and log a warning, Evict the least recently used entry]
      - topic: files
        text: A file that this needs cannot be read or written. What happens?
        when: a file cannot be read or written
        answers: [Stop with an error that names the path and the cause, Skip that file and list it at the end]
  - id: failure.crash
    lens: failure
    with: [database, files, queue, batch]
    title: dying midway
    text: The process dies halfway through a change. What is left, and who finishes or undoes it?
    when: the process dies halfway through a change
    answers:
      - Nothing is stored, since the change is atomic
      - The next start resumes at the first unfinished step
    variants:
      - topic: batch
        text: A run stops halfway. Is its work kept, undone or resumed?
        when: a run stops halfway
        answers: [The next run resumes after the last finished batch, Nothing is published until the whole run has finished]
      - topic: queue
        text: The worker dies halfway through an event or job. What is left, and who finishes it?
        when: the worker dies halfway through an event or job
        answers: [Its transaction rolls back and the job is delivered again, The next worker resumes at the first unfinished step]
  - id: failure.charged-unrecorded
    lens: failure
    topic: money
    with: [service, queue]
    title: charged but not recorded
    text: Money has moved, but it was never recorded here. How is that found and put right?
    when: money has moved but was not recorded
    answers:
      - A daily comparison with the provider finds it and records it
      - It is refunded within 1 hour, and the operator is alerted
  - id: failure.partial-migration
    lens: failure
    topic: migration
    title: a migration that stops
    text: The migration stops halfway. Is its work kept, undone or resumed?
    when: the migration stops halfway
    answers:
      - Finished batches are kept, and the next run continues after the last one
      - All of it is undone, since it runs in one transaction
  - id: failure.poison
    lens: failure
    topic: queue
    title: a job that always fails
    text: One event or job fails every time that it is tried. What happens to it, and to those behind it?
    when: an event or job fails every time that it is tried
    answers:
      - It is set aside after 5 tries, the operator is alerted, and the next one runs
      - The queue stops, and the operator is alerted
  - id: failure.auth-provider
    lens: failure
    topic: auth
    with: [database, service, cache]
    title: identity cannot be checked
    text: The caller's identity or rights cannot be checked right now. Are they let in or kept out?
    when: the caller's identity or rights cannot be checked
    answers:
      - The request is refused, with a message that it can be tried again
      - Signed-in sessions continue for 15 minutes, and new ones are refused
  - id: failure.disk-full
    lens: failure
    topic: files
    title: a full disk
    text: The disk fills up while a file is being written. What is left of the old file?
    when: the disk fills up while a file is being written
    answers:
      - The old file stays whole, the partial one is deleted, and the error names the path
      - The partial file is kept with the suffix .partial, and the error names it
  - id: failure.interrupt
    lens: failure
    topic: cli
    with: [files, service]
    unless: [batch, database, migration]
    title: Ctrl-C or a closed pipe
    text: The user presses Ctrl-C, or the command's output pipe closes. What does it do?
    when: the user presses Ctrl-C or the output pipe closes
    answers:
      - Stop within 1 s, print no stack trace, and exit with a status other than 0
      - Finish the current item, and then exit 130

  - id: errors.input
    lens: errors
    title: bad input
    text: 'Which input to "{feature}" can be missing, malformed or out of range, and what exactly happens then?'
    when: the input is not valid
    answers:
      - Refuse it before any change, with a message that names the field and the rule
      - Skip that item, go on with the rest, and list what was skipped at the end
    core: true
    variants:
      - topic: batch
        text: A record in the input is missing a value or is malformed. Does the run stop or go on?
        when: a record in the input is missing a value or is malformed
        answers: [Skip it and count it in the run's summary, Stop before writing that batch and print the record's key]
      - topic: http
        text: A request is malformed or out of range. Which status and body does the client get?
        when: a request is malformed or out of range
        answers: [Answer 400 with a message that names the field and change nothing, Answer 422 with an RFC 9457 problem document]
      - topic: auth
        text: A password, token or session is wrong or has expired. What does the caller get, and what changes?
        when: a credential is wrong or has expired
        answers: [Answer 401 and change nothing, Send the user to the sign-in page and keep their input]
      - topic: ui
        text: A value from a field, a link or the data is missing or out of range. What does the user see?
        when: a value is missing or out of range
        answers: [Keep the last valid value and show the rule beside the field, Disable the action until the value is valid]
      - topic: cli
        text: The arguments or the input are wrong. What is printed where, and what is the exit status?
        when: the arguments or the input are wrong
        answers:
          - Exit 2 with the message on stderr, and print nothing on stdout
          - Skip that item, go on with the rest, and exit 1 at the end
  - id: errors.declined
    lens: errors
    topic: money
    with: [service, queue]
    title: a declined payment
    text: A payment fails or is declined. What does the customer see, and what is kept?
    when: a payment fails or is declined
    answers:
      - Show the provider's reason, keep the order unpaid, and retry nothing
      - Retry once after 24 hours, and then cancel the order and tell the customer
  - id: errors.other-tenant
    lens: errors
    topic: auth
    with: [database, files]
    title: someone else's data
    text: A caller asks for something that belongs to someone else. What do they get?
    when: a caller asks for something that belongs to someone else
    answers:
      - Answer 404 as if it did not exist, and log the attempt without any secret
      - Refuse with 403, and log the attempt without any secret
  - id: errors.bad-row
    lens: errors
    topic: migration
    title: a row that cannot be converted
    text: The migration meets a row that it cannot convert or fill. Does it stop or go on?
    when: the migration meets a row that it cannot convert or fill
    answers:
      - Leave the row as it is, go on, and list such rows at the end
      - Stop before changing that batch, and print the row's key
  - id: errors.exit-status
    lens: errors
    topic: cli
    with: [database, service, files, batch]
    title: exit status and streams
    text: The command fails. Which exit status does a script see, and where does the message go?
    when: the command fails
    answers:
      - Exit 1, with the message on stderr and nothing on stdout
      - Exit 1, with one line of JSON on stdout that holds a code and a message
  - id: errors.response
    lens: errors
    topic: http
    with: [batch]
    title: the error response
    text: A request fails. Which status and body does the client get?
    when: a request fails
    answers:
      - Answer 4xx for the client's fault and 5xx for ours, with a JSON code and message and no stack trace
      - Answer with an RFC 9457 problem document that holds the request's id
  - id: errors.unsaved-input
    lens: errors
    topic: ui
    with: [database, service]
    title: an action that fails
    text: An action on the screen fails. What does the user see, and what happens to what they entered?
    when: an action on the screen fails
    answers:
      - Show the reason beside the field, keep the input, and offer a retry
      - Store the input as a draft, and bring it back on the next visit

  - id: rollback.undo
    lens: rollback
    title: turning it off
    text: This turns out to be wrong after release. What is the exact step that undoes it, and what happens to any data that it wrote?
    when: the release has to be undone
    answers:
      - "Unchanged: reverting the commits undoes it, since the old version can read all that this one wrote"
      - Switch its setting off, which restores the old behaviour within 1 minute
    core: true
  - id: rollback.migration
    lens: rollback
    topic: migration
    title: undoing the migration
    text: The migration has run, and the old version must come back. What happens to the new schema and its data?
    when: the old version comes back after the migration has run
    answers:
      - It runs unchanged, since the migration only adds tables and nullable columns
      - A down migration brings back the old schema and its data
      - The data is restored from a backup that the migration takes before its first change
  - id: rollback.money
    lens: rollback
    topic: money
    title: amounts already recorded
    text: Reverting the code does not revert money. How are amounts that it got wrong found and put right?
    when: wrong amounts were recorded before the release was undone
    answers:
      - They are listed from the audit trail, so that each can be corrected once
      - One command that takes a time range refunds them
  - id: rollback.in-flight
    lens: rollback
    topic: queue
    title: work in flight
    text: Events or jobs of the new version are still queued when it is undone. What happens to them?
    when: events or jobs are still queued when the release is undone
    answers:
      - They stay in the queue, untouched, until the new version is back
      - The old version processes them, since their format has not changed
  - id: rollback.old-clients
    lens: rollback
    topic: http
    with: [database]
    unless: [queue, cache]
    title: old and new together
    text: Old and new clients call the API during a rollout or rollback. Do both keep working?
    when: a client of the previous version calls the API
    answers:
      - It is served unchanged, since fields are only added
      - It is refused with a message that names the version it needs
  - id: rollback.bad-output
    lens: rollback
    topic: batch
    unless: [money]
    extra: true
    title: wrong results
    text: Runs have already written wrong results when the fault is noticed. How are they put right?
    when: runs have already written wrong results
    answers: [Running the same period again overwrites them, They are restored from the last backup]
