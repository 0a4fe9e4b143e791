-- An empty password_hash is that of an invited user who has yet to choose a password.
alter table session.account
    add disabled          boolean     not null default false,
    -- Raised whenever the account's logins must end. Every node watches it.
    add access_changed_at timestamptz not null default 'epoch';
create index on session.account (access_changed_at);
create index on session.account (id) where admin;
create index on session.account (id) where disabled;

-- The list of users and its searches, in an order that is the same whatever the database's locale.
create index on session.account (email collate "C", app_name collate "C");
create index on session.account ((split_part(email, '@', 2)), email collate "C", app_name collate "C");

-- Login tokens, API keys and one-time codes, by their SHA-256. Times are epoch milliseconds on the nodes' clocks.
create table session.secret (
    id         bigint generated always as identity primary key,
    account    bigint not null references session.account on delete cascade,
    kind       text   not null check (kind in ('LOGIN', 'KEY', 'CODE')),
    hash       bytea  not null unique,
    name       text   not null,
    created_at bigint not null,
    expires_at bigint not null,
    used_at    bigint
);
create index on session.secret (account, kind, id);

-- Whoever changes a password or disables a user ends the logins too. The time serves as a version, so it always rises.
create function session.end_logins() returns trigger language plpgsql as $$
begin
    delete from session.secret where account = old.id and kind <> 'KEY';
    new.access_changed_at := greatest(clock_timestamp(), old.access_changed_at + interval '1 microsecond');
    return new;
end
$$;
create trigger end_logins before update of password_hash, disabled on session.account for each row
    when ((old.password_hash, old.disabled) <> (new.password_hash, new.disabled))
    execute function session.end_logins();

-- It names people by address, so that an entry outlives their accounts.
create table session.audit (
    id      bigint generated always as identity primary key,
    at      bigint not null,
    actor   text   not null,
    address text,
    action  text   not null,
    subject text   not null
);
create index on session.audit (at);
