-- Whether the dashboard has rules that fire with nobody connected. Its home then keeps the account in memory.
alter table session.dashboard add unattended boolean not null default false;
create index on session.dashboard (account) where unattended;

-- Too many is harmless: such an account is loaded for nothing until its next edit.
update session.dashboard set unattended = true
where document like '%"active":true%' and document ~ '"type":"TIMER"|"triggerTime"|"notifyWhenOffline":true';

-- The firings of timers in the last days. Whoever inserts the row fires.
create table session.firing (
    account    bigint      not null references session.account on delete cascade,
    dashboard  integer     not null,
    rule       bigint      not null,
    instant    bigint      not null,
    claimant   bigint      not null,
    repeated   boolean     not null default false,
    claimed_at timestamptz not null default now(),
    primary key (account, dashboard, rule, instant)
);
