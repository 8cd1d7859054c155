package aws

import "awstest/internal/findings"

func (g *game) Lint() []findings.Finding { return nil }
