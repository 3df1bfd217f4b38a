-- The bot sees a copy of the world. It tries each direction, and takes the one that ends up
-- furthest from harm and nearest to stardust.

local LOOK_AHEAD, SPEED = 9, 3.4

local function near(moon, list, reach, found)
    for _, item in ipairs(list) do
        if math.abs(item.x - moon.x) < reach and math.abs(item.y - moon.y) < reach then
            found[#found + 1] = item
        end
    end
    return found
end

-- How much room the threats will leave at a spot: their summed menace, and the least gap.
local function danger(threats, x, y, frames)
    local sum, least = 0, math.huge
    for _, threat in ipairs(threats) do
        local dx, dy = threat.x + threat.vx * frames - x, threat.y + threat.vy * frames - y
        local gap = math.max(math.sqrt(dx * dx + dy * dy) - (threat.radius or 3) - 9, 1)
        sum, least = sum + 900 / (gap * gap), math.min(least, gap)
    end
    return sum, least
end

local function allure(motes, x, y)
    local best = 0
    for _, mote in ipairs(motes) do
        local dx, dy = mote.x - x, mote.y - y
        best = math.max(best, 8 - math.sqrt(dx * dx + dy * dy) / 50)
    end
    return best
end

function choose(world)
    local moon = world.moon
    local threats = near(moon, world.spores, 90, near(moon, world.bugs, 150, {}))
    local best, best_x, best_y = math.huge, 0, 0
    for _, dy in ipairs { 0, -1, 1 } do
        for _, dx in ipairs { 0, -1, 1 } do
            local reach = SPEED * LOOK_AHEAD * (dx * dy == 0 and 1 or 0.7)
            local x, y = moon.x + dx * reach, moon.y + dy * reach
            local off_x, off_y = (x - 400) / 300, (y - 300) / 220
            local off_center = off_x * off_x + off_y * off_y
            local cost = danger(threats, x, y, LOOK_AHEAD)
                + danger(threats, (x + moon.x) / 2, (y + moon.y) / 2, LOOK_AHEAD / 2)
                + 2 * off_center * off_center
                - allure(world.dust, x, y)
            if cost < best then
                best, best_x, best_y = cost, dx, dy
            end
        end
    end
    local _, gap = danger(threats, moon.x, moon.y, 2)
    return {
        left = best_x < 0, right = best_x > 0, up = best_y < 0, down = best_y > 0,
        dash = gap < 9 and moon.rest == 0,
        nova = moon.charge >= 1 and (#threats > 40 or gap < 14 and moon.rest > 0),
    }
end
