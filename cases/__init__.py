"""Cases with known answers, in folders by topic: what `crossleap check` runs by default."""
