"""What every game shares: the lobby, seats, one move at a time, deadlines and absence.

`host.TableManager` is the only part with side effects. The rest are functions from table to table.
"""
