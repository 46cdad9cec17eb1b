// Package workflow is what front ends share: a feature's stage, its open guesses, and the model of what was read from it.
package workflow
