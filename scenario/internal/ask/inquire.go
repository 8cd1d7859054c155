package ask

import "awstest/explorer"

// Question is one of those that an [explorer.Inquiry] answers.
type Question func(*explorer.Inquiry) (explorer.Answer, error)

// Inquire asks about all play from the query's starting state. Scenarios that start alike share their answers.
func (e *Explorer) Inquire(q Query, question Question) (explorer.Answer, error) {
	e.lock.Lock()
	defer e.lock.Unlock()
	key := q.key("")
	if e.inquiries[key] == nil {
		q.Options.From = q.Play
		inquiry, err := explorer.NewInquiry(q.Play.Game(), q.Options)
		if err != nil {
			return explorer.Answer{}, err
		}
		e.inquiries[key] = inquiry
	}
	return question(e.inquiries[key])
}
