"""The checks that need no model, one to a module. `rules.Rules` runs them all."""
