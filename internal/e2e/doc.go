// Package e2e holds the tests that play whole games in a real window.
//
// With NOVELLA_SHOTS set to a folder, they leave a picture of each screen there.
package e2e
