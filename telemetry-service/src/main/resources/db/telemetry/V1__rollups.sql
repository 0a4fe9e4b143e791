-- Times are epoch milliseconds. A row adds up the readings of one series in the interval that starts at "time".
CREATE TABLE telemetry.minutes (
    series    bigint NOT NULL,
    time      bigint NOT NULL,
    count     bigint NOT NULL,
    sum       float8 NOT NULL,
    min       float8 NOT NULL,
    max       float8 NOT NULL,
    last      float8 NOT NULL,
    last_time bigint NOT NULL,
    PRIMARY KEY (series, time)
) PARTITION BY RANGE (time);

CREATE TABLE telemetry.hours (LIKE telemetry.minutes INCLUDING ALL) PARTITION BY RANGE (time);
CREATE TABLE telemetry.days (LIKE telemetry.minutes INCLUDING ALL) PARTITION BY RANGE (time);

-- The newest batch that was applied, for each run of a node.
CREATE TABLE telemetry.origins (
    origin   uuid PRIMARY KEY,
    spool    uuid NOT NULL,
    sequence bigint NOT NULL
);

-- Series that have ended. These rows stay, since a dead node's spool may return at any time.
CREATE TABLE telemetry.retired (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    first_series bigint NOT NULL,
    last_series  bigint NOT NULL,
    -- A range cannot include the largest bigint, but it can be without an end.
    series       int8range NOT NULL
        GENERATED ALWAYS AS (int8range(first_series, nullif(last_series, 9223372036854775807), '[]')) STORED,
    purged       boolean NOT NULL DEFAULT false
);
CREATE INDEX retired_series ON telemetry.retired USING gist (series);
CREATE INDEX retired_to_purge ON telemetry.retired (id) WHERE NOT purged;

-- Batches share this lock. Whoever holds it alone knows that no batch is under way.
CREATE FUNCTION telemetry.batch_lock() RETURNS bigint LANGUAGE sql IMMUTABLE
    RETURN hashtextextended('telemetry.batches', 0);

-- Makes the partitions that hold this time. There is no default partition, which would keep Postgres from reading
-- the newest partition first and stopping there.
CREATE FUNCTION telemetry.make_partitions(at_time bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    part record;
BEGIN
    FOR part IN
        SELECT parent, fill, first_time, first_time + span AS end_time,
               parent || to_char(to_timestamp(first_time / 1000) AT TIME ZONE 'UTC', '_YYYYMMDD') AS name
        -- Each flush rewrites the open hours and days. With room in their page, that touches no index.
        FROM (VALUES ('minutes', 1, 100), ('hours', 30, 50), ('days', 360, 50)) AS layout (parent, days, fill),
             LATERAL (SELECT days * 86400000::bigint) AS length (span),
             LATERAL (SELECT at_time - at_time % span) AS start (first_time)
    LOOP
        CONTINUE WHEN to_regclass('telemetry.' || part.name) IS NOT NULL;
        -- Another node may be making it. Unlike CREATE TABLE ... PARTITION OF, this holds up no query and no backup.
        EXECUTE format('LOCK TABLE ONLY telemetry.%I IN SHARE UPDATE EXCLUSIVE MODE', part.parent);
        CONTINUE WHEN to_regclass('telemetry.' || part.name) IS NOT NULL;
        EXECUTE format('CREATE TABLE telemetry.%I (LIKE telemetry.%I INCLUDING ALL) WITH (fillfactor = %s)',
                       part.name, part.parent, part.fill);
        EXECUTE format('ALTER TABLE telemetry.%I ATTACH PARTITION telemetry.%I FOR VALUES FROM (%s) TO (%s)',
                       part.parent, part.name, part.first_time, part.end_time);
    END LOOP;
END
$$;

-- Deletes about this many rows of retired series, and tells whether to call again.
CREATE FUNCTION telemetry.purge(budget integer) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    ended   telemetry.retired;
    part    regclass;
    deleted integer;
BEGIN
    FOR ended IN SELECT * FROM telemetry.retired WHERE NOT purged ORDER BY id LIMIT 20 LOOP
        -- A batch that began before the series was retired may still add rows to it.
        PERFORM pg_advisory_xact_lock(telemetry.batch_lock());
        FOR part IN
            SELECT inhrelid FROM pg_inherits
            WHERE inhparent = ANY ('{telemetry.minutes, telemetry.hours, telemetry.days}'::regclass[])
        LOOP
            EXECUTE format('DELETE FROM %1$s WHERE ctid = ANY (ARRAY('
                           'SELECT ctid FROM %1$s WHERE series BETWEEN $1 AND $2 ORDER BY series, time LIMIT $3))', part)
                USING ended.first_series, ended.last_series, budget;
            GET DIAGNOSTICS deleted = ROW_COUNT;
            budget := budget - deleted;
            IF budget = 0 THEN
                RETURN true;
            END IF;
        END LOOP;
        UPDATE telemetry.retired SET purged = true WHERE id = ended.id;
    END LOOP;
    RETURN EXISTS (SELECT FROM telemetry.retired WHERE NOT purged);
END
$$;
