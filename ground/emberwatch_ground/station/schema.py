"""The station's store. Times are microseconds since 1970, and deadlines are seconds of `clock.steady_s`."""

from emberwatch_flightsw.service.database import Schema

_VERSION_1 = """
CREATE TABLE station (id TEXT NOT NULL);
INSERT INTO station VALUES (lower(hex(randomblob(4))));
CREATE TABLE counts (name TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;

CREATE TABLE satellites (name TEXT PRIMARY KEY, contact INTEGER NOT NULL, health TEXT) WITHOUT ROWID;
CREATE TABLE events (
    id INTEGER UNIQUE NOT NULL, satellite TEXT NOT NULL, time INTEGER NOT NULL, kind TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX events_by_satellite ON events (satellite);
-- `report` is the whole packet, as JSON.
CREATE TABLE frames (
    id INTEGER UNIQUE NOT NULL, satellite TEXT NOT NULL, acquired INTEGER NOT NULL, status TEXT NOT NULL,
    received INTEGER NOT NULL, report TEXT NOT NULL
);
CREATE INDEX frames_by_satellite ON frames (satellite);
CREATE INDEX frames_by_status ON frames (status, acquired);
-- Authentic packets that this release cannot read. They are acknowledged, so that they block nothing.
CREATE TABLE unread (
    satellite TEXT, apid INTEGER, body BLOB, received INTEGER NOT NULL, cause TEXT NOT NULL,
    UNIQUE (satellite, apid, body)
);

CREATE TABLE alerts (
    id INTEGER PRIMARY KEY, frame INTEGER NOT NULL, row INTEGER NOT NULL, column INTEGER NOT NULL,
    latitude REAL NOT NULL, longitude REAL NOT NULL, acquired INTEGER NOT NULL, time_source TEXT NOT NULL,
    pixels INTEGER NOT NULL, area_m2 REAL NOT NULL, confidence REAL NOT NULL, tier TEXT NOT NULL,
    reasons INTEGER NOT NULL, simulated INTEGER NOT NULL, satellite TEXT NOT NULL, received INTEGER NOT NULL,
    release REAL, incident INTEGER REFERENCES incidents, UNIQUE (frame, row, column)
);
CREATE INDEX alerts_by_incident ON alerts (incident, acquired);
CREATE TABLE markers (
    frame INTEGER NOT NULL, row INTEGER NOT NULL, column INTEGER NOT NULL, latitude REAL NOT NULL,
    longitude REAL NOT NULL, acquired INTEGER NOT NULL, confidence REAL NOT NULL, simulated INTEGER NOT NULL,
    satellite TEXT NOT NULL, UNIQUE (frame, row, column)
);
CREATE INDEX markers_by_time ON markers (acquired);
CREATE TABLE pieces (
    frame INTEGER, row INTEGER, column INTEGER, kind TEXT, crc INTEGER, number INTEGER, data BLOB NOT NULL,
    PRIMARY KEY (frame, row, column, kind, crc, number)
) WITHOUT ROWID;
CREATE TABLE attachments (
    frame INTEGER, row INTEGER, column INTEGER, kind TEXT, data BLOB NOT NULL,
    UNIQUE (frame, row, column, kind)
);

-- Burning ground: a cube of the Earth, a span of hours, and the first alert there. See `cells`.
CREATE VIRTUAL TABLE cells USING rtree_i32 (id, x, x_end, y, y_end, z, z_end, hour, hour_end, +alert);
-- `hull` is WKB, in longitudes that may run past 180. `due` is when its next message may be issued.
CREATE TABLE incidents (
    id INTEGER PRIMARY KEY, simulated INTEGER NOT NULL, tier TEXT NOT NULL DEFAULT 'review',
    alerts INTEGER NOT NULL DEFAULT 0, merged_into INTEGER REFERENCES incidents, received INTEGER NOT NULL,
    first_acquired INTEGER, last_acquired INTEGER, time_source TEXT, latitude REAL, longitude REAL,
    area_m2 REAL, confidence REAL, hull BLOB,
    due REAL, issued INTEGER, captured INTEGER, delivered INTEGER, last_message INTEGER REFERENCES messages,
    quiet_until REAL NOT NULL DEFAULT 0
);
CREATE INDEX incidents_by_due ON incidents (due) WHERE due IS NOT NULL;
CREATE TABLE messages (
    id INTEGER PRIMARY KEY, incident INTEGER NOT NULL REFERENCES incidents, kind TEXT NOT NULL,
    identifier TEXT UNIQUE NOT NULL, sent INTEGER NOT NULL, reference TEXT NOT NULL, headline TEXT NOT NULL,
    digest BLOB NOT NULL, area BLOB NOT NULL, xml TEXT NOT NULL
);
CREATE INDEX messages_by_incident ON messages (incident);
CREATE INDEX messages_by_time ON messages (sent);

-- `routed` is the last message that has been weighed against the webhook's area.
CREATE TABLE webhooks (name TEXT PRIMARY KEY, routed INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE deliveries (
    webhook TEXT, incident INTEGER, message INTEGER REFERENCES messages, attempts INTEGER NOT NULL DEFAULT 0,
    due REAL, delivered INTEGER, failure TEXT, PRIMARY KEY (webhook, incident, message)
) WITHOUT ROWID;
CREATE INDEX deliveries_by_due ON deliveries (webhook, due, message) WHERE due IS NOT NULL
"""

_VERSION_2 = """
-- A person has a password's hash, and a token its own. A token may be for one feed alone.
CREATE TABLE accounts (
    name TEXT PRIMARY KEY COLLATE NOCASE, role TEXT NOT NULL, password TEXT, token BLOB UNIQUE, feed TEXT
);
CREATE TABLE sessions (
    secret BLOB PRIMARY KEY, account TEXT NOT NULL COLLATE NOCASE, expires INTEGER NOT NULL,
    one_time INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE decisions (
    id INTEGER PRIMARY KEY, time INTEGER NOT NULL, who TEXT NOT NULL, action TEXT NOT NULL,
    reason TEXT NOT NULL, incident INTEGER REFERENCES incidents, place INTEGER REFERENCES places,
    undoes INTEGER UNIQUE REFERENCES decisions
);
CREATE INDEX decisions_by_incident ON decisions (incident);
CREATE TRIGGER decisions_stay BEFORE DELETE ON decisions BEGIN SELECT raise(ABORT, 'the log only grows'); END;
CREATE TRIGGER decisions_stand BEFORE UPDATE ON decisions
    BEGIN SELECT raise(ABORT, 'the log only grows'); END;
-- The alerts that each decision covers, until it is undone.
CREATE TABLE verdicts (
    alert INTEGER REFERENCES alerts, decision INTEGER REFERENCES decisions, PRIMARY KEY (alert, decision)
) WITHOUT ROWID;
CREATE INDEX verdicts_by_decision ON verdicts (decision);
CREATE TABLE places (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, latitude REAL NOT NULL, longitude REAL NOT NULL,
    radius_m REAL NOT NULL, simulated INTEGER NOT NULL, removed INTEGER NOT NULL
);
-- `state` is asked, answered or gone.
CREATE TABLE requests (
    frame INTEGER, row INTEGER, column INTEGER, satellite TEXT NOT NULL, state TEXT NOT NULL,
    PRIMARY KEY (frame, row, column)
) WITHOUT ROWID;
CREATE INDEX requests_asked ON requests (satellite) WHERE state = 'asked';

ALTER TABLE alerts ADD COLUMN standing INTEGER NOT NULL DEFAULT 2;
ALTER TABLE alerts ADD COLUMN place INTEGER REFERENCES places;
-- From before its incident last lay quiet for a day. It no longer bears on the incident's standing.
ALTER TABLE alerts ADD COLUMN past INTEGER NOT NULL DEFAULT 0;
UPDATE alerts SET standing = 3 WHERE tier = 'auto';
-- `active`: the services hold it as a fire. `heard`: when its latest alert came down.
ALTER TABLE incidents ADD COLUMN standing INTEGER NOT NULL DEFAULT 0;
ALTER TABLE incidents ADD COLUMN place INTEGER REFERENCES places;
ALTER TABLE incidents ADD COLUMN active INTEGER NOT NULL DEFAULT 0;
ALTER TABLE incidents ADD COLUMN heard INTEGER NOT NULL DEFAULT 0;
UPDATE incidents SET standing = 2 + (tier = 'auto'),
    active = coalesce((SELECT kind != 'Cancel' FROM messages WHERE id = last_message), 0),
    heard = coalesce((SELECT max(received) FROM alerts WHERE incident = incidents.id), received);
CREATE INDEX incidents_by_latitude ON incidents (
    latitude, longitude, heard, standing, first_acquired, last_acquired, simulated, merged_into
) WHERE merged_into IS NULL;
CREATE INDEX incidents_by_urgency ON incidents (
    simulated, active, iif(active, 0, CAST(due / 60 AS INT)), area_m2 * confidence DESC
) WHERE standing = 2 AND merged_into IS NULL;
CREATE INDEX incidents_by_news ON incidents (
    heard, standing, longitude, latitude, first_acquired, last_acquired, simulated, merged_into
) WHERE merged_into IS NULL;
CREATE INDEX incidents_to_review ON incidents (active, heard, standing, merged_into)
    WHERE standing = 2 AND merged_into IS NULL;
CREATE INDEX incidents_by_place ON incidents (place) WHERE place IS NOT NULL;
CREATE INDEX incidents_by_merger ON incidents (merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX messages_opening ON messages (incident) WHERE kind = 'Alert';
-- Lower ranks go first: 0 a first try, 1 a retry, and 2 more for an exercise.
ALTER TABLE deliveries ADD COLUMN rank INTEGER NOT NULL DEFAULT 0;
DROP INDEX deliveries_by_due;
CREATE INDEX deliveries_by_due ON deliveries (webhook, rank, due, message) WHERE due IS NOT NULL;
CREATE INDEX alerts_decided ON alerts (incident, standing) WHERE standing IN (0, 4);
CREATE INDEX unread_by_time ON unread (received);
CREATE INDEX deliveries_by_incident ON deliveries (incident, message);
ALTER TABLE markers ADD COLUMN received INTEGER NOT NULL DEFAULT 0;
UPDATE markers SET received = coalesce((SELECT received FROM frames WHERE id = frame), acquired);
DROP INDEX markers_by_time;
CREATE INDEX markers_by_time ON markers (received);
ALTER TABLE frames ADD COLUMN latitude AS (json_extract(report, '$.latitude_1'));
ALTER TABLE frames ADD COLUMN longitude AS (json_extract(report, '$.longitude_1'));
ALTER TABLE frames ADD COLUMN simulated AS (json_extract(report, '$.simulated'));
DROP INDEX frames_by_status;
CREATE INDEX frames_by_status ON frames (status, received, latitude, longitude, acquired, simulated)
"""

SCHEMA = Schema("station.sqlite", int.from_bytes(b"EWst"), [_VERSION_1, _VERSION_2])
