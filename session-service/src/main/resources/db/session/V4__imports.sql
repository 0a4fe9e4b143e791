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

-- Of a deleted account only the hash of its name stays.
create function session.forget_import() returns trigger language plpgsql as $$
begin
    new.ledger := '';
    new.password_mark := null;
    new.password_saved_at := null;
    return new;
end
$$;
create trigger forget_import before update on session.imported for each row
    when (new.account is null) execute function session.forget_import();

-- Whether an admin made the account. Anyone may have registered another, so an import does not go by its address alone.
alter table session.account add vouched boolean not null default false;
