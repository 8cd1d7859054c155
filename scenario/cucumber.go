package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
)

// jsonObject is a feature or a scenario of godog's report, whose types it does not export.
type jsonObject map[string]json.RawMessage

// cucumberReport joins the Cucumber JSON that godog wrote for each round.
func (r *run) cucumberReport(rounds []*round) ([]byte, error) {
	all := []jsonObject{}
	for _, round := range rounds {
		features, err := r.playedFeatures(round, len(rounds) > 1)
		if err != nil {
			return nil, fmt.Errorf("awstest itself could not make the Cucumber report (%w); please report it", err)
		}
		all = append(all, features...)
	}
	report, err := json.MarshalIndent(all, "", "  ")
	return append(report, '\n'), err
}

// playedFeatures returns the report of a round. godog is given whole features and reports
// all their scenarios, so those that were not chosen, or not reached, are taken out.
func (r *run) playedFeatures(round *round, nameTheGame bool) ([]jsonObject, error) {
	if len(round.players) == 0 {
		return nil, nil
	}
	var features, played []jsonObject
	if err := json.Unmarshal(round.report.Bytes(), &features); err != nil {
		return nil, err
	}
	for _, feature := range features {
		var id scenarioID
		var scenarios, kept []jsonObject
		err := errors.Join(json.Unmarshal(feature["uri"], &id.file), json.Unmarshal(feature["elements"], &scenarios))
		for _, s := range scenarios {
			err = errors.Join(err, json.Unmarshal(s["line"], &id.line))
			p := round.byID[id]
			if p == nil || r.isCutOff(p) {
				continue
			}
			if nameTheGame {
				err = errors.Join(err, s.extend("id", ";"+p.game.Path()), s.extend("name", " ["+p.game.Path()+"]"))
			}
			kept = append(kept, s)
		}
		if err == nil && len(kept) > 0 {
			feature["elements"], err = json.Marshal(kept)
			played = append(played, feature)
		}
		if err != nil {
			return nil, err
		}
	}
	return played, nil
}

// extend adds to the end of a field that is text.
func (o jsonObject) extend(field, suffix string) error {
	var value string
	err := json.Unmarshal(o[field], &value)
	if err == nil {
		o[field], err = json.Marshal(value + suffix)
	}
	return err
}
