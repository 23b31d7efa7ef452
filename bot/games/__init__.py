"""Each game's rules and computer players, behind the one interface that the host knows."""
