-- Runs before every script, and takes away what would differ between two runs of one movie.

local next, sort = next, table.sort

local function comes_first(a, b)
    if type(a) ~= type(b) then
        return type(a) < type(b)
    end
    return a < b
end

-- Lua's own order follows addresses, and a string hash that is seeded anew in each process.
-- Keys that have no order, such as tables, are an error here.
function pairs(items)
    local keys, place = {}, 0
    for key in next, items do
        keys[#keys + 1] = key
    end
    sort(keys, comes_first)
    return function()
        repeat
            place = place + 1
        until keys[place] == nil or items[keys[place]] ~= nil
        return keys[place], items[keys[place]]
    end
end

_G.next, collectgarbage, dofile, loadfile, load = nil

-- On long arrays it takes pivots from the clock, which shuffles equal items.
table.sort = nil

-- These are seeded by the clock.
math.random, math.randomseed = nil

-- Each C library rounds these in its own way.
for name in ("acos asin atan2 cosh exp log log10 pow sinh tan tanh"):gmatch("%w+") do
    math[name] = nil
end
