package learn_test

import (
	"reflect"
	"testing"

	"awstest/explorer/internal/learn"
	"awstest/explorer/internal/modeltest"
	"awstest/explorer/internal/parallel"
)

func TestModelsThatShareTheirLearningAreThoseLearnedAlone(t *testing.T) {
	modeltest.EachRandom(t, func(t *testing.T, g *modeltest.Game, _ *modeltest.Enumeration) {
		alone := []*learn.Model{g.Model, g.With(func(c *learn.Config) { c.TypeShortcuts = true }).Model}
		shared := &learn.Shared{}
		parallel.Do(len(alone), len(alone), func(i int) {
			model, err := shared.Learn(t.Context(), alone[i].Config)
			if err != nil || len(model.Points) != len(alone[i].Points) {
				t.Errorf("model %d has other points, or the error %v", i, err)
				return
			}
			for j, point := range model.Points {
				if want := alone[i].Points[j]; point.Key != want.Key || !reflect.DeepEqual(point.Moves, want.Moves) {
					t.Errorf("model %d differs at %+v", i, point.Key)
				}
			}
		})
	})
}
