-- Each folder has a row of its own, with SHA-256 of the names of its account files. The defaults suit a row that an
-- earlier release wrote, which any import finishes.
alter table session.unfinished_import
    add folder text   not null default '',
    add files  text[] not null default '{}';
