-- Everyone closes at once. Good with the odds, and against a side that has split up.
local sprung = at_least(team.exposed, 1)
-- Suppressing fire wears down those with no vest. Against soldiers it only pins, and few rifles are enough for that.
local rifles = most(share(10), share(55) * no(side.skirmish))

tactic "push" {
  postures = { "search", "attack", "defend" },
  score = 38 + side.odds / 12 + side.enemy_spread + side.stalemate / 8,
  spacing = 5,
  quotas = { grenadier = share(70), flanker = 1, marksman = rifles, fighter = share(100) },
  weights = { crowd = -60, escape = 50, pinned = -60, attack = 65, trap = 80, shot = 80, threat = -10 },
  steps = {
    { "gather", hold = true, limit = 8, done = any(sprung, at_least(team.ready, least(3, side.fighting))), say = { "gathering" } },
    { "count", hold = true, limit = 2, done = sprung, say = { "three", "two" } },
    { "go in", storm = true, limit = 24, say = { "go" } },
  },
  intent = "come straight at you",
}
