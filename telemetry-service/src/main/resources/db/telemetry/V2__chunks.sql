-- A row for each minute is dear to write, to keep and to read. So flushes only append to an inbox, whose rows are later
-- packed into chunks: the intervals of one series in one hour, day or 30 days, as arrays.

CREATE SEQUENCE telemetry.arrivals;

-- A row adds up readings of one series in the minute that holds last_time. A minute may have several.
CREATE TABLE telemetry.inbox (
    series    bigint NOT NULL,
    last_time bigint NOT NULL,
    count     bigint NOT NULL,
    sum       float8 NOT NULL,
    min       float8 NOT NULL,
    max       float8 NOT NULL,
    last      float8 NOT NULL,
    -- Of two readings in the same millisecond, the one that arrived later is the last.
    arrival   bigint NOT NULL
) WITH (vacuum_truncate = false);
CREATE INDEX inbox_series ON telemetry.inbox (series, last_time);

-- The arrays have an element for each interval with readings, oldest first. It is the interval that holds last_time.
CREATE TABLE telemetry.minute_chunks (
    series    bigint   NOT NULL,
    start     bigint   NOT NULL,
    last_time bigint[] NOT NULL,
    count     bigint[] NOT NULL,
    sum       float8[] NOT NULL,
    min       float8[] NOT NULL,
    max       float8[] NOT NULL,
    last      float8[] NOT NULL,
    PRIMARY KEY (series, start)
) PARTITION BY RANGE (start);

-- Compressed, but in their own row: a chunk is read whole.
ALTER TABLE telemetry.minute_chunks
    ALTER last_time SET STORAGE MAIN, ALTER count SET STORAGE MAIN, ALTER sum SET STORAGE MAIN,
    ALTER min SET STORAGE MAIN, ALTER max SET STORAGE MAIN, ALTER last SET STORAGE MAIN;

CREATE TABLE telemetry.hour_chunks (LIKE telemetry.minute_chunks INCLUDING ALL) PARTITION BY RANGE (start);
CREATE TABLE telemetry.day_chunks (LIKE telemetry.minute_chunks INCLUDING ALL) PARTITION BY RANGE (start);

-- Unlike CREATE TABLE ... PARTITION OF, this waits for no query and no backup, and holds up none.
CREATE FUNCTION telemetry.make_partition(parent text, first_time bigint, end_time bigint) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    name text := parent || to_char(to_timestamp(first_time / 1000) AT TIME ZONE 'UTC', '_YYYYMMDD');
BEGIN
    EXECUTE format('CREATE TABLE telemetry.%I (LIKE telemetry.%I INCLUDING ALL) WITH (toast_tuple_target = 128)',
                   name, parent);
    EXECUTE format('ALTER TABLE telemetry.%I ATTACH PARTITION telemetry.%I FOR VALUES FROM (%s) TO (%s)',
                   parent, name, first_time, end_time);
END
$$;

-- A sum that stops at half the largest double, where the built-in one would fail.
CREATE FUNCTION telemetry.bounded_add(a float8, b float8) RETURNS float8 LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
    RETURN least(greatest(a + b, -8.988465674311579e307::float8), 8.988465674311579e307::float8);
END
$$;
CREATE AGGREGATE telemetry.bounded_sum(float8) (SFUNC = telemetry.bounded_add, STYPE = float8);

-- Moves the stored rows into chunks, and puts a view in the place of each table.
DO $$
DECLARE
    step record;
BEGIN
    FOR step IN
        SELECT * FROM (VALUES ('minutes', 'minute_chunks', 60000, 3600000, 86400000),
                              ('hours', 'hour_chunks', 3600000, 86400000, 30 * 86400000::bigint),
                              ('days', 'day_chunks', 86400000, 30 * 86400000::bigint, 360 * 86400000::bigint))
            AS steps (name, chunks, length, chunk_length, partition_length)
    LOOP
        -- A node of the previous release may still be flushing.
        EXECUTE format('LOCK TABLE telemetry.%I', step.name);
        EXECUTE format('SELECT telemetry.make_partition(%2$L, first_time, first_time + %3$s)
                        FROM (SELECT DISTINCT time - time %% %3$s FROM telemetry.%1$I) AS needed (first_time)',
                       step.name, step.chunks, step.partition_length);
        EXECUTE format('INSERT INTO telemetry.%2$I
                        SELECT series, time - time %% %3$s, array_agg(last_time ORDER BY time),
                               array_agg(count ORDER BY time), array_agg(sum ORDER BY time), array_agg(min ORDER BY time),
                               array_agg(max ORDER BY time), array_agg(last ORDER BY time)
                        FROM telemetry.%1$I GROUP BY 1, 2',
                       step.name, step.chunks, step.chunk_length);
        EXECUTE format('DROP TABLE telemetry.%I', step.name);
        -- Conditions on series and chunk reach the indexes. One on time does not.
        EXECUTE format('CREATE VIEW telemetry.%1$I AS
                        SELECT series, last_time - last_time %% %3$s AS time, sum(count)::bigint AS count,
                               telemetry.bounded_sum(sum) AS sum, min(min) AS min, max(max) AS max,
                               (max(ARRAY[last_time, arrival, last]))[3] AS last, max(last_time) AS last_time, chunk
                        FROM (SELECT series, start AS chunk, unnest(last_time) AS last_time, unnest(count) AS count,
                                     unnest(sum) AS sum, unnest(min) AS min, unnest(max) AS max, unnest(last) AS last,
                                     0::bigint AS arrival
                              FROM telemetry.%2$I AS packed
                              WHERE NOT EXISTS (SELECT FROM telemetry.retired WHERE series @> packed.series)
                              UNION ALL
                              SELECT series, last_time - last_time %% %4$s, last_time, count, sum, min, max, last, arrival
                              FROM telemetry.inbox
                              WHERE NOT EXISTS (SELECT FROM telemetry.retired WHERE series @> inbox.series)) AS parts
                        GROUP BY series, chunk, 2',
                       step.name, step.chunks, step.length, step.chunk_length);
    END LOOP;
END
$$;

DROP FUNCTION telemetry.make_partitions, telemetry.batch_lock;

-- Deletes about this many rows of retired series, and tells whether to call again. The caller keeps packing out.
CREATE OR REPLACE FUNCTION telemetry.purge(budget integer) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    ended   telemetry.retired;
    part    regclass;
    deleted integer;
BEGIN
    FOR ended IN SELECT * FROM telemetry.retired WHERE NOT purged ORDER BY id LIMIT 20 LOOP
        FOR part IN
            SELECT 'telemetry.inbox'::regclass
            UNION ALL
            SELECT inhrelid FROM pg_inherits
            WHERE inhparent = ANY ('{telemetry.minute_chunks, telemetry.hour_chunks, telemetry.day_chunks}'::regclass[])
        LOOP
            EXECUTE format('DELETE FROM %1$s WHERE ctid = ANY (ARRAY('
                           'SELECT ctid FROM %1$s WHERE series BETWEEN $1 AND $2 ORDER BY series LIMIT $3))', part)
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
