"""Game systems, such as `coc 60` and `vtm7h2`. Each is declared in `games/` and registered there."""
