-- Moth Night: you are the moon, and everything with wings wants you.
--
-- There is no save code. Tables, locals, closures and the coroutine that directs the night are all
-- in the VM's heap, and rewind with it.

local sin, cos, atan, sqrt, random = math.sin, math.cos, math.atan, math.sqrt, math.random
local min, max, TURN = math.min, math.max, 2 * math.pi

local WIDTH, HEIGHT, CELL = 800, 600, 40
local COLUMNS, ROWS = WIDTH // CELL, HEIGHT // CELL
local SOUND = { shot = 0, pop = 1, dust = 2, dash = 3, nova = 4, hurt = 5, wax = 6, dawn = 7 }
local KINDS = {
    moth = { radius = 8, health = 1, dust = 1 },
    wasp = { radius = 10, health = 3, dust = 2 },
    beetle = { radius = 20, health = 14, dust = 5 },
    queen = { radius = 46, health = 500, dust = 60 },
}
local DASH_FRAMES, DASH_REST, NOVA_COST, FULL_MOON = 12, 70, 70, 5

local moon = {
    x = WIDTH / 2, y = HEIGHT / 2, vx = 0, vy = 0,
    lives = 5, phase = 1, dust = 0, charge = 0, dash = 0, rest = 0, shield = 0,
}
local bugs, beams, spores, dust, sparks = {}, {}, {}, {}, {}

world = {
    frame = 0, score = 0, flash = 0, banner = "Moth Night", banner_age = 0,
    moon = moon, bugs = bugs, beams = beams, spores = spores, dust = dust, sparks = sparks,
}

local function distance(a, b)
    local dx, dy = b.x - a.x, b.y - a.y
    return sqrt(dx * dx + dy * dy)
end

local function bearing(from, to)
    return atan(to.y - from.y, to.x - from.x)
end

local function launch(list, from, angle, speed, life)
    local vx, vy = cos(angle) * speed, sin(angle) * speed
    local item = { x = from.x, y = from.y, vx = vx, vy = vy, life = life }
    list[#list + 1] = item
    return item
end

-- Moves each item, and drops those whose life is over. The last takes the place of one that goes,
-- since shifting the rest would change many more bytes.
local function advance(list, drag, behave)
    for i = #list, 1, -1 do
        local item = list[i]
        item.x, item.y = item.x + item.vx, item.y + item.vy
        item.vx, item.vy = item.vx * drag, item.vy * drag
        item.life = item.life - 1
        if behave then
            behave(item)
        end
        if item.life <= 0 then
            list[i] = list[#list]
            list[#list] = nil
        end
    end
end

local function burst(at, count, kind)
    for _ = 1, count do
        launch(sparks, at, random() * TURN, 1 + random() * 4, random(14, 32)).kind = kind
    end
end

local function announce(text)
    world.banner, world.banner_age = text, 0
end

-- The bugs

local function hatch(kind, at)
    local bug = launch(bugs, at, random() * TURN, 2, math.maxinteger)
    bug.kind, bug.radius, bug.health = kind, KINDS[kind].radius, KINDS[kind].health
    bug.angle, bug.clock, bug.flash = bearing(at, moon), random(0, 99), 0
    return bug
end

local function wound(bug, damage)
    if bug.health <= 0 then
        return
    end
    bug.health, bug.flash = bug.health - damage, 3
    if bug.health > 0 then
        return
    end
    bug.life = 0
    world.score = world.score + 10 * KINDS[bug.kind].dust
    burst(bug, bug.radius // 2, bug.kind)
    for _ = 1, KINDS[bug.kind].dust do
        launch(dust, bug, random() * TURN, random() * 3, 420)
    end
    for _ = 1, bug.kind == "beetle" and 6 or 0 do
        hatch("moth", bug)
    end
    play(SOUND.pop)
end

local function fly(bug, angle, thrust)
    bug.angle, bug.vx, bug.vy = angle, bug.vx + cos(angle) * thrust, bug.vy + sin(angle) * thrust
end

local habits = {}

function habits.moth(bug)
    fly(bug, bearing(bug, moon) + sin(bug.clock / 14) * 1.1, 0.1)
end

function habits.beetle(bug)
    fly(bug, bearing(bug, moon), 0.045)
end

-- It closes in, takes aim for long enough to be dodged, and darts.
function habits.wasp(bug)
    local beat = bug.clock % 170
    bug.aiming = beat >= 110 and beat < 150
    if beat <= 110 then
        fly(bug, bearing(bug, moon), 0.06)
    elseif beat >= 150 then
        fly(bug, bug.angle, 0.8)
    end
end

function habits.queen(bug)
    local perch = { x = 400 + sin(bug.clock / 110) * 250, y = 190 + sin(bug.clock / 70) * 70 }
    fly(bug, bearing(bug, perch), 0.1)
    bug.angle, bug.vigour = bearing(bug, moon), bug.health / KINDS.queen.health
    if bug.clock % (bug.vigour < 0.5 and 45 or 75) == 0 then
        for i = 1, 22 do
            launch(spores, bug, i * TURN / 22 + bug.clock, 2, 400)
        end
    end
    if bug.clock % 16 == 0 then
        hatch("moth", bug)
    end
end

-- The moon

local function hurt_moon()
    if moon.shield > 0 or moon.dash > 0 or world.ending then
        return
    end
    moon.lives, moon.shield, world.flash = moon.lives - 1, 120, 14
    world.nova = { x = moon.x, y = moon.y, radius = 0, reach = 130 }
    burst(moon, 30, "moon")
    play(SOUND.hurt)
end

local function steer_moon(input)
    local dx = (input.right and 1 or 0) - (input.left and 1 or 0)
    local dy = (input.down and 1 or 0) - (input.up and 1 or 0)
    local length = max(sqrt(dx * dx + dy * dy), 1)
    dx, dy = dx / length, dy / length
    moon.dash, moon.rest = max(moon.dash - 1, 0), max(moon.rest - 1, 0)
    moon.shield = max(moon.shield - 1, 0)
    if input.dash and moon.rest == 0 and (dx ~= 0 or dy ~= 0) then
        moon.dash, moon.rest, moon.vx, moon.vy = DASH_FRAMES, DASH_REST, dx * 12, dy * 12
        moon.shield = max(moon.shield, DASH_FRAMES + 12)
        play(SOUND.dash)
    elseif moon.dash == 0 then
        moon.vx, moon.vy = moon.vx * 0.75 + dx * 0.9, moon.vy * 0.75 + dy * 0.9
    else
        burst(moon, 2, "moon")
    end
    moon.x = min(max(moon.x + moon.vx, 16), WIDTH - 16)
    moon.y = min(max(moon.y + moon.vy, 16), HEIGHT - 16)
    if input.nova and moon.charge >= 1 then
        moon.charge, world.flash = 0, 10
        world.nova = { x = moon.x, y = moon.y, radius = 0, reach = 340 }
        play(SOUND.nova)
    end
end

local function shine()
    local target, nearest = nil, 420
    for _, bug in ipairs(bugs) do
        local gap = distance(moon, bug) - 3 * bug.radius -- the big ones draw the eye
        if gap < nearest then
            target, nearest = bug, gap
        end
    end
    if target then
        for i = 1, moon.phase do
            launch(beams, moon, bearing(moon, target) + (i - (moon.phase + 1) / 2) * 0.15, 9, 48)
        end
        play(SOUND.shot)
    end
end

local function gather(mote)
    local gap = distance(mote, moon)
    if gap < 110 then
        mote.vx = mote.vx + (moon.x - mote.x) / max(gap, 1)
        mote.vy = mote.vy + (moon.y - mote.y) / max(gap, 1)
    end
    if gap > 18 then
        return
    end
    mote.life, world.score = 0, world.score + 5
    moon.dust, moon.charge = moon.dust + 1, min(moon.charge + 1 / NOVA_COST, 1)
    play(SOUND.dust)
    if moon.phase < FULL_MOON and moon.dust >= 25 * moon.phase * moon.phase then
        moon.phase = moon.phase + 1
        burst(moon, 24, "dust")
        play(SOUND.wax)
    end
end

-- Collisions

-- The lists are used again, since garbage changes bytes too, and the history pays for each.
local cells = {}
for cell = 1, COLUMNS * ROWS do
    cells[cell] = {}
end

-- Nil off the screen.
local function crowd_at(column, row)
    return column >= 0 and column < COLUMNS and cells[row * COLUMNS + column + 1] or nil
end

-- Lists each bug in every cell that it touches, and nudges it off the last that was there.
local function sort_into_cells()
    for _, crowd in ipairs(cells) do
        for i = #crowd, 1, -1 do
            crowd[i] = nil
        end
    end
    for _, bug in ipairs(bugs) do
        local crowd = crowd_at(bug.x // CELL, bug.y // CELL)
        local other = crowd and crowd[#crowd]
        if other and distance(bug, other) < bug.radius + other.radius + 6 then
            local away = bearing(other, bug)
            bug.vx, bug.vy = bug.vx + cos(away) * 0.12, bug.vy + sin(away) * 0.12
        end
        for row = (bug.y - bug.radius) // CELL, (bug.y + bug.radius) // CELL do
            for column = (bug.x - bug.radius) // CELL, (bug.x + bug.radius) // CELL do
                crowd = crowd_at(column, row)
                if crowd then
                    crowd[#crowd + 1] = bug
                end
            end
        end
    end
end

local function move_beam(beam)
    local crowd = crowd_at(beam.x // CELL, beam.y // CELL)
    for i = 1, crowd and #crowd or 0 do
        local bug = crowd[i]
        if bug.health > 0 and distance(beam, bug) < bug.radius + 4 then
            beam.life = 0
            return wound(bug, 1)
        end
    end
end

local function swept_by_nova(item)
    local nova = world.nova
    return nova and math.abs(distance(nova, item) - nova.radius) < 14
end

local function move_bug(bug)
    bug.clock, bug.flash = bug.clock + 1, max(bug.flash - 1, 0)
    habits[bug.kind](bug)
    local touches = bug.health > 0 and distance(bug, moon) < bug.radius + 9
    if swept_by_nova(bug) or touches and moon.dash > 0 then
        wound(bug, 4)
    elseif touches then
        hurt_moon()
    end
end

local function move_spore(spore)
    if swept_by_nova(spore) then
        spore.life = 0
    elseif distance(spore, moon) < 12 then
        hurt_moon()
    end
end

-- The night, told from start to end. Each wait gives the frame back to the game.

local function wait(frames)
    for _ = 1, frames do
        coroutine.yield()
    end
end

local function beyond_edge(angle)
    local dx, dy = cos(angle), sin(angle)
    local reach = 1.1 / max(math.abs(dx), math.abs(dy))
    return { x = WIDTH / 2 * (1 + dx * reach), y = HEIGHT / 2 * (1 + dy * reach) }
end

local function ring(kind, count)
    local start = random() * TURN
    for i = 1, count do
        hatch(kind, beyond_edge(start + i * TURN / count))
    end
end

local function stream(kind, count, pause)
    local angle = random() * TURN
    for i = 1, count do
        hatch(kind, beyond_edge(angle + i * 0.04 + random() * 0.4))
        wait(pause)
    end
end

local function hour(title, events)
    announce(title)
    events()
    while #bugs > 4 do
        wait(1)
    end
    wait(45)
end

local night = coroutine.wrap(function()
    wait(150)
    hour("Dusk", function()
        stream("moth", 20, 12)
        ring("moth", 30)
    end)
    hour("Ten o'clock", function()
        ring("wasp", 5)
        stream("moth", 70, 5)
        ring("moth", 50)
    end)
    hour("Midnight", function()
        ring("beetle", 8)
        stream("moth", 120, 3)
        ring("wasp", 10)
    end)
    hour("The small hours", function()
        for _ = 1, 3 do
            ring("moth", 90)
            ring("beetle", 4)
            ring("wasp", 5)
            stream("moth", 70, 3)
        end
    end)
    announce("The Queen")
    local queen = hatch("queen", { x = WIDTH / 2, y = -80 })
    while queen.health > 0 do
        if queen.clock % 400 == 0 then
            ring("moth", 60)
        end
        wait(1)
    end
    announce("Dawn")
    play(SOUND.dawn)
    world.ending, world.flash = "won", 20
    world.nova = { x = queen.x, y = queen.y, radius = 0, reach = 1000 }
    wait(math.maxinteger)
end)

function step(input)
    world.frame, world.banner_age = world.frame + 1, world.banner_age + 1
    world.flash = max(world.flash - 1, 0)
    if moon.lives > 0 then
        night()
        steer_moon(input)
        if world.frame % 9 == 0 then
            shine()
        end
    elseif not world.ending then
        world.ending = "lost"
        announce("Eclipsed")
    end
    if world.nova then
        world.nova.radius = world.nova.radius + 11
        world.nova = world.nova.radius < world.nova.reach and world.nova or nil
    end
    sort_into_cells()
    advance(beams, 1, move_beam)
    advance(bugs, 0.94, move_bug)
    advance(spores, 1, move_spore)
    advance(dust, 0.9, gather)
    advance(sparks, 0.92)
    return world.banner_age >= 90 and world.ending or "playing"
end
