-- Comes on in a wide line. Some keep the enemy ducking while others sprint round his cover.
tactic "pincer" {
  postures = { "search", "attack", "defend" },
  score = 48 + side.enemy_cover / 8 + side.enemy_closing / 8 - 30 * below(side.fighting, 2),
  formation = "flanks",
  spacing = 6,
  quotas = { flanker = share(50), marksman = share(20) },
  weights = { attack = 20, trap = 50, escape = 30, pinned = -30, crowd = -20 },
  intent = "come round both sides",
}
