-- Each actor's entries of one action are trimmed by themselves.
create index on session.audit (actor, action, id);
