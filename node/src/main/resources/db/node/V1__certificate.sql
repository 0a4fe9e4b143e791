-- Generated certificates. None is ever replaced, since devices may have pinned it.
create table node.certificate (
    id bigint generated always as identity primary key,
    -- The host names and addresses that it covers.
    names text[] not null,
    certificate_pem text not null,
    key_pem text not null
);
