-- Grenades go in first, and rifles cover where the enemy will run. Nobody hurries.
local sprung = at_least(team.exposed, 2)
local alone = below(team.size, 2)
local gathered = any(alone, all(no(team.doors), at_least(team.ready, least(3, side.fighting))),
  at_least(team.in_place + team.going_round, team.size))

tactic "flush" {
  postures = { "search", "attack", "defend" },
  score = 22 + term("grenades", (15 + 20 * no(side.skirmish)) * above(side.grenades, 0))
    + term("dug in", 6 * least(side.enemy_still, 5) + side.enemy_cover / 8),
  advance = 65,
  spacing = 6,
  weights = { cutoff = 20, trap = 50, escape = 40, pinned = -95, crowd = -40 },
  steps = {
    { "gather", hold = true, limit = 8, done = any(sprung, gathered), say = { "gathering" } },
    { "flank", hold = true, limit = 14, done = any(sprung, no(side.enemies), all(any(team.ticks, team.doors), no(team.going_round))) },
    { "throw", hold = true, limit = 4, done = any(sprung, team.throwing, no(team.grenades), no(side.enemies)) },
    { "count", hold = true, limit = 2, done = any(sprung, alone), say = { "three", "two" } },
    { "go in", storm = true, limit = 24, say = { "go" } },
  },
  intent = "lead with grenades",
}
