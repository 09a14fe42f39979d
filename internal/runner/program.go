package runner

import (
	"iter"

	"github.com/novella-vn/novella/internal/story"
)

// Position is a statement of one [Game]. It means nothing to another version of
// the story; saves translate it.
type Position int32

type op uint8

const (
	opRun        op = iota // Runs the statement.
	opTransition           // Runs its `with` clause.
	opGoto                 // Continues at after.
	opEnd                  // The end of a script or a storylet, which returns.
	opLive                 // Asks the live script for a statement.
)

// instruction is one step. It waits for the player at most once, as its last
// act, so that the state before it is all that a checkpoint needs.
type instruction struct {
	statement story.Statement
	op        op
	after     Position   // Past the statement's blocks.
	blocks    []Position // Where each of them starts.
}

// program is a story laid out flat, in the order it was written.
type program struct {
	code      []instruction
	starts    []Position // Of each script, and of what follows the last.
	labels    map[string]Position
	storylets map[string][]*story.Label    // By group.
	cutscenes map[Position]*story.Cutscene // The outermost one round each position in any.
}

func compile(s *story.Story) *program {
	p := &program{
		labels:    make(map[string]Position, len(s.Labels)),
		storylets: map[string][]*story.Label{}, cutscenes: map[Position]*story.Cutscene{},
	}
	size := 0
	for _, script := range s.Scripts {
		for range script.Body.All() {
			size++
		}
	}
	p.code = make([]instruction, 0, size+size/4)
	for _, script := range s.Scripts {
		p.starts = append(p.starts, p.here())
		p.script(script.Body)
	}
	p.starts = append(p.starts, p.here())
	return p
}

func (p *program) script(body story.Block) {
	p.block(body)
	p.emit(nil, opEnd)
}

// next returns the position after an instruction and the blocks that it chooses among.
func (p *program) next(at Position) Position { return max(at+1, p.code[at].after) }

func (p *program) here() Position { return Position(len(p.code)) }

func (p *program) emit(statement story.Statement, o op) Position {
	p.code = append(p.code, instruction{statement: statement, op: o})
	return p.here() - 1
}

func (p *program) block(block story.Block) {
	for _, statement := range block {
		if label, ok := statement.(*story.Label); ok && label.Storylet != nil {
			p.storylet(label)
			continue
		}
		transition, first := transitionOf(statement)
		if transition != nil && first {
			p.emit(statement, opTransition)
		}
		at := p.emit(statement, opRun)
		switch s := statement.(type) {
		case *story.Label:
			p.labels[s.Name] = at
			p.block(s.Body)
		case *story.While:
			p.block(s.Body)
			back := p.emit(s, opGoto)
			p.code[back].after, p.code[at].after = at, p.here()
		case *story.Cutscene:
			p.block(s.Body)
			for inside := at; inside < p.here(); inside++ {
				p.cutscenes[inside] = s
			}
		case *story.If, *story.Menu:
			p.branches(at)
		case *story.Live:
			p.live(s)
		}
		if transition != nil && !first {
			p.emit(statement, opTransition)
		}
	}
}

// storylet lays out a label that the story neither runs into nor out of.
func (p *program) storylet(label *story.Label) {
	over := p.emit(nil, opGoto)
	p.labels[label.Name] = p.emit(label, opRun)
	p.storylets[label.Storylet.Group] = append(p.storylets[label.Storylet.Group], label)
	p.script(label.Body)
	p.code[over].after = p.here()
}

func (p *program) branches(at Position) {
	statement := p.code[at].statement
	var starts, exits []Position
	for _, block := range story.Blocks(statement) {
		starts = append(starts, p.here())
		p.block(block)
		exits = append(exits, p.emit(statement, opGoto))
	}
	p.code[at].blocks = starts
	for _, exit := range append(exits, at) {
		p.code[exit].after = p.here()
	}
}

// Statement returns the statement at a position.
func (g *Game) Statement(at Position) story.Statement { return g.program.code[at].statement }

// Extent returns the positions that the story's nth script takes up. Their distances
// from the first depend on that script alone.
func (g *Game) Extent(n int) (first, end Position) { return g.program.starts[n], g.program.starts[n+1] }

// Statements yields every statement with its position, in the order written.
func (g *Game) Statements() iter.Seq2[Position, story.Statement] {
	return g.StatementsIn(0, g.program.here())
}

// StatementsIn is [Game.Statements] for a range of positions.
func (g *Game) StatementsIn(first, end Position) iter.Seq2[Position, story.Statement] {
	return func(yield func(Position, story.Statement) bool) {
		for i, in := range g.program.code[first:end] {
			if in.op == opRun && !yield(first+Position(i), in.statement) {
				return
			}
		}
	}
}

// Ahead returns up to limit statements that may run after a position, nearest
// first, along every branch. The player prepares their pictures.
func (g *Game) Ahead(from Position, limit int) []story.Statement {
	var found []story.Statement
	seen := map[Position]bool{}
	for queue := []Position{from}; len(queue) > 0 && len(found) < limit; queue = queue[1:] {
		at := queue[0]
		if seen[at] {
			continue
		}
		seen[at] = true
		if in := g.program.code[at]; in.op == opRun {
			found = append(found, in.statement)
		}
		queue = append(queue, g.program.successors(at)...)
	}
	return found
}

func (p *program) successors(at Position) []Position {
	in := p.code[at]
	switch in.op {
	case opEnd:
		return nil
	case opGoto:
		return []Position{in.after}
	}
	label := func(t story.Target) []Position {
		if to, ok := p.labels[t.Label]; ok {
			return []Position{to}
		}
		return nil
	}
	switch s := in.statement.(type) {
	case *story.Return:
		return nil
	case *story.Jump:
		return label(s.Target)
	case *story.Call:
		return append(label(s.Target), at+1)
	case *story.CallAny:
		next := []Position{at + 1}
		for _, storylet := range p.storylets[s.Group] {
			next = append(next, p.labels[storylet.Name])
		}
		return next
	case *story.While:
		return []Position{at + 1, in.after}
	case *story.If, *story.Menu:
		if in.op == opRun {
			return append(in.blocks[:len(in.blocks):len(in.blocks)], in.after)
		}
	}
	return []Position{at + 1}
}

// After returns the statement that runs once the one at a position, blocks and
// all, is done. It reports false at the end of a script.
func (g *Game) After(at Position) (Position, bool) {
	code := g.program.code
	at = g.program.next(at)
	for code[at].op != opRun {
		switch code[at].op {
		case opEnd:
			return 0, false
		case opGoto:
			at = code[at].after
		default:
			at++
		}
	}
	return at, true
}
