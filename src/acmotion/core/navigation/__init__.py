"""Finding a way on foot. docs/spec/navigation.md says how the parts fit together."""
