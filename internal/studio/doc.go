// Package studio is the server behind `novella studio`. The page holds no model of
// the game: it asks for what the files say, and each gesture is a request that
// becomes a text edit, written at once as one step of one undo history.
//
// Every file is reached through one [os.Root], so no path or link leads out of the
// game's folder. The routes are private between the server and its own page.
package studio
