"""Tables: one game in one channel, with the seats, deadlines and proposals that all games share.

`manager`, `saving`, `server_records`, `clocks`, `deadline_timers` and `index` hold state or write
to the database. The other modules have pure functions. A feature changes how a table behaves by
giving it another `Kind`.
"""
