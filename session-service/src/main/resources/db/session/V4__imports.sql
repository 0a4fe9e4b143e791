-- Has a row from the start of an import until one ends with every board in. Meanwhile no token is surely unknown.
create table session.unfinished_import (
    started_at timestamptz not null default now()
);

-- What imports have brought, so that a later one can tell what has changed here from what has changed there.
create table session.imported (
    -- SHA-256 of the address and the app. The row outlasts its account, which must not come back, so it holds no name.
    name_hash         text primary key,
    account           bigint unique references session.account on delete set null,
    ledger            text not null,
    -- SHA-256 of the password hash that an import gave the account, and when that password's file was saved.
    password_mark     bytea,
    password_saved_at bigint,
    -- The last tenure that an import has ended. A node that still has the account in memory lets it go.
    ended_epoch       bigint,
    ended_at          timestamptz
);
create index on session.imported (ended_at) where ended_at is not null;
