-- Deleted accounts. A node may still have their jobs in memory or on its disk, and those must not be stored.
create table job.forgotten (
    account bigint primary key
);

-- For a statement that adds rows. It waits for a deletion that is under way, and the next waits for its transaction.
-- Being volatile, the function sees what was committed while it waited, which the statement itself would not.
create function job.forgotten_among(accounts bigint[]) returns setof bigint volatile language plpgsql rows 1 as $$
begin
    perform pg_advisory_xact_lock_shared(hashtextextended('job.forgotten', 0));
    return query select account from job.forgotten where account = any(accounts);
end
$$;

create function job.forget(gone bigint) returns void language plpgsql as $$
begin
    perform pg_advisory_xact_lock(hashtextextended('job.forgotten', 0));
    insert into job.forgotten values (gone) on conflict do nothing;
    -- The outbox first: an attempt that ends after that has no row, and so writes nothing.
    delete from job.outbox where account = gone;
    delete from job.dead where account = gone;
    delete from job.log where account = gone;
    delete from job.ntfy where account = gone;
    delete from job.mail_count where account = gone;
end
$$;
