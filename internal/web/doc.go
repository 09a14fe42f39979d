// Package web joins a player to a browser, under js/wasm. The page that loads
// the program is in package site, and is the global `novella`; site/page/main.js
// describes both sides.
package web
