-- History from another server, which kept only the mean of each interval. Its minutes, hours and days stand on their
-- own, and retention never touches them. A row has the points of one series within 120 intervals, oldest first.
CREATE TABLE telemetry.imported (
    series bigint   NOT NULL,
    -- The length of an interval.
    step   integer  NOT NULL,
    start  bigint   NOT NULL,
    times  bigint[] NOT NULL,
    means  float8[] NOT NULL,
    PRIMARY KEY (series, step, start)
);
ALTER TABLE telemetry.imported ALTER times SET STORAGE PLAIN, ALTER means SET STORAGE PLAIN;

-- In the views, an imported point counts as one reading at the start of its interval.
DO $$
DECLARE
    step record;
BEGIN
    FOR step IN
        SELECT * FROM (VALUES ('minutes', 'minute_chunks', 60000, 3600000),
                              ('hours', 'hour_chunks', 3600000, 86400000),
                              ('days', 'day_chunks', 86400000, 30 * 86400000::bigint))
            AS steps (name, chunks, length, chunk_length)
    LOOP
        EXECUTE format('CREATE OR REPLACE VIEW telemetry.%1$I AS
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
                  WHERE NOT EXISTS (SELECT FROM telemetry.retired WHERE series @> inbox.series)
                  UNION ALL
                  SELECT series, time - time %% %4$s, time, 1::bigint, mean, mean, mean, mean, -1::bigint
                  FROM telemetry.imported, unnest(times, means) AS point (time, mean)
                  WHERE step = %3$s
                    AND NOT EXISTS (SELECT FROM telemetry.retired WHERE series @> imported.series)) AS parts
            GROUP BY series, chunk, 2',
            step.name, step.chunks, step.length, step.chunk_length);
    END LOOP;
END
$$;

-- Deletes about this many rows of retired series, and tells whether to call again. The caller keeps packing out.
CREATE OR REPLACE FUNCTION telemetry.purge(budget integer) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    ended   telemetry.retired;
    part    regclass;
    deleted integer;
BEGIN
    FOR ended IN SELECT * FROM telemetry.retired WHERE NOT purged ORDER BY id LIMIT 20 LOOP
        FOR part IN
            SELECT unnest('{telemetry.inbox, telemetry.imported}'::regclass[])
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
