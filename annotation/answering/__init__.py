"""The phone: joining, packs, sync and recordings."""
