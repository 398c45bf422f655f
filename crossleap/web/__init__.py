"""The interactive board that `crossleap serve` opens."""
