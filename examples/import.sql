-- Loads the exported CSV with typed columns, whole or not at all. A plain .import would make them all text.
--
--     clocksync export --format csv -o clocksync.csv
--     sqlite3 clocksync.db < examples/import.sql

.bail on
begin;
create table boards (
    board integer primary key,
    c0 integer, c1 integer, c2 integer, c3 integer, c4 integer, c5 integer, c6 integer, c7 integer,
    c8 integer, c9 integer, c10 integer, c11 integer, c12 integer, c13 integer, c14 integer,
    c15 integer,
    presses integer
);
.import --csv --skip 1 clocksync.csv boards

-- SQLite imports a file that was cut short. Only a constraint can raise an error here.
create temp table imported (is_whole constraint "clocksync.csv is not whole: export it again" check (is_whole));
insert or rollback into imported select count(presses) = 1048576 and total(presses) = 15728640 from boards;
commit;
