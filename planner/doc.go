// Package planner cuts a spec into tasks of a chosen size, edits task lists, and records their approval.
//
// [Plan] and [Import] make a new list. [Update], [Annotate], [Refine] and the functions that edit one task,
// such as [AddTask], change a list and leave its other bytes alone. Each returns a [Proposal], and nothing is
// written until [Proposal.SaveOver].
//
// [NewReview] gathers what a person is asked to agree to, and [Review.Approve] writes the lock that a run needs.
package planner
