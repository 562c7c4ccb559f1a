-- Everyone closes at once. Good with the odds, and against a side that has split up.
local sprung = at_least(team.exposed, 2)

tactic "push" {
  postures = { "search", "attack", "defend" },
  score = 25 + side.odds / 12 + side.enemy_spread + side.stalemate / 8,
  spacing = 4,
  quotas = { flanker = 1, marksman = 1, fighter = share(100) },
  weights = { attack = 65, trap = 80, shot = 30, threat = 8 },
  steps = {
    { "gather", hold = true, limit = 12, done = any(sprung, at_least(team.ready, least(3, side.fighting))), say = { "gathering" } },
    { "count", hold = true, limit = 2, done = sprung, say = { "three", "two" } },
    { "go in", storm = true, limit = 12, say = { "go" } },
  },
  intent = "come straight at you",
}
