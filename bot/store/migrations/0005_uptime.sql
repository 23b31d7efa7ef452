-- The last moment at which the games' clocks are known to have run, in seconds since 1970.
CREATE TABLE uptime (running_at REAL NOT NULL);
INSERT INTO uptime VALUES (0);
