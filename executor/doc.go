// Package executor runs an approved plan: one fresh agent process per task, a gate that specvise
// runs itself, and one commit per task on a branch of its own. The user's checkout is only read.
//
// Every function takes the path of a feature, as its folder or any of its files, and keeps nothing between
// calls. So one process can follow or steer a run that another holds.
//
// [Run] and [Verify] execute the commands that the lock allows, with the rights of the caller. [ReadStatus],
// [ReadReport] and the other readers change nothing. [Accept], [Answer], [Retry], [Skip] and [Rollback] steer one task.
package executor
