-- An origin's watermark says that all its batches up to that sequence are settled. Past the watermark, a batch arrives
-- through Kafka one account's share at a time, and each share that has been added leaves a receipt. Raising the
-- watermark replaces the receipts.
CREATE TABLE telemetry.receipts (
    origin   uuid   NOT NULL,
    sequence bigint NOT NULL,
    account  bigint NOT NULL,
    PRIMARY KEY (origin, sequence, account)
);

-- Where the processors go on reading.
CREATE TABLE telemetry.offsets (
    topic       text    NOT NULL,
    partition   integer NOT NULL,
    next_offset bigint  NOT NULL DEFAULT 0,
    -- How many of the partition's messages could not be decoded.
    set_aside   bigint  NOT NULL DEFAULT 0,
    PRIMARY KEY (topic, partition)
);

-- The newest messages that could not be decoded.
CREATE TABLE telemetry.set_aside (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    seen      timestamptz NOT NULL DEFAULT now(),
    topic     text    NOT NULL,
    partition integer NOT NULL,
    "offset"  bigint  NOT NULL,
    reason    text    NOT NULL,
    value     bytea   NOT NULL
);

-- Processors share an origin's lock, and whoever moves its watermark holds it alone. Unlike a row's lock, it is granted
-- in turn, so busy processors cannot keep a node waiting.
CREATE FUNCTION telemetry.origin_lock(origin uuid) RETURNS bigint LANGUAGE sql IMMUTABLE
    RETURN uuid_hash_extended(origin, 0);

-- Settles an origin's batches up to this one. Returns the accounts whose share of it had been added, or null if it was
-- settled before. If that is still under way, this waits for its outcome.
CREATE FUNCTION telemetry.raise_watermark(run uuid, of_spool uuid, up_to bigint) RETURNS bigint[] LANGUAGE plpgsql AS $$
DECLARE
    added bigint[];
BEGIN
    PERFORM pg_advisory_xact_lock(telemetry.origin_lock(run));
    INSERT INTO telemetry.origins AS known (origin, spool, sequence) VALUES (run, of_spool, up_to)
    ON CONFLICT (origin) DO UPDATE SET sequence = excluded.sequence WHERE known.sequence < excluded.sequence;
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    WITH replaced AS (DELETE FROM telemetry.receipts WHERE origin = run AND sequence <= up_to RETURNING *)
    SELECT coalesce(array_agg(account), '{}') INTO added FROM replaced WHERE sequence = up_to;
    RETURN added;
END
$$;

-- Writes receipts for those of the shares that are new, and returns them. A node enters its origin before it publishes,
-- and removes it only when all its batches are settled, so a share of an unknown origin is a late copy.
CREATE FUNCTION telemetry.receive(runs uuid[], sequences bigint[], accounts bigint[])
RETURNS SETOF telemetry.receipts LANGUAGE plpgsql AS $$
DECLARE
    locked uuid[] := ARRAY(SELECT origin FROM telemetry.origins WHERE origin = ANY (runs) ORDER BY origin);
BEGIN
    PERFORM pg_advisory_xact_lock_shared(telemetry.origin_lock(run)) FROM unnest(locked) AS run;
    RETURN QUERY
        INSERT INTO telemetry.receipts
        SELECT share.*
        FROM unnest(runs, sequences, accounts) AS share (origin, sequence, account)
             JOIN telemetry.origins AS known USING (origin)
        WHERE known.origin = ANY (locked) AND share.sequence > known.sequence
        ORDER BY 1, 2, 3
        ON CONFLICT DO NOTHING
        RETURNING *;
END
$$;

-- Removes a spool's origins but for the live ones.
CREATE FUNCTION telemetry.forget_origins(of_spool uuid, live uuid[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    ended uuid[] := ARRAY(SELECT origin FROM telemetry.origins WHERE spool = of_spool AND origin <> ALL (live) ORDER BY origin);
BEGIN
    PERFORM pg_advisory_xact_lock(telemetry.origin_lock(run)) FROM unnest(ended) AS run;
    DELETE FROM telemetry.origins WHERE origin = ANY (ended);
    DELETE FROM telemetry.receipts WHERE origin = ANY (ended);
END
$$;
