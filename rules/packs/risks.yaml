# What shows that a lens matters, and what shows that a feature has thought about it.
version: 1
sets:
  det: [the, a, an, all, any, each, every, its, their, old, existing, legacy]
  actors: [workers, threads, processes, goroutines, instances, replicas, writers, consumers, nodes, tabs, jobs, servers]
  people: [users, clients, editors, admins, devices, people, customers, agents]
  write: [edit, edits, editing, update, updates, updating, write, writes, writing, modify, modifies, modifying, change, book, reserve, claim, save]
  store: [column, columns, table, tables, database, collection, index]
  bad: [empty, blank, missing, wrong, incorrect, bad, unknown, duplicate, negative, oversized, too, exceeds, exceeding, longer, larger, broken, non-numeric, nonexistent]
  expected: [valid, match, matches, matching, exist, found, number, parse, parsed, allowed, supported, recognized, results]
  records: [account, accounts, records, rows, data, files, users, messages, history, backups, orders]
risks:
  - lens: concurrency
    missing: what happens when two of them meet
    evidence:
      - says: has several actors at work at once
        phrases:
          - multiple|several|concurrent|parallel|many|two *? @actors
          - worker|thread pool
          - concurrent|simultaneous|parallel writes|updates|edits|modifications|uploads|bookings|checkouts
          - multiple|several|two|concurrent @people can|may? *? @write
          - "@write *? *? *? concurrently|simultaneously"
          - "@write *? *? *? at the same time"
          - collaborative|collaboratively editing|edit
          - shared counter|balance|queue|inventory
    answers:
      - lock|locks|locking|locked|mutex|rwmutex|semaphore|atomic|atomically|transaction|transactions|transactional|idempotent|idempotency|thread-safe|threadsafe|thread-safety|serialize|serialized|serialised|optimistic|lease|leases|race|races|conflict|conflicts|crdt|etag|last-write-wins|compare-and-swap|immutable|read-only|stateless|isolated|isolation|independently|exclusive|synchronized|synchronization
      - thread safe|safety
      - last|first write|writer wins
      - one at a time
      - unique constraint|index
      - at|exactly most? once
  - lens: failure
    missing: what happens when it is down or slow
    evidence:
      - says: depends on another system
        phrases:
          - external|third-party|remote|upstream|downstream *? api|apis|service|services|provider|providers|server|servers|endpoint|system
          - call|calls|calling|query|queries|fetch|fetches|request|requests *? *? *? from? the * api|service
          - payment gateway|provider|processor|service
          - charge|charges @det? *? card|customer
          - send|sends|deliver|delivers|post|posts @det? *? email|emails|sms|webhook|webhooks
          - publish|publishes *? *? *? to @det? *? queue|broker|topic|kafka
          - upload|uploads *? *? *? to s3|gcs
    answers:
      - timeout|timeouts|retry|retries|retried|retrying|backoff|unavailable|unreachable|fallback|offline|outage|circuit|dead-letter|degrade|degrades|degraded|degradation|fails|failure|failures|undeliverable
      - time|times|timed out
      - fall|falls back
      - is|goes down
      - network|connection|api *? error|errors|lost
  - lens: errors
    missing: what happens when that input is wrong
    evidence:
      - says: takes input from outside
        phrases:
          - user|users|client|caller|admin|customer can|may? upload|uploads|submit|submits|enter|enters|import|imports|types|pastes
          - parse|parses|import|imports|accept|accepts @det? *? csv|json|xml|yaml|upload|uploads|input|url|payload
          - user-supplied|user-provided
    answers:
      - error|errors|invalid|reject|rejects|rejected|refuse|refuses|refused|malformed|validate|validates|validation|validated|exception|exceptions|unsupported|corrupt|corrupted|fails
      # A scenario about bad input answers, whatever it calls the outcome.
      - if|when|given|with|enters|submits|uploads|types|pastes|imports *? *? *? *? *? @bad
      - if|when|given *? *? *? *? *? not|no|isn't|doesn't *? @expected
      - exit|exits code|status|@number
      - answer|answers|return|returns|respond|responds with? @number
  - lens: rollback
    missing: how to undo that
    evidence:
      - says: drops a column
        phrases:
          - drop|drops|dropping|remove|removes|delete|deletes @det? *? *? column|columns
          - column|columns *? is|are|be dropped|removed
      - says: drops a table
        phrases:
          - drop|drops|dropping|truncate|truncates @det? *? *? table|tables|database
          - table|tables *? is|are|be dropped
      - says: changes stored data
        phrases:
          - migrate|migrates|convert|converts|rewrite|rewrites|backfill|backfills @det *? *? records|rows|data|accounts|users|database
          - data|schema|database migration
          - rename|renames|alter|alters @det? *? *? column|columns
          - alter table
      - says: deletes data for good
        phrases:
          - permanently|irreversibly delete|deletes|deleted|remove|removes|removed|erase|erases
          - delete|deletes|deleted *? *? *? permanently
          - hard-delete|hard-deletes
          - purge|purges|wipe|wipes|erase|erases @det? *? @records
    answers:
      - rollback|rollbacks|roll-back|revert|reverts|reverted|reverting|reversible|undo|undone|backup|backups|restore|restores|restored|restoring|downgrade|recoverable|soft-delete|snapshot
      - roll|rolls|rolled|rolling *? back
      - back|backs|backed *? up
      - down|reverse migration|migrations|script
      - feature flag|gate|toggle
      - soft delete|deletion
