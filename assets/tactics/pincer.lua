-- Comes on in a wide line. Some keep the enemy ducking while others sprint round his cover.
local sprung = at_least(team.exposed, 1)
local alone = below(team.size, 2)
local gathered = any(alone, all(no(team.doors), at_least(team.ready, least(3, side.fighting))),
  at_least(team.in_place + team.going_round, team.size))

tactic "pincer" {
  postures = { "search", "attack", "defend" },
  score = 48 + side.enemy_cover / 8 + side.enemy_closing / 8 - 30 * below(side.fighting, 2),
  formation = "flanks",
  spacing = 6,
  weights = { shot = 60, threat = -15, attack = 20, trap = 50, escape = 80, pinned = -90, crowd = -80 },
  steps = {
    { "gather", hold = true, limit = 8, done = any(sprung, gathered), say = { "gathering" } },
    { "suppress", hold = true, limit = 3, done = any(sprung, team.pinning, team.doors, no(side.enemies)) },
    { "flank", hold = true, limit = 14, done = any(sprung, no(side.enemies), all(any(team.ticks, team.doors), no(team.going_round))) },
    { "count", hold = true, limit = 2, done = any(sprung, alone), say = { "three", "two" } },
    { "go in", storm = true, limit = 24, say = { "go" } },
  },
  intent = "come round both sides",
}
