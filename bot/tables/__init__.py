"""One game in one channel, with what all games share: seats, deadlines, absence and agreement.

`manager`, `saving` and `timers` have side effects. The rest are functions from table to table.
"""
