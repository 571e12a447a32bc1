"""Does context help? The same model and set, with no context, true context, and context that has no cue."""
