"""Find what a name stands for. Start at `dishes.match_dish`."""
