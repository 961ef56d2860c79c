-- Answers your own boards, from the database that import.sql made. cases.csv has a header with id and
-- c0 to c15, in any order. A board whose clocks are all empty gets NULL.
--
--     sqlite3 -csv -header clocksync.db < examples/join.sql

.bail on
.import --csv --schema temp cases.csv cases

-- Only these columns are used, so the others may have any names. Blank lines are left out: .import
-- fills them with NULLs.
create temp table numbered as
select row_number() over () as place, id,
    json_array(c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15) as clocks
from cases
where coalesce(c0 || c1, c2 || c3) is not null;

-- .import only warns of a row with too few or too many cells, so the commas of each row are counted.
-- JSON arrays split the file: first at its quotes, to drop what they enclose, and then at its line ends.
create temp view commas as
with pieces as (
    select key, value
    from json_each('[' || replace(json_quote(replace(readfile('cases.csv'), '\', '/')), '\"', '","') || ']')
)
select length(cast(line.value as blob)) - length(cast(replace(line.value, ',', '') as blob)) as in_row
from (select group_concat(value, '') as unquoted from pieces where key % 2 = 0),
    json_each('[' || replace(json_quote(unquoted), '\n', '","') || ']') as line
where line.value not in ('', char(13));

-- Either fault would look like an answer of -1. Only a constraint can raise an error here.
create temp table checks (
    is_whole constraint "the table boards is not whole: drop it, and run import.sql" check (is_whole),
    is_even constraint "cases.csv has a row with too few or too many cells, or a stray quote" check (is_even)
);
insert into checks values (
    (select count(presses) = 1048576 and total(presses) = 15728640 from boards),
    (select min(in_row) = max(in_row) and count(*) = 1 + (select count(*) from numbered) from commas)
);

with packed as (
    select place, numbered.id,
        -- Only text that is all a number, such as 12 or 12.0, equals its cast.
        sum(cast(value as numeric) = value and cast(value as numeric) in (0, 3, 6, 9, 12)) as hours,
        sum(coalesce(value, '') = '') as empty_clocks,
        sum((value / 3 % 4) << (2 * key)) as board
    from numbered, json_each(clocks)
    group by place
)
select id, case when hours = 16 then coalesce(presses, -1) when empty_clocks < 16 then 'bad hour' end
    as presses
from packed left join boards using (board)
order by place;
