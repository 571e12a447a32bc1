"""A second round: items go to a linked study for experts, whose labels return as decisions."""
