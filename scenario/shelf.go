package scenario

import (
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"awstest/engine"
	"awstest/internal/machine"
	"awstest/internal/project"
)

// subject is a game under test, with what the project file says about it.
type subject struct {
	*engine.Game
	settings *project.Game
}

func (s *subject) world() *machine.World { return s.Machine().World() }

// shelf reads each game and walkthrough of a run once, and remembers the files that --update must not replace.
type shelf struct {
	games        once[*subject]
	walkthroughs once[*walkthrough]

	lock sync.Mutex
	read map[string]bool
}

func (s *shelf) game(path string) (*subject, error) {
	return s.games.get(path, func() (*subject, error) {
		game, err := engine.Open(path)
		if err != nil {
			return nil, err
		}
		settings, err := project.For(game)
		if err != nil {
			return nil, err
		}
		s.note(game.Files()...)
		if settings.File != "" {
			s.note(settings.File)
		}
		if settings.Win != "" {
			if _, err := machine.ParseGoal(game.Machine().World(), settings.Win); err != nil {
				return nil, settings.BlameWin(err)
			}
		}
		return &subject{game, settings}, nil
	})
}

func (s *shelf) walkthrough(path string) (*walkthrough, error) {
	return s.walkthroughs.get(path, func() (*walkthrough, error) {
		s.note(path)
		return readWalkthrough(path)
	})
}

func (s *shelf) note(paths ...string) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.read == nil {
		s.read = map[string]bool{}
	}
	for _, path := range paths {
		s.read[path] = true
	}
}

func (s *shelf) inputs() []string {
	s.lock.Lock()
	defer s.lock.Unlock()
	return slices.Sorted(maps.Keys(s.read))
}

// once holds what was made of each file, however its path was spelled.
type once[T any] struct {
	lock sync.Mutex
	made map[string]func() (T, error)
}

func (o *once[T]) get(path string, read func() (T, error)) (T, error) {
	key := identity(path)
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

// identity is the same for every spelling of a path. Links are not followed: a
// linked game has its own project file, and a linked feature its own folder.
func identity(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}
