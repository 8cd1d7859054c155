package scenario

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"awstest/engine"
	"awstest/internal/client/project"
	"awstest/internal/client/walkthrough"
	"awstest/internal/files"
	"awstest/internal/machine"
	"awstest/scenario/internal/ask"
)

// testedGame is a game under test, with what the project file says about it.
type testedGame struct {
	// Game is nil for the game of a program that is played alone.
	*engine.Game
	settings *project.Game
	// buildErrors keep aws2c from building the game, and have not been accepted.
	buildErrors []engine.Finding
	// walkthroughs are kept with the game, because how one is read depends on the game's words.
	walkthroughs perFile[notedWalkthrough]
}

// Path is empty for the game of a program.
func (g *testedGame) Path() string {
	if g.Game == nil {
		return ""
	}
	return g.Game.Path()
}

func (g *testedGame) world() *machine.World { return g.Machine().World() }

// fileCache reads each game and walkthrough of a run once, and remembers the files that --update must not replace.
type fileCache struct {
	// aws2c is Options.Aws2c.
	aws2c *string
	games perFile[*testedGame]

	lock sync.Mutex
	read map[string]bool
}

func (c *fileCache) game(path string) (*testedGame, error) {
	return c.games.get(path, func() (*testedGame, error) {
		game, err := engine.Open(path)
		if err != nil {
			return nil, err
		}
		settings, err := project.For(game)
		if err != nil {
			return nil, err
		}
		c.noteInput(game.Files()...)
		if settings.File != "" {
			c.noteInput(settings.File)
		}
		if settings.Win != "" {
			if _, err := machine.ParseGoal(game.Machine().World(), settings.Win); err != nil {
				return nil, settings.BlameWin(err)
			}
		}
		if options := cmp.Or(c.aws2c, settings.Aws2c); options != nil {
			game, err = game.WithAws2c(*options)
			if err != nil && c.aws2c == nil {
				return nil, settings.BlameAws2c(err)
			} else if err != nil {
				return nil, err
			}
		}
		refused := game.BuildErrors()
		settings.Mark(refused)
		return &testedGame{Game: game, settings: settings, buildErrors: ask.Open(refused)}, nil
	})
}

// notedWalkthrough is a walkthrough, with what its author should know of how it was read.
type notedWalkthrough struct {
	*walkthrough.Walkthrough
	notes []string
}

func (c *fileCache) walkthrough(path string, game *testedGame) (notedWalkthrough, error) {
	return game.walkthroughs.get(path, func() (notedWalkthrough, error) {
		c.noteInput(path)
		if game.Game == nil {
			w, err := walkthrough.ReadPlain(path)
			return notedWalkthrough{Walkthrough: w}, err
		}
		w, err := walkthrough.Read(path, game.Game)
		if err != nil {
			return notedWalkthrough{}, err
		}
		notes := w.Notes()
		if w.HasChecks() {
			notes = append(notes, path+": its checks are not made here; `awstest import` turns them into steps")
		}
		return notedWalkthrough{w, notes}, nil
	})
}

func (c *fileCache) noteInput(paths ...string) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.read == nil {
		c.read = map[string]bool{}
	}
	for _, path := range paths {
		c.read[path] = true
	}
}

func (c *fileCache) inputs() []string {
	c.lock.Lock()
	defer c.lock.Unlock()
	return slices.Sorted(maps.Keys(c.read))
}

// perFile is a cache with one entry for each file, however its path was spelled. It is safe for concurrent use.
type perFile[T any] struct {
	lock sync.Mutex
	made map[string]func() (T, error)
}

func (o *perFile[T]) get(path string, read func() (T, error)) (T, error) {
	key := files.Absolute(path) // Links are not followed: a linked game has its own project file.
	o.lock.Lock()
	if o.made == nil {
		o.made = map[string]func() (T, error){}
	}
	if o.made[key] == nil {
		o.made[key] = sync.OnceValues(read)
	}
	made := o.made[key]
	o.lock.Unlock()
	return made()
}
