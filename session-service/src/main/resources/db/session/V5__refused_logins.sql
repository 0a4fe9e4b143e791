-- The logins that were refused lately, on all nodes. A repeat only raises its row's count. Nothing that a client has
-- sent is stored, so no password or token can be.
create table session.refused_login (
    node      text   not null,
    -- Empty in the rows that count what a flood has left no room for.
    address   text   not null,
    transport text   not null,
    reason    text   not null,
    -- Epoch milliseconds on the node's clock.
    first_at  bigint not null,
    last_at   bigint not null,
    times     bigint not null,
    primary key (node, address, transport, reason)
);
