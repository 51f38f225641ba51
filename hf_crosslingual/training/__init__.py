"""The one training runner: recipes, arguments, checkpoints and resuming."""
