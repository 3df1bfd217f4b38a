-- Draws a copy of the world, in a VM of its own. Shapes take a colour and then an opacity.

local sin, cos, min, max, TURN = math.sin, math.cos, math.min, math.max, 2 * math.pi

local WIDTH, HEIGHT = 800, 600
local INK, PALE, NIGHT = 0xFFF6DC, 0x9FA8DA, 0x0B0D2B
local COLORS = {
    moth = 0xC9A7FF, wasp = 0xFFB238, beetle = 0x3FD6B0, queen = 0xFF6FAE,
    moon = INK, dust = 0xFFE27A, beam = 0x9BE8FF,
}

local function draw_sky(world)
    gradient(0, 0, WIDTH, HEIGHT, NIGHT, 1, 0x27204F, 1)
    if world.ending == "won" then
        local dawn = min(world.banner_age / 100, 1)
        gradient(0, 0, WIDTH, HEIGHT, 0x3A5BA8, dawn, 0xFF9A6B, dawn)
    end
    for i = 1, 70 do
        local twinkle = 0.3 + 0.2 * sin(world.frame / 25 + i)
        circle(i * i * 37 % WIDTH, i * i * i * 11 % 541, 0.8 + i % 3 * 0.3, PALE, twinkle)
    end
    for i = 0, 26 do
        local x, height = i * 31 + i * i % 13, 34 + i * i * 7 % 47
        triangle(x - 24, HEIGHT, x + 24, HEIGHT, x, HEIGHT - height, 0x12123A)
    end
end

-- Gives a function from the bug's own axes, forward and sideways in radii, to the screen.
local function axes(bug)
    local ahead_x, ahead_y = cos(bug.angle) * bug.radius, sin(bug.angle) * bug.radius
    return function(forward, side)
        return bug.x + ahead_x * forward - ahead_y * side,
            bug.y + ahead_y * forward + ahead_x * side
    end
end

local function stroke(at, from, to, width, color, opacity)
    local x, y = at(from, 0)
    local end_x, end_y = at(to, 0)
    line(x, y, end_x, end_y, width, color, opacity)
end

local function spot(at, forward, side, radius, color, opacity)
    local x, y = at(forward, side)
    circle(x, y, radius, color, opacity)
end

local function wings(at, tip, tail, spread, color, opacity)
    local x, y = at(0.3, 0)
    for side = -spread, spread, 2 * spread do
        local tip_x, tip_y = at(tip, side)
        local tail_x, tail_y = at(tail, side * 0.55)
        triangle(x, y, tip_x, tip_y, tail_x, tail_y, color, opacity)
    end
end

local looks = {}

function looks.moth(bug, at, color)
    wings(at, 0.5, -1.1, 1.1 + 0.4 * sin(bug.clock * 0.6), color, 0.9)
    stroke(at, 0.6, -0.6, 2.5, INK)
end

function looks.wasp(bug, at, color)
    if bug.aiming then
        stroke(at, 1, 24, 2, 0xFF5A4F, 0.35 + 0.2 * sin(bug.clock))
    end
    wings(at, -0.3, -1.1, 1.5 + 0.3 * sin(bug.clock * 2), INK, 0.55)
    stroke(at, 0.7, -0.9, 9, color)
    spot(at, -0.4, 0, 3, NIGHT)
    stroke(at, 1, 1.7, 2, INK)
end

function looks.beetle(bug, at, color)
    wings(at, -0.5, -1.3, 1.6 + 0.2 * sin(bug.clock), color, 0.35)
    spot(at, 0.85, 0, 9, 0x1F8A78)
    spot(at, 0, 0, bug.radius - 2, color)
    stroke(at, 0.8, -0.85, 2, NIGHT, 0.6)
    for side = -0.45, 0.45, 0.9 do
        spot(at, -0.15, side, 3.5, NIGHT, 0.45)
    end
end

function looks.queen(bug, at, color)
    local spread = 1.7 + 0.25 * sin(bug.clock * 0.2)
    glow(bug.x, bug.y, 130, COLORS.queen, 0.3)
    wings(at, -0.6, -1.7, spread * 0.8, COLORS.moth, 0.9)
    wings(at, 0.9, -0.9, spread, COLORS.queen, 0.95)
    for side = -1, 1, 2 do
        spot(at, 0.15, side * spread * 0.55, 12, NIGHT, 0.8)
        spot(at, 0.15, side * spread * 0.55, 6, COLORS.dust)
    end
    stroke(at, 0.6, -0.9, 20, color)
    spot(at, 0.7, 0.12, 3.5, NIGHT)
    spot(at, 0.7, -0.12, 3.5, NIGHT)
    arc(bug.x, bug.y, 92, 0, TURN * max(bug.vigour, 0.01), 2, COLORS.queen, 0.6)
end

local function draw_moon(moon, frame)
    local opacity = moon.shield > 24 and frame % 8 < 4 and 0.4 or 1
    glow(moon.x, moon.y, 70 + 14 * moon.phase, COLORS.beam, 0.22)
    glow(moon.x, moon.y, 34, INK, 0.5)
    circle(moon.x, moon.y, 14, INK, opacity)
    if moon.phase < 5 then
        circle(moon.x + moon.phase, moon.y - moon.phase, 13 - 1.5 * moon.phase, 0x6F79B8, 0.55)
    end
    for side = -4, 4, 8 do
        circle(moon.x + side + moon.vx * 0.6, moon.y - 1 + moon.vy * 0.6, 1.9, NIGHT)
    end
    if moon.rest > 0 then
        arc(moon.x, moon.y, 20, 0, TURN * moon.rest / 70, 2, COLORS.beam, 0.6)
    end
end

local function draw_flying(world)
    for _, mote in ipairs(world.dust) do
        local opacity = min(mote.life / 60, 1)
        glow(mote.x, mote.y, 9, COLORS.dust, 0.4 * opacity)
        circle(mote.x, mote.y, 2.2, COLORS.dust, opacity)
    end
    for _, spark in ipairs(world.sparks) do
        local x, y = spark.x - spark.vx * 3, spark.y - spark.vy * 3
        line(x, y, spark.x, spark.y, 2, COLORS[spark.kind], min(spark.life / 16, 1))
    end
    for _, beam in ipairs(world.beams) do
        line(beam.x - beam.vx * 1.5, beam.y - beam.vy * 1.5, beam.x, beam.y, 3, COLORS.beam)
    end
    for _, bug in ipairs(world.bugs) do
        looks[bug.kind](bug, axes(bug), bug.flash > 0 and INK or COLORS[bug.kind])
    end
    for _, spore in ipairs(world.spores) do
        circle(spore.x, spore.y, 6, 0xFF3D6E)
        circle(spore.x, spore.y, 3, INK)
    end
end

local function draw_status(world, heap_size)
    local moon = world.moon
    for i = 1, 5 do
        circle(4 + i * 22, 26, 8, INK, i <= moon.lives and 1 or 0.15)
    end
    box(18, 44, 104, 6, 3, INK, 0.15)
    box(18, 44, 104 * moon.charge, 6, 3, COLORS.dust)
    if moon.charge >= 1 then
        text("X: nova", 130, 46, 14, "left", COLORS.dust)
    end
    text(world.score, WIDTH - 18, 28, 26, "right", INK)
    local count = #world.bugs + #world.beams + #world.spores + #world.dust + #world.sparks
    local note = ("%d things in a Lua heap of %d KB"):format(count, heap_size // 1000)
    text(note, WIDTH - 14, HEIGHT - 14, 13, "right", PALE)

    local opacity = world.ending and 1 or min((150 - world.banner_age) / 30, 1)
    if opacity > 0 then
        text(world.banner, WIDTH / 2, 130, 48, "center", INK, opacity)
    end
    if world.frame < 420 then
        text("Arrows move.  Z dashes through bugs.  Stardust makes you wax.", WIDTH / 2, 480, 18,
            "center", PALE, min((420 - world.frame) / 30, 1))
    elseif world.ending == "lost" then
        text("Rewind, and the whole VM goes back with you.", WIDTH / 2, 180, 18, "center", PALE)
    end
end

function draw(world, heap_size)
    draw_sky(world)
    draw_flying(world)
    local nova = world.nova
    if nova then
        arc(nova.x, nova.y, nova.radius + 1, 0, TURN, 14, COLORS.beam, 1 - nova.radius / nova.reach)
    end
    if world.moon.lives > 0 then
        draw_moon(world.moon, world.frame)
    end
    if world.flash > 0 then
        box(0, 0, WIDTH, HEIGHT, 0, INK, world.flash / 80)
    end
    if world.ending == "lost" then
        box(0, 0, WIDTH, HEIGHT, 0, NIGHT, min(world.banner_age / 60, 0.75))
    end
    draw_status(world, heap_size)
end
