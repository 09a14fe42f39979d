// Package macho signs macOS executables and joins those of several processors.
//
// The signature is ad hoc: it names no developer, but it seals the program and
// its bundle. Apple silicon runs nothing without one, and macOS calls a downloaded
// bundle damaged if its program's signature does not cover the resources.
package macho

import (
	"bytes"
	"crypto/sha256"
	"debug/macho"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

const (
	headerSize       = 32
	signatureCommand = 0x1d // LC_CODE_SIGNATURE
	commandSize      = 16
	pageBits         = 12 // Of the pages that are hashed.
	alignBits        = 14 // Of the pages that Apple silicon maps.
)

var little, big = binary.LittleEndian, binary.BigEndian

// Bundle is what a signature seals besides the program.
type Bundle struct {
	Identifier string
	Info       []byte // Info.plist
	Resources  []byte // _CodeSignature/CodeResources
}

// Universal returns one executable made of a signed copy of each program.
func Universal(b Bundle, programs ...[]byte) ([]byte, error) {
	header := words(macho.MagicFat, uint32(len(programs)))
	joined := make([]byte, 1<<alignBits)
	for _, program := range programs {
		signed, err := sign(program, b)
		if err != nil {
			return nil, fmt.Errorf("the player for macOS cannot be signed: %w", err)
		}
		joined = pad(joined, 1<<alignBits)
		cpu, subtype := little.Uint32(signed[4:]), little.Uint32(signed[8:])
		header = append(header, words(cpu, subtype, uint32(len(joined)), uint32(len(signed)), alignBits)...)
		joined = append(joined, signed...)
	}
	copy(joined, header)
	return joined, nil
}

// sign replaces a program's signature, or gives it its first.
func sign(program []byte, b Bundle) ([]byte, error) {
	file, err := macho.NewFile(bytes.NewReader(program))
	if err != nil {
		return nil, err
	}
	text, edit, first := file.Segment("__TEXT"), file.Segment("__LINKEDIT"), file.Section("__text")
	if file.Magic != macho.Magic64 || text == nil || edit == nil || first == nil || edit.Offset+edit.Filesz != uint64(len(program)) {
		return nil, errors.New("it is not a whole 64-bit executable")
	}
	var editAt, commandAt int
	at := headerSize
	for _, load := range file.Loads {
		if load == macho.Load(edit) {
			editAt = at
		} else if little.Uint32(load.Raw()) == signatureCommand {
			commandAt = at
		}
		at += len(load.Raw())
	}

	code := slices.Clone(program)
	switch {
	case commandAt != 0:
		code = code[:min(len(code), int(little.Uint32(code[commandAt+8:])))]
	case at+commandSize > int(first.Offset):
		return nil, errors.New("its header has no room for a signature")
	default:
		commandAt, code = at, pad(code, 16)
		little.PutUint32(code[16:], file.Ncmd+1)
		little.PutUint32(code[20:], file.Cmdsz+commandSize)
	}
	// The header holds the signature's size, and is itself among the pages signed.
	size := len(signature(code, text, b))
	for i, field := range []int{signatureCommand, commandSize, len(code), size} {
		little.PutUint32(code[commandAt+4*i:], uint32(field))
	}
	editSize := len(code) + size - int(edit.Offset)
	little.PutUint64(code[editAt+32:], uint64(roundUp(editSize, 1<<alignBits)))
	little.PutUint64(code[editAt+48:], uint64(editSize))
	return append(code, signature(code, text, b)...), nil
}

// signature returns the blob that holds a code directory, no requirements and
// no certificate.
func signature(code []byte, text *macho.Segment, b Bundle) []byte {
	requirements, certificate := words(0xfade0c01, 12, 0), words(0xfade0b01, 8)
	directory := codeDirectory(code, text, b.Identifier, b.Resources, requirements, b.Info)

	const indexSize = 12 + 3*8
	body := slices.Concat(directory, requirements, certificate)
	index := words(0xfade0cc0, uint32(indexSize+len(body)), 3,
		0, indexSize,
		2, uint32(indexSize+len(directory)),
		0x10000, uint32(indexSize+len(directory)+len(requirements)))
	return pad(append(index, body...), 16)
}

// codeDirectory lists the hashes of the special slots, from the last to the first,
// and then those of the pages.
func codeDirectory(code []byte, text *macho.Segment, identifier string, special ...[]byte) []byte {
	const (
		size       = 88
		version    = 0x20400
		adHoc      = 2
		sha256Type = 2
		mainBinary = 1
	)
	pages := slices.Collect(slices.Chunk(code, 1<<pageBits))
	body := append([]byte(identifier), 0)
	hashesAt := size + len(body) + len(special)*sha256.Size
	for _, part := range slices.Concat(special, pages) {
		sum := sha256.Sum256(part)
		body = append(body, sum[:]...)
	}
	directory := words(0xfade0c02, uint32(size+len(body)), version, adHoc, uint32(hashesAt), size,
		uint32(len(special)), uint32(len(pages)), uint32(len(code)), sha256.Size<<24|sha256Type<<16|pageBits,
		0, 0, 0, 0, 0, 0) // No scatter, team or 64-bit limit.
	for _, field := range []uint64{text.Offset, text.Filesz, mainBinary} {
		directory = big.AppendUint64(directory, field)
	}
	return append(directory, body...)
}

func words(values ...uint32) (data []byte) {
	for _, v := range values {
		data = big.AppendUint32(data, v)
	}
	return data
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

func pad(data []byte, multiple int) []byte {
	return append(data, make([]byte, roundUp(len(data), multiple)-len(data))...)
}
