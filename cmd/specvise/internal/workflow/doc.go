// Package workflow is what front ends share: a feature's stage, the model of what was read from it,
// and the ways of planning it. It prints nothing, and asks a person only through functions that it is given.
package workflow
