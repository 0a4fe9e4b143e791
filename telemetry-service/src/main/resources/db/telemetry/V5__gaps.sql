-- A full spool drops its oldest batches, which Kafka may still hold. When the watermark passes them they become a gap,
-- in which a share is new for as long as it has no receipt. The gaps and their receipts go together, at gaps_end.
ALTER TABLE telemetry.origins
    ADD gaps     int8range[] NOT NULL DEFAULT '{}',
    ADD gaps_end timestamptz;

-- Settles an origin's batches from the oldest that its spool still has up to another. Returns the accounts whose share
-- of the latter had been added, or null if it was settled before. If that is still under way, this waits for its outcome.
CREATE FUNCTION telemetry.raise_watermark(run uuid, of_spool uuid, oldest bigint, up_to bigint)
RETURNS bigint[] LANGUAGE plpgsql AS $$
DECLARE
    added bigint[];
BEGIN
    PERFORM pg_advisory_xact_lock(telemetry.origin_lock(run));
    UPDATE telemetry.origins SET gaps = '{}', gaps_end = NULL WHERE origin = run AND gaps_end < now();
    IF FOUND THEN
        DELETE FROM telemetry.receipts AS receipt USING telemetry.origins AS known
        WHERE known.origin = run AND receipt.origin = run AND receipt.sequence <= known.sequence;
    END IF;
    -- As long as Kafka keeps a message by default.
    UPDATE telemetry.origins SET gaps = gaps || int8range(sequence + 1, oldest), gaps_end = now() + interval '7 days'
    WHERE origin = run AND sequence + 1 < oldest;

    INSERT INTO telemetry.origins AS known (origin, spool, sequence) VALUES (run, of_spool, up_to)
    ON CONFLICT (origin) DO UPDATE SET sequence = excluded.sequence WHERE known.sequence < excluded.sequence;
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    WITH replaced AS (
        DELETE FROM telemetry.receipts AS receipt USING telemetry.origins AS known
        WHERE known.origin = run AND receipt.origin = run AND receipt.sequence BETWEEN oldest AND up_to
          AND NOT receipt.sequence <@ ANY (known.gaps)
        RETURNING receipt.*)
    SELECT coalesce(array_agg(account), '{}') INTO added FROM replaced WHERE sequence = up_to;
    RETURN added;
END
$$;

-- Writes receipts for those of the shares that are new, and returns them. A node enters its origin before it publishes,
-- and removes it only when all its batches are settled, so a share of an unknown origin is a late copy.
CREATE OR REPLACE FUNCTION telemetry.receive(runs uuid[], sequences bigint[], accounts bigint[])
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
        WHERE known.origin = ANY (locked) AND (share.sequence > known.sequence OR share.sequence <@ ANY (known.gaps))
        ORDER BY 1, 2, 3
        ON CONFLICT DO NOTHING
        RETURNING *;
END
$$;

-- Removes a spool's origins but for the live ones, and those whose gaps may still fill.
CREATE OR REPLACE FUNCTION telemetry.forget_origins(of_spool uuid, live uuid[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    ended uuid[] := ARRAY(
        SELECT origin FROM telemetry.origins
        WHERE spool = of_spool AND origin <> ALL (live) AND (gaps_end IS NULL OR gaps_end < now())
        ORDER BY origin);
BEGIN
    PERFORM pg_advisory_xact_lock(telemetry.origin_lock(run)) FROM unnest(ended) AS run;
    DELETE FROM telemetry.origins WHERE origin = ANY (ended);
    DELETE FROM telemetry.receipts WHERE origin = ANY (ended);
END
$$;
