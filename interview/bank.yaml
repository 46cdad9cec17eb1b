# The built-in questions. {thing} is the noun that the spec uses most, {a thing} the same with its
# article, and {feature} its title. Of the follow-ups of one lens, the first that applies is asked.
version: 1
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

questions:
  - id: concurrency.overlap
    lens: concurrency
    title: overlapping work
    text: Two users or runs act on the same {thing} at the same moment. Who wins, and what does the other see?
    when: two callers act on the same {thing} at the same moment
    answers:
      - Apply the first, and tell the second that the {thing} has changed
      - Apply them one after the other, so that the later one wins
      - Let both go ahead, since neither changes the {thing}
  - id: concurrency.double-charge
    lens: concurrency
    topic: money
    title: a repeated payment
    text: The same payment request arrives twice. What stops a second charge?
    when: the same payment request arrives twice
    answers:
      - Charge once, and return the first result for the same idempotency key within 24 hours
      - Refuse the second while the first is pending or settled
  - id: concurrency.migration-traffic
    lens: concurrency
    topic: migration
    title: writes during the migration
    text: The application writes {a thing} while the migration is running. What happens to that write?
    when: "{a thing} is written while the migration is running"
    answers:
      - Store it in both the old and the new form, and lock no table for over 1 s
      - Refuse it, because the migration runs in a maintenance window
  - id: concurrency.redelivery
    lens: concurrency
    topic: queue
    title: repeated delivery
    text: A job for {a thing} is delivered twice, or starts while the last run is still going. What then?
    when: a job for {a thing} starts twice
    answers:
      - Have its effect once, by recording the job's id together with the effect
      - Skip the second run, and log that it was skipped
  - id: concurrency.half-written
    lens: concurrency
    topic: database
    title: values that change together
    text: Which values of {a thing} must change together, so that no reader sees half of a change?
    when: "{a thing} is read while it is being changed"
    answers:
      - Return either the old or the new state, by making each change in one transaction
      - Make the reader wait for the change, for at most 2 s
  - id: concurrency.file-writers
    lens: concurrency
    topic: files
    title: two writers of one file
    text: Two runs write the same file at once. What does it hold afterwards?
    when: two runs write the same file at once
    answers:
      - Leave one whole version, by writing a temporary file and renaming it
      - Stop the second run with a message that names the first
  - id: concurrency.double-click
    lens: concurrency
    topic: ui
    title: a double click
    text: The user clicks twice, or acts on {a thing} in a stale tab. What happens?
    when: the user submits the same action twice
    answers:
      - Act once, and disable the control until the answer arrives
      - Refuse the stale action, and show the current {thing}
  - id: concurrency.repeat-request
    lens: concurrency
    topic: http
    title: a repeated request
    text: A client repeats a request after a timeout. Does it take effect twice?
    when: a client repeats a request
    answers:
      - Return the first result and change nothing, for the same idempotency key
      - Treat it as a new request, since repeating it changes nothing

  - id: failure.dependency
    lens: failure
    title: a dependency is down
    text: Something that "{feature}" relies on (a store, a service, the disk) is down or slow. What happens?
    when: something that the feature relies on is down or does not answer
    answers:
      - Give up after 5 s, report which dependency failed, and change nothing
      - Retry 3 times, 1 s apart, and then report the failure
      - Serve the last known {thing}, marked as stale
  - id: failure.crash
    lens: failure
    title: dying midway
    text: The process dies halfway through its work on {a thing}. What is left, and who finishes or undoes it?
    when: the process dies halfway through its work on {a thing}
    answers:
      - Leave the {thing} as it was before
      - Resume at the first unfinished step on the next start
      - Leave nothing behind, so that running it again is enough
  - id: failure.charged-unrecorded
    lens: failure
    topic: money
    title: charged but not recorded
    text: The charge succeeds, but recording it fails. How is that found and put right?
    when: a charge succeeds but is not recorded
    answers:
      - Find it in a daily comparison with the provider, and record it
      - Refund it within 1 hour, and alert the operator
  - id: failure.partial-migration
    lens: failure
    topic: migration
    title: a migration that stops
    text: The migration stops after 7 of 10 batches. Is that work kept, undone or resumed?
    when: the migration stops partway
    answers:
      - Keep the finished batches, and continue after the last one when run again
      - Undo all of it, by running it in one transaction
  - id: failure.poison
    lens: failure
    topic: queue
    title: a job that always fails
    text: One job fails every time that it is tried. What happens to it, and to those behind it?
    when: a job fails every time that it is tried
    answers:
      - Set it aside after 5 tries, alert the operator, and go on with the next
      - Stop the queue, and alert the operator
  - id: failure.auth-provider
    lens: failure
    topic: auth
    title: identity cannot be checked
    text: The caller's identity cannot be checked right now. Are they let in or kept out?
    when: the caller's identity cannot be checked
    answers:
      - Refuse the request, and say that it can be tried again
      - Let signed-in sessions continue for 15 minutes, and refuse new ones
  - id: failure.disk-full
    lens: failure
    topic: files
    title: a full disk
    text: The disk fills up while a file is being written. What is left of the old file?
    when: the disk fills up while a file is being written
    answers:
      - Keep the old file whole, delete the partial one, and name the path in the error
      - Keep the partial file with the suffix .partial, and name it in the error
  - id: failure.interrupt
    lens: failure
    topic: cli
    title: Ctrl-C or a closed pipe
    text: The user presses Ctrl-C, or the command's output pipe closes. What does it do?
    when: the user presses Ctrl-C or the output pipe closes
    answers:
      - Stop within 1 s, print no stack trace, and exit with a status other than 0
      - Finish the current {thing}, and then exit 130

  - id: errors.input
    lens: errors
    title: bad input
    text: The input for {a thing} is empty, malformed or too big. What exactly does the caller get?
    when: the input for {a thing} is empty, malformed or over its limit
    answers:
      - Refuse it before any change, with a message that names the field and the rule
      - Skip that item, go on with the rest, and list what was skipped at the end
  - id: errors.declined
    lens: errors
    topic: money
    title: a declined payment
    text: The payment is declined. What does the customer see, and what is kept?
    when: the payment is declined
    answers:
      - Show the provider's reason, keep the order unpaid, and retry nothing
      - Retry once after 24 hours, and then cancel the order and tell the customer
  - id: errors.other-tenant
    lens: errors
    topic: auth
    title: someone else's data
    text: A caller asks for {a thing} that belongs to someone else. What do they get?
    when: a caller asks for {a thing} that belongs to someone else
    answers:
      - Answer as if it did not exist, and log the attempt without any secret
      - Refuse with 403, and log the attempt without any secret
  - id: errors.bad-row
    lens: errors
    topic: migration
    title: a row that cannot be converted
    text: The migration meets a row that it cannot convert. Does it stop or go on?
    when: the migration meets a row that it cannot convert
    answers:
      - Stop before changing that batch, and print the row's key
      - Leave the row as it is, go on, and list such rows at the end
  - id: errors.exit-status
    lens: errors
    topic: cli
    title: exit status and streams
    text: The command fails. Which exit status does a script see, and where does the message go?
    when: the command fails
    answers:
      - Exit 2 for bad usage and 1 otherwise, with the message on stderr and nothing on stdout
      - Exit 1, with one line of JSON on stdout that holds a code and a message
  - id: errors.response
    lens: errors
    topic: http
    title: the error response
    text: A request for {a thing} fails. Which status and body does the client get?
    when: a request for {a thing} fails
    answers:
      - Answer 4xx for the client's fault and 5xx for ours, with a JSON code and message and no stack trace
      - Answer with an RFC 9457 problem document that holds the request's id
  - id: errors.unsaved-input
    lens: errors
    topic: ui
    title: what the user typed
    text: Saving fails after the user has filled something in. What happens to their input?
    when: saving fails after the user has entered data
    answers:
      - Keep the input on screen, show the reason beside it, and offer to try again
      - Store the input as a draft, and bring it back on the next visit

  - id: rollback.undo
    lens: rollback
    title: turning it off
    text: '"{feature}" turns out to be wrong after release. What is the exact step that undoes it, and what happens to its data?'
    when: the release has to be undone
    answers:
      - Work as before once the commit is reverted, with no change to stored data
      - Work as before within 1 minute of its setting being switched off
      - Keep every {thing} stored meanwhile in a form that the old version reads
  - id: rollback.migration
    lens: rollback
    topic: migration
    title: undoing the migration
    text: The migration has run, and the old version must come back. What happens to the changed or dropped data?
    when: the old version comes back after the migration has run
    answers:
      - Keep the old columns filled for one more release, so that it runs unchanged
      - Provide a down migration that brings back the old schema and its data
      - Restore from a backup that the migration takes before its first change
  - id: rollback.money
    lens: rollback
    topic: money
    title: charges already made
    text: Charges cannot be reverted with the code. What makes up for wrong ones?
    when: wrong charges were made before the release was undone
    answers:
      - List them from the audit trail, so that each can be refunded once
      - Refund them with one command that takes a time range
  - id: rollback.in-flight
    lens: rollback
    topic: queue
    title: work in flight
    text: Jobs made by the new version are still queued when it is undone. What happens to them?
    when: jobs made by the new version are still queued when it is undone
    answers:
      - Leave them in the queue, untouched, until the new version is back
      - Write them in a form that the old version also accepts
  - id: rollback.old-clients
    lens: rollback
    topic: http
    title: old and new together
    text: Old and new clients call the API during a rollout or rollback. Do both keep working?
    when: a client of the previous version calls the API
    answers:
      - Answer as before, since fields are only added and never changed
      - Refuse it with a message that names the version it needs

wording:
  - words: [quickly, fast, quick, promptly, rapidly, responsive, timely, efficiently, instant]
    answers: [within 200 ms, within 2 s, within 1 minute]
  - words: [large, many, huge, several, various, numerous]
    answers: [up to 100, "up to 10,000", "over 1,000,000"]
  - words: [periodically, regularly, frequently]
    answers: [every minute, every hour, once a day]
  - words: [gracefully, graceful, robustly]
    answers: [by reporting the cause and changing nothing, by retrying 3 times and then reporting the cause, by skipping the item and logging it]
  - words: [simple, minimal, lean, over, complexity, simplicity]
    answers:
      - This is an experiment that we may delete within a month, so add no migration and no config
      - Add no new dependency, and no abstraction with only one user
      - Build only what the requirements name, in at most 3 new files
  - words: [practices, practice, standards, principles]
    answers: [Pass the project's linter with no new suppression, Copy the patterns of the code next to the change]
  - words: [vague/no-decision]
    answers: ["Lose no accepted input, even if the process is killed", Give every call to another system a 5 s timeout]
  - words: [vague/unmeasured]
    answers: [within 200 ms, "at most 10% slower than today", "up to 1,000"]
  - words: [message, messages, error, errors, feedback]
    answers: [message that names the cause and the next step, message that names the field and the rule that it breaks]
  - words: [vague/judgement]
    answers: [the listed, the configured, the existing]
  - words: [vague/loophole]
    answers: [every time, when the user asks for it, when its setting is on]
  - words: [vague/open-list]
    answers: [and nothing else, and whatever the config lists]
  - words: [vague/untestable]
    answers: [passes its tests with exit status 0, gives the same output as before the change]
  - words: [spec/unresolved]
    answers: [as it is today, left out of this feature]
