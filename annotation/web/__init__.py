"""What every page shares: who may see it, its frame, its limits and its errors."""
