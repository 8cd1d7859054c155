package explorer

import (
	"context"
	"slices"
	"strings"

	"awstest/explorer/internal/learn"
	"awstest/internal/machine"
)

// This file decides whether a game can be won without something: a monitor takes every turn that has it out of play.

// avoidance is something that a win is to do without.
type avoidance struct {
	monitor learn.Monitor
	// atTheStart says that the player has it before the opening.
	atTheStart bool
	// sight is the goal of seeing it, if it is text.
	sight *machine.Goal
}

func (q *question) avoiding(thing string) (avoidance, error) {
	if id, isObject := strings.CutPrefix(thing, "object:"); isObject {
		object, err := q.world.FindObject("object " + id)
		if err != nil {
			return avoidance{}, err
		}
		return q.avoidingObject(object), nil
	}
	parsed, err := machine.ParseGoal(q.world, thing)
	switch {
	case err != nil:
		return avoidance{}, err
	case parsed.Room != nil:
		room := parsed.Room.Number
		return avoidance{monitor: learn.Monitor{AvoidRooms: []int32{room}}, atTheStart: room == q.config.At.Room}, nil
	}
	return avoidance{monitor: learn.Monitor{AvoidTexts: parsed.Texts}, sight: parsed}, nil
}

func (q *question) avoidingObject(object int) avoidance {
	game := q.config.Game
	rule := func(s machine.State, at machine.Point) learn.Ruling {
		if where := game.Where(s, at, object); where == machine.Carried || where == machine.Worn {
			return learn.Avoided
		}
		return learn.Allowed
	}
	atTheStart := rule(q.origin.Row, q.config.At) == learn.Avoided
	return avoidance{monitor: learn.Monitor{AfterTurn: rule}, atTheStart: atTheStart}
}

// winWithout looks for a win that avoids something. If there is none, it makes sure that there is a win at all.
func (in *Inquiry) winWithout(ctx context.Context, avoided avoidance) Answer {
	answer := in.whole.winAvoiding(ctx, avoided)
	if answer.Verdict != No {
		return answer
	}
	winnable := in.canWin(ctx)
	switch {
	case winnable.Verdict == No:
		return Answer{Verdict: No, Unwinnable: true}
	case winnable.Verdict == Unknown:
		winnable.Gaps = append(slices.Clip(winnable.Gaps), "No win does without it, but no other win was found either.")
		return winnable
	case winnable.openingRoom != nil:
		// Only play that avoids nothing can show that a shortcut is the one way out of the opening room.
		q := in.whole
		q.openingRoom = winnable.openingRoom
		answer = q.winAvoiding(ctx, avoided)
	}
	answer.AtTheStart = avoided.atTheStart && answer.Verdict == No
	return answer
}

func (in *Inquiry) canWin(ctx context.Context) Answer {
	if in.winnable == nil {
		solving, reporting, stop := startClock(ctx, in.whole.Time)
		defer stop()
		in.winnable = new(concludeWin(solving, reporting, in.whole, reach(solving, in.whole, nil)))
	}
	return *in.winnable
}

func (q question) winAvoiding(ctx context.Context, avoided avoidance) Answer {
	if slices.Contains(avoided.monitor.AvoidRooms, q.config.At.Room) {
		return Answer{Verdict: No}
	}
	solving, reporting, stop := startClock(ctx, q.Time)
	defer stop()
	// A turn can print the goal first, and then do what is to be avoided.
	q.config.Monitor, q.goal.test = avoided.monitor, wonWhenTurnEnds
	answer := concludeWin(solving, reporting, q, reachAsAsked(solving, q, nil))
	if answer.Verdict == Yes && avoided.sight != nil && q.shows(answer.Route, avoided.sight) {
		return cannotTell("The game can put this text together as it runs, so awstest cannot steer clear of it. " +
			"Use a message, or more of the text.")
	}
	return answer
}
