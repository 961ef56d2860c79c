-- Answers your own boards, from the database that import.sql made. cases.csv has a header with id and
-- c0 to c15, in any order. A board whose clocks are all empty gets NULL.
--
--     sqlite3 -csv -header clocksync.db < examples/join.sql

.import --csv --schema temp cases.csv cases

with packed as (
    select cases.rowid as place, cases.id, count(clock.key) as hours,
        c0 || c1 || c2 || c3 || c4 || c5 || c6 || c7 || c8 || c9 || c10 || c11 || c12 || c13 || c14 || c15
            = '' as is_missing,
        sum((clock.value / 3 % 4) << (2 * clock.key)) as board
    from cases
    left join json_each(json_array(c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15))
        as clock
        -- Only text that is all a number, such as 12 or 12.0, equals its cast.
        on cast(clock.value as numeric) = clock.value and cast(clock.value as numeric) in (0, 3, 6, 9, 12)
    group by place
)
select id, case when hours = 16 then coalesce(presses, -1) when is_missing then null else 'bad hour' end
    as presses
from packed left join boards using (board)
order by place;
