-- Comes on in a wide line. Some keep the enemy ducking while others sprint round his cover.
local sprung = at_least(team.exposed, 1)
-- Suppressing fire wears down those with no vest. Against soldiers it only pins, and few rifles are enough for that.
local rifles = most(share(10), share(55) * no(side.skirmish))

tactic "pincer" {
  postures = { "search", "attack", "defend" },
  score = 48 + side.enemy_cover / 8 + side.enemy_closing / 8 - 30 * below(side.fighting, 2),
  formation = "flanks",
  spacing = 6,
  quotas = { grenadier = share(70), flanker = share(35), marksman = rifles },
  weights = { shot = 60, threat = -15, attack = 20, trap = 50, escape = 80, pinned = -90, crowd = -80 },
  steps = {
    { "gather", hold = true, limit = 8, done = any(sprung, at_least(team.ready, least(3, side.fighting))), say = { "gathering" } },
    { "suppress", hold = true, limit = 3, done = any(sprung, team.pinning) },
    { "flank", hold = true, limit = 10, done = any(sprung, all(team.ticks, no(team.going_round))) },
    { "count", hold = true, limit = 2, done = sprung, say = { "three", "two" } },
    { "go in", storm = true, limit = 24, say = { "go" } },
  },
  intent = "come round both sides",
}
