// Package markup reads the text tags of dialogue and labels: {b}bold{/b},
// {w=0.5}, {color=#f00} and the rest. It knows nothing of fonts.
//
// Every string is acceptable. A brace that starts no tag is ordinary text, a
// tag need not be closed, and an unknown tag is dropped; Problems lists what
// an author would want to hear about.
package markup

import (
	"iter"
	"strings"
)

// Kind tells text from the two kinds of tag.
type Kind uint8

// The kinds of token.
const (
	Text  Kind = iota // characters to show, line feeds included
	Open              // {name} or {name=value}
	Close             // {/name}
)

// Token is a piece of text or one tag. Comments such as {#note} are not tokens.
type Token struct {
	Kind       Kind
	Name       string // of a tag
	Value      string // the text, or what follows a tag's "="
	Start, End int    // the bytes of the source that the token covers
}

// Tokens splits s into text and tags without allocating.
func Tokens(s string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		lastClose := strings.LastIndexByte(s, '}')
		for at := 0; at < len(s); {
			token := tokenAt(s, at, lastClose)
			at = token.End
			comment := token.Kind == Open && strings.HasPrefix(token.Name, "#")
			if !comment && !yield(token) {
				return
			}
		}
	}
}

// tokenAt reads one token. Knowing the last closing brace keeps a string full
// of unfinished tags from being searched once for each.
func tokenAt(s string, at, lastClose int) Token {
	rest := s[at:]
	switch brace := strings.IndexByte(rest, '{'); {
	case brace < 0:
		return Token{Value: rest, Start: at, End: len(s)}
	case brace > 0:
		return Token{Value: rest[:brace], Start: at, End: at + brace}
	case strings.HasPrefix(rest, "{{"):
		return Token{Value: "{", Start: at, End: at + 2}
	case at > lastClose || strings.HasPrefix(rest, "{}"):
		return Token{Value: "{", Start: at, End: at + 1}
	}
	end := strings.IndexByte(rest, '}')
	token := Token{Kind: Open, Start: at, End: at + end + 1}
	token.Name, token.Value, _ = strings.Cut(rest[1:end], "=")
	if name, ok := strings.CutPrefix(token.Name, "/"); ok {
		token.Kind, token.Name = Close, name
	}
	return token
}

// Escape returns markup that shows s as it is.
func Escape(s string) string {
	return strings.ReplaceAll(s, "{", "{{")
}
