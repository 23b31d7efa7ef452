"""What every game shows and offers alike: the lobby, the commands and the standings."""
