version: 1
sets:
  praise: [snazzy, slick]
groups:
  - rule: unmeasured
    hint: name the look in the style guide
    phrases: ["@praise"]
    pinned_by: [number]
    at_start: false
allow: [slick tyres]
