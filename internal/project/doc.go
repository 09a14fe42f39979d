// Package project holds the tests of the repository as a whole: the direction
// of its imports, and that its manual is in step with the code.
package project
