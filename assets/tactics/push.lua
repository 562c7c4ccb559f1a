-- Everyone closes at once. Good with the odds, and against a side that has split up.
local sprung = at_least(team.exposed, 1)
local alone = below(team.size, 2)
local gathered = any(alone, all(no(team.doors), at_least(team.ready, least(3, side.fighting))),
  at_least(team.in_place + team.going_round, team.size))

tactic "push" {
  postures = { "search", "attack", "defend" },
  score = 38 + side.odds / 12 + side.enemy_spread + side.stalemate / 8,
  spacing = 5,
  quotas = { fighter = share(100) },
  weights = { crowd = -60, escape = 50, pinned = -60, attack = 65, trap = 80, shot = 80, threat = -10 },
  steps = {
    { "gather", hold = true, limit = 8, done = any(sprung, gathered), say = { "gathering" } },
    { "flank", hold = true, limit = 14, done = any(sprung, no(side.enemies), below(team.doors, 2), no(team.going_round)) },
    { "count", hold = true, limit = 2, done = any(sprung, alone), say = { "three", "two" } },
    { "go in", storm = true, limit = 24, say = { "go" } },
  },
  intent = "come straight at you",
}
