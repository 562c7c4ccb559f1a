-- Comes on in a wide line. Some keep the enemy ducking while others sprint round his cover.
local sprung = at_least(team.exposed, 2)

tactic "pincer" {
  postures = { "search", "attack", "defend" },
  score = 48 + side.enemy_cover / 8 + side.enemy_closing / 8 - 30 * below(side.fighting, 2),
  formation = "flanks",
  spacing = 6,
  quotas = { flanker = share(35), marksman = share(20) },
  weights = { attack = 20, trap = 50, escape = 30, pinned = -30, crowd = -20 },
  steps = {
    { "gather", hold = true, limit = 12, done = any(sprung, at_least(team.ready, least(3, side.fighting))), say = { "gathering" } },
    { "suppress", hold = true, limit = 3, done = any(sprung, team.pinning) },
    { "flank", hold = true, limit = 10, done = any(sprung, all(team.ticks, no(team.going_round))) },
    { "count", hold = true, limit = 2, done = sprung, say = { "three", "two" } },
    { "go in", storm = true, limit = 12, say = { "go" } },
  },
  intent = "come round both sides",
}
