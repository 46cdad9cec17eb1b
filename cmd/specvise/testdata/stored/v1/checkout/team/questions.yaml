version: 1
topics:
  customers: [customer|customers]
questions:
  - id: team.audit
    lens: rollback
    topic: customers
    title: the audit log
    text: The change is undone. Who is told?
    when: the change is undone
    answers: [Log it for the privacy officer, Tell the customer]
wording:
  - words: [snazzy]
    answers: [in the house colours, as the style guide draws it]
